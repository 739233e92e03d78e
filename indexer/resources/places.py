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
        return [[Context("same", path, FACET)] if path else [] for path in map(self._path, terms)]

    def _path(self, term: Term) -> tuple[Concept, ...]:
        if term.key not in self._places:
            return ()
        return tuple(Concept(place.key, place.label) for place in self._places.lineage(term.key))
