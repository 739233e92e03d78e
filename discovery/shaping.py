"""Tidying a forest, given as each node's parent."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping

Forest = Mapping[str, str | None]


def ancestors(forest: Forest, node: str) -> Iterator[str]:
    """From the parent upwards."""
    current = forest[node]
    while current is not None:
        yield current
        current = forest[current]


def children(forest: Forest) -> defaultdict[str | None, list[str]]:
    below = defaultdict(list)
    for node, parent in forest.items():
        below[parent].append(node)
    return below


def keep(forest: Forest, wanted: Callable[[str], bool]) -> dict[str, str | None]:
    """Only the wanted nodes, each under its nearest wanted ancestor."""
    kept = dict.fromkeys(filter(wanted, forest))
    return {
        node: next((above for above in ancestors(forest, node) if above in kept), None)
        for node in kept
    }


def limit_depth(forest: Forest, levels: int) -> dict[str, str | None]:
    """Lift every node below the last level onto it."""
    lifted: dict[str, str | None] = {}
    for node in forest:
        above = list(ancestors(forest, node))
        lifted[node] = above[1 - levels] if len(above) >= levels else forest[node]
    return lifted


def break_chains(
    forest: Forest, sizes: Mapping[str, int], removable: Callable[[str], bool]
) -> dict[str, str | None]:
    """Splice out parents of one child that add a click and no choice.

    Such a parent is as large as its child, or lies in a chain of only children.
    """
    shaped = dict(forest)
    below = children(shaped)
    for node in sorted(forest, key=lambda node: -len(list(ancestors(forest, node)))):
        parent = shaped[node]
        if parent is None or len(below[node]) != 1 or not removable(node):
            continue
        [child] = below[node]
        if sizes[child] == sizes[node] or 1 in (len(below[parent]), len(below[child])):
            shaped[child] = parent
            below[parent][below[parent].index(node)] = child
            del shaped[node]
    return shaped
