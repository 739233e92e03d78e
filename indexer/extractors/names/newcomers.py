"""Names that a build never learnt, in the articles that come after it."""

from collections.abc import Container, Mapping

from indexer.annotators.mentions.parsing import Parser
from indexer.annotators.mentions.uses import Use
from indexer.document import Document
from indexer.extractors.names.classifier import lineages
from indexer.extractors.names.deciding import decide
from indexer.extractors.names.evidence import gather_evidence
from indexer.extractors.names.grouping import Classified
from indexer.extractors.names.variants import candidates
from indexer.hierarchies.kinds import kinds
from indexer.terms import FACETS, Mention, Term


def newcomers(
    document: Document,
    uses: Mapping[str, Use],
    known: Container[str],
    classified: Classified,
    parser: Parser,
) -> list[Mention]:
    """The headline's names that are not `known`, each judged from this article alone."""
    new = {name: use for name, use in uses.items() if 0 in use.offsets and name not in known}
    found = candidates(gather_evidence([document], [new], parser), parser) if new else []
    mentions = []
    for one, row in zip(found, classified.probabilities(found) @ lineages(), strict=True):
        top = kinds()[decide(one, row, False, parser)].path[0].key
        town = one.keys[0] in parser.gazetteer.names  # One article cannot show that it is a club.
        if top in FACETS and not town and (top != "person" or " " in one.name):
            term = Term(top, one.keys[0], one.name)
            mentions.append(Mention(term, (one.name, *one.evidence.short_forms), 1.0))
    return mentions
