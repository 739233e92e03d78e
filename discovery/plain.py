"""The paper's plain method: the best terms of the shift test, arranged by subsumption alone."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array, triu

from discovery.draft import Draft, DraftNode, Link, PathStep, Policy
from discovery.matrices import incidence
from discovery.subsumption import parents


def arrange_by_subsumption(
    matrix: csr_array,
    links: Sequence[Sequence[Link]],
    selected: Sequence[PathStep],
    facet: PathStep,
) -> Draft:
    """`links` leads from each term, a column of `matrix`, to some of the selected headings."""
    ids = [heading.id for heading in selected]
    columns = {node: column for column, node in enumerate(ids)}
    reached = incidence(([columns[link.node] for link in own] for own in links), len(ids))
    held = ((matrix @ reached) >= 1).astype(np.float32)
    together = (held.T @ held).tocsr()
    sizes = dict(zip(ids, together.diagonal().astype(int).tolist(), strict=True))
    pairs = triu(together, 1).todok().items()
    forest = parents(sizes, {(ids[one], ids[other]): int(both) for (one, other), both in pairs})
    nodes = {node: DraftNode(label, forest[node] or facet.id, Policy()) for node, label in selected}
    root = {facet.id: DraftNode(facet.label, None, Policy())} if nodes else {}
    return Draft(matrix, root | nodes, links)
