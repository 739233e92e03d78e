"""The paper's plain method: the best terms of the shift test, arranged by subsumption alone."""

from collections.abc import Sequence

from scipy.sparse import triu

from discovery.matrices import incidence
from discovery.shaping import ancestors
from discovery.shifts import Shift
from discovery.subsumption import parents
from indexer.analysis.counting import engine_term
from indexer.analysis.expansion import Expansion
from indexer.analysis.findings import Findings
from indexer.analysis.tree.draft import Draft, Link, node_id

FACET = "Facet terms"
_TOP_K = 1000


def arrange_plainly(findings: Findings, expansion: Expansion, shifts: Sequence[Shift]) -> Draft:
    selected = [shift.term for shift in shifts if shift.selected][:_TOP_K]
    places = {term: place for place, term in enumerate(selected)}
    labels: dict[str, str] = {}
    reached: list[dict[str, str]] = []  # for each important term, its facet terms' resources
    for term in findings.terms:
        named = [(c.label, by) for by, context in expansion[term] for c in context.path]
        reached.append({})
        for label, resource in [*named, (term.label, "text")]:
            if (key := engine_term(label)) in places:
                labels.setdefault(key, label)
                reached[-1].setdefault(key, resource)
    held = findings.holding(
        incidence((map(places.__getitem__, keys) for keys in reached), len(places))
    )
    together = (held.T @ held).tocsr()
    pairs = triu(together, 1).tocoo()
    sizes = together.diagonal().astype(int).tolist()
    forest = parents(
        dict(zip(selected, sizes, strict=True)),
        {
            (selected[one], selected[other]): int(both)
            for one, other, both in zip(pairs.row, pairs.col, pairs.data, strict=True)
        },
    )

    draft = Draft(findings)
    for key in sorted(forest, key=lambda key: len(list(ancestors(forest, key)))):
        draft.add(node_id(FACET, key), labels[key], node_id(FACET, forest[key]), "subsumption")
        draft.add_path(FACET, (), "subsumption")
    for term, keys in zip(findings.terms, reached, strict=True):
        draft.links[term] = [Link(node_id(FACET, key), resource) for key, resource in keys.items()]
    return draft
