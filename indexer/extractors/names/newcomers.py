"""Names that a build never learnt, in the articles that come after it."""

from collections.abc import Sequence

from indexer.annotators.mentions.parsing import Parser
from indexer.extractors.names.classifier import kind_classifier
from indexer.extractors.names.deciding import decide
from indexer.extractors.names.variants import Candidate
from indexer.hierarchies.kinds import kinds
from indexer.terms import FACETS, Mention, Term


def newcomers(found: Sequence[Candidate], parser: Parser) -> list[Mention]:
    """Those of one article's candidates that are likely to be names."""
    mentions = []
    for one, row in zip(found, kind_classifier().probabilities(found, parser), strict=True):
        top = kinds()[decide(one, row, False, parser)].path[0].key
        town = one.keys[0] in parser.gazetteer.names  # One article cannot show that it is a club.
        if top in FACETS and not town and (top != "person" or " " in one.name):
            term = Term(top, one.keys[0], one.name)
            mentions.append(Mention(term, (one.name, *one.evidence.short_forms), 1.0))
    return mentions
