"""Keeping a rebuilt tree like the last one, until the evidence clearly changes.

Each node remembers how many articles it had when its place was last decided. It is decided again
only when that number has grown by half or halved, however many rebuilds that takes.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from discovery.draft import Draft, DraftNode
from discovery.shaping import ancestors


class Earlier(NamedTuple):
    """A node of the last tree."""

    label: str
    parent: str | None
    settled: int  # its articles when its place was decided; 0 if it is to be decided now
    edited: bool = False  # If so, it stays while it has articles.


LastTree = Mapping[str, Earlier]


def is_settled(node: str, size: int, last: LastTree) -> bool:
    settled = last[node].settled if node in last else 0
    return settled > 0 and settled / 2 <= size <= _clearly_more(settled)


def stays(draft: Draft, node: str, last: LastTree) -> bool:
    """Whether no step may remove the node."""
    size = draft.sizes[node]
    return size > 0 and node in last and (last[node].edited or is_settled(node, size, last))


def settled_sizes(draft: Draft, last: LastTree) -> dict[str, int]:
    return {
        node: last[node].settled if is_settled(node, size, last) else size
        for node, size in draft.sizes.items()
    }


def restore_parents(draft: Draft, last: LastTree) -> Draft:
    """Put each settled node whose parent is an estimate back under its last parent."""
    nodes, parents = dict(draft.nodes), dict(draft.parents)
    last_parents = {node: earlier.parent for node, earlier in last.items()}
    for node, candidate in draft.nodes.items():
        if not (candidate.named and candidate.policy.estimated):
            continue
        if not is_settled(node, draft.sizes[node], last):
            continue
        above = [*ancestors(last_parents, node)]
        for one in reversed(above):
            if one not in nodes:
                nodes[one] = DraftNode(last[one].label, last[one].parent, candidate.policy)
                parents[one] = last[one].parent
        if above and node not in ancestors(parents, above[0]):
            nodes[node], parents[node] = candidate._replace(parent=above[0]), above[0]
    return replace(draft, nodes=nodes) if last else draft


def defer_new_parents(draft: Draft, last: LastTree) -> Draft:
    """Leave out a new node that would mostly regroup old ones, while the node above is settled."""

    def regroups(node: str) -> bool:
        above = next((one for one in draft.above(node) if one in last), None)
        if node in last or above is None or not is_settled(above, draft.sizes[above], last):
            return False
        moved = _old_articles_below(draft, node, last)
        return moved > 0 and draft.sizes[node] <= _clearly_more(moved)

    return draft.keeping(lambda node: not regroups(node)) if last else draft


def _old_articles_below(draft: Draft, node: str, last: LastTree) -> int:
    return sum(
        draft.sizes[child] if child in last else _old_articles_below(draft, child, last)
        for child in draft.children[node]
    )


def _clearly_more(articles: int) -> float:
    return 1.5 * articles + 2
