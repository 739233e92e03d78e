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


def break_chains(forest: Forest, worth: Callable[[str], float]) -> dict[str, str | None]:
    """Leave no only child that has an only child itself.

    Of three nodes in such a chain the one of least worth goes, but never a root or a leaf.
    """
    shaped = dict(forest)
    while True:
        below = children(shaped)
        doomed: set[str] = set()
        touched: set[str] = set()
        for node, parent in shaped.items():
            if parent is None or len(below[parent]) != 1 or len(below[node]) != 1:
                continue
            if touched.isdisjoint((node, parent)):
                touched.update((node, parent))
                doomed.add(node if shaped[parent] is None else min(node, parent, key=worth))
        if not doomed:
            return shaped
        shaped = keep(shaped, (shaped.keys() - doomed).__contains__)
