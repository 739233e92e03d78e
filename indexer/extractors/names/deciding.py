"""Choosing a name's kind from the classifier's probabilities."""

from indexer.annotators.mentions.parsing import Parser
from indexer.extractors.names.classifier import choices, kind_classifier
from indexer.extractors.names.features import described_as
from indexer.extractors.names.variants import Candidate
from indexer.hierarchies.kinds import LANDMARKS, kinds
from indexer.terms import FACETS
from lexicon.vectors import Vectors

# The least probability of a type, and of a kind given the one above it.
_TYPE, _FAMILIAR_WORD, _FAMILIAR_NAME = 0.6, 0.35, 0.15
_KIND, _NARROWER_KIND = 0.4, 0.65
_DAMAGING_KIND, _DAMAGING_DESCRIPTIONS, _KNOWN_DAMAGING_KIND = 0.95, 2, 0.8
# A town's name is taken for a club's more readily, as each article is then judged again.
_CLUB = 0.3


def decide(thing: Candidate, probabilities: Vectors, familiar: bool, parser: Parser) -> str:
    """The key of the narrowest likely kind. Each probability includes the narrower kinds'.

    A `familiar` name, which is often in headlines or had a node before, needs less evidence.
    """
    chance = dict(zip(kinds(), probabilities.tolist(), strict=True))
    key = thing.keys[0]
    if key in parser.gazetteer.names and chance["sports-teams"] >= _CLUB:
        return "sports-teams"
    if parser.gazetteer.famous(key):
        return "place"
    landmark = () if key in parser.gazetteer.names else (LANDMARKS.key,)
    kind: str = max((*FACETS, "subject", *landmark), key=chance.__getitem__)
    everyday = all(map(parser.english.lemma, key.split()))
    least = _TYPE if not familiar else _FAMILIAR_WORD if everyday else _FAMILIAR_NAME
    if chance["part"] > 0.5:
        if not _is_a_whole_name(thing, familiar, parser):
            return "part"
        kind = "person"
    elif chance[kind] < least or chance["place"] > 0.5:
        return "none"
    keys, least = list(kinds()), _KIND
    while below := [keys[column] for column in choices().get(kind, ())]:
        best = max(below, key=chance.__getitem__)
        if chance[best] < least * chance[kind] or not _is_safe(best, chance[best], thing):
            break
        kind, least = best, _NARROWER_KIND
    return kind


def _is_a_whole_name(surname: Candidate, familiar: bool, parser: Parser) -> bool:
    """Whether headlines or titles use a surname, and the corpus hardly ever gives the rest."""
    evidence = surname.evidence
    public = familiar or 2 * evidence.titled > evidence.articles
    return (
        public
        and 4 * surname.surname < evidence.articles
        and surname.keys[0].title() not in parser.given_names
    )


def _is_safe(kind: str, chance: float, thing: Candidate) -> bool:
    """A damaging kind must be all but certain, and be said by the articles or the examples."""
    if not kinds()[kind].facts.get("damaging"):
        return True
    if kind_classifier().known.get(thing.keys[0]) == kind:
        return chance >= _KNOWN_DAMAGING_KIND
    return chance >= _DAMAGING_KIND and described_as(thing, kind) >= _DAMAGING_DESCRIPTIONS
