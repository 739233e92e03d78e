"""The paths that resources give terms, as a first tree, and the articles that its nodes share."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from discovery.draft import PathStep, Placement, Policy, first_draft
from discovery.tree import select
from indexer.term_matrix import TermMatrix
from indexer.terms import Concept, Context, Expansion, Term, node_id


def placements(
    term: Term,
    contexts: Sequence[tuple[str, Context]],
    policies: Mapping[str, Policy],
    may_have_node: bool,
) -> list[Placement]:
    """In each facet, a term gets a node of its own only if no earlier resource has placed it."""
    found, facets = [], set[str]()
    paths = [pair for pair in contexts if pair[1].facet]
    for source, (relation, concepts, facet) in sorted(paths, key=lambda p: policies[p[0]].strict):
        policy = policies[source]
        if not facet or relation not in ("same", "broader", "under"):
            continue
        if policy.strict and (facets or relation != "broader"):
            continue
        if relation == "broader":
            if facet in facets or not may_have_node:
                continue
            concepts = (*concepts, Concept(term.key, term.label))
        facets.add(facet)
        if concepts:
            below = (PathStep(node_id(facet, key), label) for key, label in concepts)
            named = relation != "under" and term.kind != "topic"
            found.append(
                Placement((PathStep(node_id(facet), facet), *below), source, named, policy)
            )
    return found


class NodeShare(NamedTuple):
    node: str
    share: float  # of the term's articles
    depth: int


class Outline:
    """For a resource that places terms by their articles. It has the nodes with enough support."""

    def __init__(
        self, terms: TermMatrix, contexts: Expansion, policies: Mapping[str, Policy], support: int
    ) -> None:
        placed = (
            placements(term, contexts[term], policies, terms.may_have_node(term))
            for term in terms.terms
        )
        firm = ([one for one in of_term if not one.policy.strict] for of_term in placed)
        self.draft = select(first_draft(terms.matrix, firm), lambda _label: None, support, {})
        self.nodes, self.sizes = self.draft.nodes, self.draft.sizes
        self._terms, self._ids = terms, list(self.nodes)
        self._shared = (terms.matrix.T.tocsr() @ self.draft.articles).tocsr()

    def path(self, node: str) -> tuple[Concept, ...]:
        """From below the facet down to this node."""
        lineage = reversed([node, *self.draft.above(node)][:-1])
        return tuple(Concept(one.partition(":")[2], self.nodes[one].label) for one in lineage)

    def holders(self, term: Term, facet: str, least: float) -> Iterator[NodeShare]:
        """The nodes of a facet that hold at least this share of the term's articles."""
        row, count, prefix = self._terms.columns[term], self._terms.counts[term], node_id(facet, "")
        span = slice(*self._shared.indptr[row : row + 2])
        for column, both in zip(self._shared.indices[span], self._shared.data[span], strict=True):
            # Smoothed by half an article, so that two or three prove little.
            node, share = self._ids[column], float(both) / (count + 0.5)
            if node.startswith(prefix) and share >= least:
                yield NodeShare(node, share, len(self.draft.above(node)))
