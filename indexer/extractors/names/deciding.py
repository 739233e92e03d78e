"""Choosing a name's kind from the classifier's probabilities."""

from functools import cache

from indexer.annotators.mentions.parsing import Parser
from indexer.extractors.names.classifier import kind_classifier, known_kind
from indexer.extractors.names.contexts import Contexts
from indexer.extractors.names.variants import Candidate
from indexer.hierarchies.kinds import LANDMARKS, columns, kinds
from indexer.terms import FACETS
from lexicon.vectors import Vectors

# The least probability of a type, and of a kind given the one above it.
_TYPE, _FAMILIAR_TYPE, _SLIVER = 0.7, 0.2, 0.05
_KIND, _NARROWER_KIND = 0.45, 0.65
_DAMAGING_KIND, _DESCRIBED = 0.9, 0.45
# A town's name is taken for a club's more readily, as each article is then judged again.
_CLUB = 0.3


def decide(thing: Candidate, probabilities: Vectors, familiar: bool, parser: Parser) -> str:
    """The key of the narrowest likely kind. Each probability includes the narrower kinds'.

    A `familiar` name, which is often in headlines or had a node before, needs less evidence.
    """
    chance = dict(zip(kinds(), probabilities.tolist(), strict=True))
    key, evidence = thing.keys[0], thing.evidence
    if key in parser.gazetteer.names and chance["sports-teams"] >= _CLUB:
        return "sports-teams"
    if parser.gazetteer.famous(key):
        return "place"
    landmark = () if key in parser.gazetteer.names else (LANDMARKS.key,)
    kind: str = max((*FACETS, "subject", *landmark), key=chance.__getitem__)
    # A surname is a name of its own only if the corpus hardly ever gives the rest.
    whole = 4 * thing.surname < evidence.articles
    if whole and chance[kind] >= _SLIVER and parser.english.lemma(key):  # Then it is no surname.
        chance = {one: value / (1 - chance["part"]) for one, value in chance.items()} | {"part": 0}
    if chance["part"] > 0.5:
        public = familiar or 2 * evidence.titled > evidence.articles
        if not (whole and public) or key.title() in parser.given_names:
            return "part"
        kind = "person"
        chance[kind] = max(chance[kind], _FAMILIAR_TYPE)  # A sliver of probability tells no kind.
    elif chance[kind] < (_FAMILIAR_TYPE if familiar and whole else _TYPE) or chance["place"] > 0.5:
        return "none"
    least = _KIND
    while below := _narrower(kind):
        best = max(below, key=chance.__getitem__)
        if chance[best] < least * chance[kind] or not _is_safe(best, chance[best], thing):
            break
        kind, least = best, _NARROWER_KIND
    return kind


@cache
def _narrower(kind: str) -> list[str]:
    return [key for key, one in kinds().items() if one.path[:-1] == kinds()[kind].path]


def _is_safe(kind: str, chance: float, thing: Candidate) -> bool:
    """A damaging kind must be all but certain, and be said by the examples or the articles."""
    if not kinds()[kind].facts.get("damaging"):
        return True
    described = Contexts([thing.evidence.contexts]).listed("nouns", range(-2, 6))[0]
    known = known_kind(thing, kind_classifier().known) == kind
    return chance >= _DAMAGING_KIND and (known or described[columns()[kind]] >= _DESCRIBED)
