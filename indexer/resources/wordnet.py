"""The `wordnet` resource: hypernyms."""

from collections.abc import Sequence
from functools import cache
from operator import methodcaller
from pathlib import Path
from typing import Any

import orjson

from discovery.draft import Policy
from indexer.annotators.embedding import embed
from indexer.components import BuiltIn, CorpusTerms, Resource
from indexer.terms import Concept, Context, Term
from lexicon import Lexicon
from lexicon.english import english
from lexicon.folding import term_key
from lexicon.vectors import Vectors

# Above these senses WordNet turns to "artifact" and "entity", which nobody browses by.
_HEADINGS = {
    "animal.n.01": ("Nature", "Animals"),
    "plant.n.02": ("Nature", "Plants"),
    "geological_formation.n.01": ("Nature", "Landforms"),
    "celestial_body.n.01": ("Nature", "Celestial bodies"),
    "weapon.n.01": ("Products", "Weapons"),
    "explosive_device.n.01": ("Products", "Weapons"),
    "vehicle.n.01": ("Products", "Vehicles"),
    "public_transport.n.01": ("Products", "Vehicles"),
    "beverage.n.01": ("Products", "Drinks"),
    "food.n.02": ("Products", "Foods"),
    "nutriment.n.01": ("Products", "Foods"),
    "foodstuff.n.02": ("Products", "Foods"),
    "drug.n.01": ("Products", "Drugs"),
    "fuel.n.01": ("Products", "Fuels"),
    "clothing.n.01": ("Products", "Clothing"),
    "musical_instrument.n.01": ("Products", "Musical instruments"),
    "electronic_equipment.n.01": ("Products", "Electronics"),
    "computer.n.01": ("Products", "Electronics"),
}
_MOST_SENSES = 5
_FIRST_SENSE_BONUS = 0.15
_FITS_ITS_ARTICLES = 0.26


class Hypernyms(BuiltIn, Resource):
    """For natural things and products, in the sense that best fits their articles."""

    name = "wordnet"
    needs = ("keyphrases",)
    policy = Policy(strict=True, groups=True)
    expands_later = False

    def fit(self, corpus: CorpusTerms) -> None:
        # The mean embedding of each subject's articles, by its key.
        self._settings: dict[str, Vectors] = self.needed["keyphrases"].evidence

    def transform(self, terms: Sequence[Term]) -> list[list[Context]]:
        return [self._context(term) if term.key in self._settings else [] for term in terms]

    def _context(self, term: Term) -> list[Context]:
        words, phrase = english(self.lexicon), term.label.lower()
        if not words.noun(phrase) or not (thing := _things(self.lexicon).get(words.lemma(phrase))):
            return []
        glosses, counted, contexts = thing
        fits = embed(glosses) @ self._settings[term.key]
        if fits.max() < _FITS_ITS_ARTICLES:
            return []
        # Where WordNet counted no uses, its order means nothing: a turtle is first a sweater.
        fits[0] += _FIRST_SENSE_BONUS * counted
        if not (context := contexts[fits.argmax()]):
            return []
        relation, path, facet = context
        return [Context(relation, tuple(map(Concept._make, path)), facet)]


class PlainHypernyms(BuiltIn, Resource):
    """The paper's resource: every hypernym of a term's first sense."""

    name = "wordnet"
    expands_later = False

    def transform(self, terms: Sequence[Term]) -> list[list[Context]]:
        return [*map(self._context, terms)]

    def _context(self, term: Term) -> list[Context]:
        senses = self.lexicon.wordnet().synsets(term.label.replace(" ", "_"), "n")
        # NLTK's order of the paths varies with the hash seed.
        chain = min(senses[0].hypernym_paths())[:-1] if senses else []
        return [Context("broader", tuple(map(_concept, chain)))] if chain else []


@cache
def _things(lexicon: Lexicon) -> Any:
    """For each noun with a sense under a heading: its glosses, whether WordNet counted uses of the
    first, and their contexts. They are compiled once, since WordNet's reader is slow to load."""

    def build(folder: Path) -> None:
        tops = [*map(lexicon.wordnet().synset, _HEADINGS)]
        below = {sense for top in tops for sense in top.closure(methodcaller("hyponyms"))}
        names = {name.replace("_", " ") for one in (*tops, *below) for name in one.lemma_names()}
        things = {}
        for name in filter(english(lexicon).noun, names):
            found = lexicon.wordnet().synsets(name.replace(" ", "_"), "n")
            senses = [one for one in found if not one.instance_hypernyms()][:_MOST_SENSES]
            # Males and females are people as often as animals.
            if senses and not any(s.lexname() == "noun.person" and _uses(s) > 2 for s in senses):
                glosses = [f"{name}: {sense.definition()}" for sense in senses]
                counted = len(senses) > 1 and _uses(senses[0]) > 0
                things[name] = glosses, counted, [*map(_context, senses)]
        (folder / "things.json").write_bytes(orjson.dumps(things, default=list))

    return orjson.loads((lexicon.folder("things-2", build) / "things.json").read_bytes())


def _context(sense: Any) -> Context | None:
    above = {link.name() for chain in sense.hypernym_paths() for link in chain}
    for name, (facet, label) in _HEADINGS.items():
        if name in above:
            relation: Any = "same" if sense.name() == name else "broader"
            return Context(relation, (Concept(term_key(label), label),), facet)
    return None


def _uses(sense: Any) -> int:
    return int(sense.lemmas()[0].count())


def _concept(sense: Any) -> Concept:
    name = sense.lemma_names()[0].replace("_", " ")
    return Concept(term_key(name), name[0].upper() + name[1:])
