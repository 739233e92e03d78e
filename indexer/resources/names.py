"""A name that no resource has a place for stands directly under the facet of its kind."""

from collections.abc import Sequence

from discovery.draft import Policy
from indexer.components import BuiltIn, Resource
from indexer.terms import FACETS, Context, Term


class NameFacets(BuiltIn, Resource):
    name = "names"
    kinds = tuple(FACETS)
    policy = Policy(estimated=True)
    expands_later = False

    def transform(self, terms: Sequence[Term]) -> list[list[Context]]:
        return [[Context("broader", (), FACETS[term.kind])] for term in terms]
