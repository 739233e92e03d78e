"""One node for an organisation that headlines call by a clipped name."""

import re

from discovery.shaping import keep
from indexer.analysis.names.roles import FACETS
from indexer.analysis.tree.draft import Draft, Link, node_id
from indexer.analysis.tree.overlaps import MOST, Overlaps
from indexer.terms import term_key

_FACET = FACETS["organisation"]


def merge_doubles(draft: Draft) -> None:
    """Where most articles on the lesser name are on the other too, and its words suit."""
    overlaps, gone = Overlaps(draft), set[str]()
    for term in draft.findings.terms:
        node = node_id(_FACET, term.key)
        if term.kind != "organisation" or node not in draft.nodes:
            continue
        usual = [
            (share, other)
            for other, share, _ in overlaps.holders(term, _FACET, MOST)
            if draft.nodes[other].named
            and other not in gone
            and overlaps.sizes[other] > overlaps.sizes[node]
            and _clips(term.label, draft.nodes[other].label)
        ]
        if usual:
            gone.add(node)
            links = draft.links[term]
            links[:] = [Link(max(usual)[1], "names") if one.node == node else one for one in links]
    draft.reshape(keep(draft.parents, lambda node: node not in gone))


def _clips(short: str, long: str) -> bool:
    """Man Utd is Manchester United, but Sony Pictures is not Sony."""
    (first, *rest), (whole, *others) = term_key(short).split(), term_key(long).split()
    clipped = (re.match(".*".join(one), other) for one, other in zip(rest, others, strict=False))
    return len(first) > 2 and whole.startswith(first) and len(rest) <= len(others) and all(clipped)
