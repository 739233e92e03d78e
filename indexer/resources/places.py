"""The `places` resource: the regions, country and area that contain a place."""

from collections.abc import Sequence

from discovery.draft import Policy
from indexer.components import Resource
from indexer.terms import Concept, Context, Term, node_id
from lexicon import Lexicon
from lexicon.places.gazetteer import FACET, gazetteer


class PlacePaths(Resource):
    name = "places"
    kinds = ("place",)

    def __init__(self, lexicon: Lexicon) -> None:
        self._places = gazetteer(lexicon)
        self.policy = Policy(major=[node_id(FACET, key) for key in self._places.countries])

    def transform(self, terms: Sequence[Term]) -> list[list[Context]]:
        return [[self._context(term.key)] if term.key in self._places else [] for term in terms]

    def _context(self, key: str) -> Context:
        path = tuple(Concept(place.key, place.label) for place in self._places.lineage(key))
        return Context("same", path, FACET)
