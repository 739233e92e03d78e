"""Which articles the terms that have no node yet share with the nodes, and with one another."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from discovery.shaping import ancestors
from indexer.analysis.tree.draft import Draft, node_id
from indexer.terms import Term

# Shares of a term's articles that a node holds.
NEARLY_ALL, MOST, HALF, MANY, SOME = 0.8, 0.6, 0.5, 0.3, 0.15


class Holder(NamedTuple):
    node: str
    share: float  # of the term's articles
    depth: int


class Overlaps:
    """Of the draft as it is now. Nodes added later hold nothing."""

    def __init__(self, draft: Draft) -> None:
        self._draft, self._findings = draft, draft.findings
        self._rows = {term: row for row, term in enumerate(self._findings.terms)}
        self._columns = self._findings.matrix.T.tocsr()
        self._nodes = list(draft.nodes)
        articles = draft.articles()
        self._shared = (self._columns @ articles).tocsr()
        self.sizes = draft.sizes_in(articles)

    def holders(self, term: Term, facet: str, least: float) -> Iterator[Holder]:
        row, count = self._rows[term], self._findings.counts[term]
        span = slice(*self._shared.indptr[row : row + 2])
        for column, both in zip(self._shared.indices[span], self._shared.data[span], strict=True):
            # Half an article more than was seen keeps two or three from proving much.
            node, share = self._nodes[column], float(both) / (count + 0.5)
            if node.startswith(node_id(facet, "")) and share >= least:
                yield Holder(node, share, len(list(ancestors(self._draft.parents, node))))

    def between(self, terms: Sequence[Term]) -> NDArray[np.float32]:
        """Terms by terms: the articles that have both."""
        rows = self._columns[[self._rows[term] for term in terms]]
        return np.asarray((rows @ rows.T).toarray())
