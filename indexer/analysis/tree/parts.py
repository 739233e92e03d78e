"""Putting a part of an organisation under the whole: a committee under its chamber."""

from collections.abc import Mapping

from discovery.shaping import ancestors, children, keep
from indexer.analysis.names.roles import FACETS
from indexer.analysis.names.uses import initials
from indexer.analysis.tree.draft import Draft, node_id
from indexer.terms import Term, term_key

_FACET = FACETS["organisation"]
_CHAMBERS = ("House", "Senate")


def nest_parts(draft: Draft, names: Mapping[str, Term]) -> None:
    """`names` has terms by each of their keys."""
    below, sizes = children(draft.parents), draft.sizes()
    clipped = set()
    for node, candidate in draft.nodes.items():
        named = candidate.named and node.startswith(node_id(_FACET, ""))
        term = names.get(term_key(candidate.label)) if named else None
        spellings = sorted(draft.findings.spellings.get(term, ())) if term else []
        wholes = (_whole(node, name, draft, names) for name in (candidate.label, *spellings))
        if not named or not (whole := next(filter(None, wholes), None)):
            continue
        own, other = ([*ancestors(draft.parents, one)] for one in (node, whole))
        if node in other or own[0] not in other and other[0] not in own:
            continue
        if sizes[node] > sizes[whole] and not below[whole]:
            # No part outweighs its whole: "Marsh" is only short for Marsh & McLennan.
            draft.parents[whole] = node
            clipped.add(whole)
        elif len(below[other[0]]) > 2:
            draft.parents[node] = whole
    draft.reshape(keep(draft.parents, lambda node: node not in clipped))


def _whole(node: str, name: str, draft: Draft, names: Mapping[str, Term]) -> str | None:
    """The organisation whose name starts a name of this one: "EU Commission"."""
    words = name.split()
    for length in reversed(range(1, len(words))):
        start = " ".join(words[:length])
        term = names.get(term_key(start))
        whole = node_id(_FACET, term.key) if term and term.kind == "organisation" else node
        if whole != node and whole in draft.nodes:
            label = draft.nodes[whole].label
            # Dow Jones is no part of a Dow that is short for Dow Chemical.
            if length > 1 or start.replace(".", "") in (label, *initials(label), *_CHAMBERS):
                return whole
    return None
