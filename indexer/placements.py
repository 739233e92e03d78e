"""The paths that resources give a term, as `discovery` takes them."""

from collections.abc import Mapping, Sequence

from discovery.draft import PathStep, Placement, Policy
from indexer.terms import Concept, Context, Term, node_id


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
