"""Sanderson and Croft's subsumption: x is above y when most of y's documents also hold x."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from itertools import combinations
from types import MappingProxyType

import networkx as nx


def subsume(
    documents: Iterable[Collection[str]],
    terms: Collection[str],
    known: Mapping[str, str] = MappingProxyType({}),
    threshold: float = 0.8,
) -> dict[str, str | None]:
    """The parent of each term, from the documents that hold them. See `parents`."""
    wanted = frozenset(terms)
    sizes = Counter(dict.fromkeys(wanted, 0))
    shared: Counter[tuple[str, str]] = Counter()
    for document in documents:
        held = sorted(wanted.intersection(document))
        sizes.update(held)
        shared.update(combinations(held, 2))
    return parents(sizes, shared, known, threshold)


def parents(
    sizes: Mapping[str, int],
    shared: Mapping[tuple[str, str], int],
    known: Mapping[str, str] = MappingProxyType({}),
    threshold: float = 0.8,
) -> dict[str, str | None]:
    """The parent of each term: the smallest term that subsumes it. There are no cycles.

    `sizes` counts each term's documents, and `shared` those of a pair, in either order.
    `known` links, from a term to a broader one, outrank co-occurrence.
    """
    subsumers: nx.DiGraph[str] = nx.DiGraph()
    subsumers.add_nodes_from(sizes)
    for pair, both in shared.items():
        narrow, broad = sorted(pair, key=sizes.__getitem__)
        if sizes[narrow] < sizes[broad] and both >= threshold * sizes[narrow]:
            subsumers.add_edge(narrow, broad)

    links = [(term, known[term]) for term in sorted(sizes) if known.get(term) in sizes]
    links += sorted(subsumers.edges, key=lambda edge: (sizes[edge[1]], edge))
    parent: dict[str, str | None] = dict.fromkeys(sorted(sizes))
    trees = nx.utils.UnionFind()
    for term, broader in links:
        if parent[term] is None and trees[term] != trees[broader]:
            parent[term] = broader
            trees.union(term, broader)
    return parent
