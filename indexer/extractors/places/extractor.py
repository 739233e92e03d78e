"""The `places` extractor: the gazetteer's places that an article is about."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from indexer.components import Batch, BuiltIn, Extractor, Sample
from indexer.extractors.places import aboutness, resolution
from indexer.extractors.places.aboutness import PlaceUses
from indexer.extractors.places.contexts import DATA
from indexer.extractors.places.resolution import PlaceCounts, PlaceStatistics, Reading, Resolver
from indexer.hierarchies.taxonomy import taxonomy
from indexer.scorer import Features, Scorer
from indexer.terms import Mention, Term
from indexer.text.cleaning import DATELINE_TOWN
from lexicon.folding import term_key
from lexicon.places.gazetteer import Place, gazetteer

MEANT, ABOUT = 0.55, 0.5  # the least probabilities
# The kind of news matters: in sport a town's name is a club's, and a review has no setting.
_SECTIONS = ("arts", "business", "lifestyle", "politics", "sport", "club-football")
_PLAINLY_A_PLACE = 2.5  # A context such as "in" holds in any kind of news.


class PlaceExtractor(BuiltIn, Extractor):
    name = "places"
    needs = ("embedding", "mentions")
    lasts = True
    statistics_: PlaceStatistics

    def fit(self, sample: Sample) -> None:
        counts = [*sample.map("Counting places", self._count)]
        self.statistics_ = resolution.place_statistics(gazetteer(self.lexicon), counts)

    def transform(self, batch: Batch) -> list[list[Mention]]:
        places, features = self.places(batch)
        weights = (self._aboutness.probabilities(features) / ABOUT).tolist()
        found: list[list[Mention]] = [[] for _ in batch.documents]
        for (row, place, uses), weight in zip(places, weights, strict=True):
            if uses.own or place.level == "country":
                term = Term("place", place.key, place.label)
                found[row].append(Mention(term, tuple(uses.words), weight * (1 - uses.doubt)))
        return found

    def readings(self, batch: Batch) -> tuple[list[tuple[int, Reading]], Features]:
        """The candidates for each name, with the rows of their articles."""
        found = [
            (row, reading)
            for row, pair in enumerate(zip(batch.documents, batch["mentions"], strict=True))
            for reading in self._resolver.readings(*pair)
        ]
        rows, values = [row for row, _ in found], [one.features for _, one in found]
        features = dict(self._features(batch, rows, resolution.FEATURES, values))
        doubtful = np.asarray(features["best context"]) < _PLAINLY_A_PLACE
        return found, features | {key: np.where(doubtful, features[key], 0) for key in _SECTIONS}

    def places(self, batch: Batch) -> tuple[list[tuple[int, Place, PlaceUses]], Features]:
        """The places that each article mentions, with the evidence for their aboutness."""
        readings, features = self.readings(batch)
        probabilities = self._toponyms.probabilities(features)
        meant: list[dict[str, tuple[Reading, float]]] = [{} for _ in batch.documents]
        for at in np.argsort(-probabilities, kind="stable")[: (probabilities >= MEANT).sum()]:
            row, reading = readings[at]
            meant[row].setdefault(reading.occurrence.name, (reading, probabilities[at].item()))

        found, world = [], gazetteer(self.lexicon)
        values: list[tuple[float, ...]] = []
        for row, (document, names) in enumerate(zip(batch.documents, meant, strict=True)):
            uses = aboutness.place_uses([names[name] for name in sorted(names)])
            dateline = self._resolver.dateline(document)
            for country in (one for one in map(world.place, dateline) if one.level == "country"):
                town = DATELINE_TOWN.findall(document.dateline)[0][0].title()
                uses.setdefault(country, PlaceUses(country.key)).words.append(town)
                uses[country].doubt = 0
            found += [(row, *pair) for pair in uses.items()]
            values += aboutness.place_features(document, uses, dateline, self.statistics_.shares)
        return found, self._features(batch, [one[0] for one in found], aboutness.FEATURES, values)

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

    def _count(self, batch: Batch) -> PlaceCounts:
        return self._unfitted.count(batch.documents, batch["mentions"])

    def _features(
        self, batch: Batch, rows: list[int], names: Sequence[str], values: list[tuple[float, ...]]
    ) -> Features:
        topics = taxonomy(self.lexicon)
        sections = topics.vectors[[topics.numbers[key] for key in _SECTIONS]]
        kinds = (batch["embedding"].embeddings @ sections.T)[rows]
        columns = np.array(values, np.float32).reshape(-1, len(names)).T
        return dict(zip((*names, *_SECTIONS), (*columns, *kinds.T), strict=True))

    @cached_property
    def _resolver(self) -> Resolver:
        return Resolver(self.needed["mentions"].parser, self.statistics_)

    @cached_property
    def _unfitted(self) -> Resolver:
        return Resolver(self.needed["mentions"].parser, PlaceStatistics({}, {}))

    @cached_property
    def _toponyms(self) -> Scorer:
        return Scorer.load(DATA / "toponyms.json")

    @cached_property
    def _aboutness(self) -> Scorer:
        return Scorer.load(DATA / "aboutness.json")
