"""Names that a build never learnt, in the articles that come after it."""

from collections.abc import Iterator

from indexer.annotators.mentions.parsing import Parser
from indexer.extractors.names.classifier import kind_classifier
from indexer.extractors.names.deciding import decide
from indexer.extractors.names.evidence import Sightings
from indexer.extractors.names.variants import candidates
from indexer.hierarchies.kinds import kinds
from indexer.terms import FACETS, Mention, Term


def newcomers(found: Sightings, parser: Parser) -> Iterator[tuple[int, Mention]]:
    """The likely names, with the rows of their articles. Each is judged from that one alone."""
    listed = [
        (row, one)
        for key, row, evidence in found.items()
        if key not in parser.gazetteer.names  # One article cannot show that a town's is a club's.
        for one in candidates({key: evidence}, parser)
    ]
    chances = kind_classifier().probabilities([one for _, one in listed], parser, alone=True)
    for (row, one), chance in zip(listed, chances, strict=True):
        top = kinds()[decide(one, chance, False, parser)].path[0].key
        if top in FACETS and (top != "person" or " " in one.name):
            term = Term(top, one.keys[0], one.name)
            yield row, Mention(term, (one.name, *one.evidence.short_forms), 1.0)
