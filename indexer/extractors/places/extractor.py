"""The `places` extractor: the gazetteer's places, among the names of no person or event."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from indexer.components import Batch, BuiltIn, Extractor, Sample
from indexer.extractors.places.resolving import PlaceResolver
from indexer.terms import Mention, Term
from lexicon.folding import term_key
from lexicon.places.gazetteer import gazetteer


class PlaceExtractor(BuiltIn, Extractor):
    name = "places"
    needs = ("mentions", "names")
    towns_: list[str]  # names that this corpus uses for lesser places of the gazetteer
    countries_: dict[str, float]  # how much of the corpus is set in each
    other_things_: frozenset[str]  # keys of names that are no places, though they may hold one

    def fit(self, sample: Sample) -> None:
        names, places = self.needed["names"].model_, gazetteer(self.lexicon)
        self.towns_, self.countries_ = names.towns, names.countries
        self.other_things_ = frozenset(key for key in names.terms if not places.famous(key))

    def transform(self, batch: Batch) -> list[list[Mention]]:
        found = []
        rows = zip(batch.documents, batch["mentions"], batch["names"], strict=True)
        for document, uses, names in rows:
            others = (one for one in names if one.term.kind not in ("organisation", "place"))
            taken = {name for one in others for name in one.words}
            free = {name: use for name, use in uses.items() if name not in taken}
            found.append(self._resolver.mentions(document, free, self.other_things_))
        return found

    def aliases(self, term: Term, spellings: Sequence[str]) -> Sequence[str]:
        """Adjectives, and names that only hold the place's, are no names of it."""
        names = gazetteer(self.lexicon).names
        return [name for name in spellings if names.get(term_key(name), [""])[0] == term.key]

    def other_keys(self) -> Mapping[str, Term]:
        places = gazetteer(self.lexicon)
        return {
            former: Term("place", key, places.place(key).label)
            for former, key in places.former_keys.items()
        }

    @cached_property
    def _resolver(self) -> PlaceResolver:
        return PlaceResolver(self.needed["mentions"].parser, self.towns_, self.countries_)
