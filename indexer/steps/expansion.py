"""Giving each distinct term its context, once, through the resources."""

from collections.abc import Callable, Mapping, Sequence

from indexer.components import Annotator, CorpusTerms, Resource
from indexer.progress import Advance, Progress
from indexer.term_matrix import TermMatrix
from indexer.terms import Context, Expansion, Term


def expand(
    terms: TermMatrix,
    resources: Sequence[Resource],
    fitted: Mapping[str, Annotator],
    support: int,
    had_node: Callable[[str], bool],
    progress: Progress,
) -> Expansion:
    """Each resource is fitted on the terms, with the contexts from those before it."""
    expansion: Expansion = dict.fromkeys(terms.terms, ())
    policies = {resource.name: resource.policy for resource in resources}
    total = sum(term.kind in resource.kinds for resource in resources for term in terms.terms)
    with progress("Expanding terms", total) as advance:
        for resource in resources:
            resource.needed = {name: fitted[name] for name in resource.needs}
            resource.fit(CorpusTerms(terms, expansion, policies, support, had_node))
            expansion = with_contexts(expansion, resource, advance)
    return expansion


def with_contexts(expansion: Expansion, resource: Resource, advance: Advance) -> Expansion:
    asked = [term for term in expansion if term.kind in resource.kinds]
    more: dict[Term, Sequence[tuple[str, Context]]] = {}
    for term, contexts in zip(asked, resource.transform(asked), strict=True):
        if contexts:
            more[term] = [*expansion[term], *((resource.name, context) for context in contexts)]
        advance(1)
    return {**expansion, **more}
