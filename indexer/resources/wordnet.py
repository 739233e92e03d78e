"""The `wordnet` resource: hypernyms."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from discovery.draft import Policy
from indexer.components import BuiltIn, CorpusTerms, Resource
from indexer.terms import Concept, Context, Term, subject_key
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
        phrase = term.label.lower()
        if not english(self.lexicon).noun(phrase):
            return []
        senses = _senses(self.lexicon, phrase)[:_MOST_SENSES]
        # Males and females are people as often as animals.
        personal = (s.lexname() == "noun.person" and s.lemmas()[0].count() > 2 for s in senses)
        if any(personal) or not any(map(self._path, senses)):
            return []
        glosses = [f"{phrase}: {sense.definition()}" for sense in senses]
        fits = self.lexicon.encoder().encode(glosses, 32) @ self._settings[term.key]
        if fits.max() < _FITS_ITS_ARTICLES:
            return []
        # Where WordNet counted no uses, its order means nothing: a turtle is first a sweater.
        fits[0] += _FIRST_SENSE_BONUS * (senses[0].lemmas()[0].count() > 0)
        context = self._path(senses[int(np.argmax(fits))])
        return [context] if context else []

    def _path(self, sense: Any) -> Context | None:
        for name, (facet, label) in _HEADINGS.items():
            for chain in sense.hypernym_paths():
                names = [link.name() for link in chain]
                if name in names:
                    between = filter(self._familiar, chain[names.index(name) + 1 : -1])
                    path = (Concept(term_key(label), label), *map(_heading, between))
                    return Context("same" if names[-1] == name else "broader", path, facet)
        return None

    def _familiar(self, sense: Any) -> bool:
        """Whether readers know the sense by its name: "bird" and "missile", but not "chordate"."""
        lemma = sense.lemmas()[0]
        return bool(
            lemma.count() > 2
            and "_" not in lemma.name()
            and _senses(self.lexicon, lemma.name())[0] == sense
        )


class PlainHypernyms(BuiltIn, Resource):
    """The paper's resource: every hypernym of a term's first sense."""

    name = "wordnet"
    expands_later = False

    def transform(self, terms: Sequence[Term]) -> list[list[Context]]:
        found = (
            self.lexicon.wordnet().synsets(term.label.replace(" ", "_"), "n") for term in terms
        )
        chains: Iterable[list[Any]] = (
            senses[0].hypernym_paths()[0][:-1] if senses else [] for senses in found
        )
        return [
            [Context("broader", tuple(map(_concept, chain)))] if chain else [] for chain in chains
        ]


def _senses(lexicon: Lexicon, phrase: str) -> list[Any]:
    senses = lexicon.wordnet().synsets(phrase.replace(" ", "_"), "n")
    return [sense for sense in senses if not sense.instance_hypernyms()]


def _concept(sense: Any) -> Concept:
    name = sense.lemma_names()[0].replace("_", " ")
    return Concept(term_key(name), name[0].upper() + name[1:])


def _heading(sense: Any) -> Concept:
    key, label = _concept(sense)
    countable = sense.lexname() in ("noun.animal", "noun.plant", "noun.artifact")
    plural = countable and not label.endswith(("s", "craft", "fish", "cattle", "stock"))
    return Concept(
        subject_key(key), re.sub("(?<![aeiou])y$", "ie", label) + "s" if plural else label
    )
