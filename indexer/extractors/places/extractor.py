"""The `places` extractor: the gazetteer's places that an article is about."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from indexer.components import Batch, BuiltIn, Extractor, Sample
from indexer.extractors.places.aboutness import ArticlePlaces, article_places
from indexer.extractors.places.contexts import DATA
from indexer.extractors.places.resolution import Readings, Resolver
from indexer.extractors.places.statistics import PlaceCounts, PlaceStatistics, place_statistics
from indexer.extractors.places.usage import ToponymUses
from indexer.hierarchies.taxonomy import taxonomy
from indexer.scorer import Features, Scorer
from indexer.terms import Mention, Term
from lexicon.arrays import Groups, Ints
from lexicon.folding import term_key
from lexicon.places.gazetteer import gazetteer

MEANT, ABOUT = 0.55, 0.5  # the least probabilities
# The kind of news matters: in sport a town's name is a club's, and a review has no setting.
_SECTIONS = ("arts", "business", "lifestyle", "politics", "sport", "club-football")
_PLAINLY_A_PLACE = 2.5  # A context such as "in" holds in any kind of news.


class PlaceExtractor(BuiltIn, Extractor):
    name = "places"
    needs = ("embedding", "mentions")
    lasts = True
    sample_articles = 6000
    statistics_: PlaceStatistics

    def fit(self, sample: Sample) -> None:
        counts = [*sample.map("Counting places", self._count)]
        self.statistics_ = place_statistics(gazetteer(self.lexicon), counts)

    def transform(self, batch: Batch) -> list[list[Mention]]:
        found = self.places(batch)
        chances = Scorer.load(DATA / "aboutness.json").probabilities(found.features)
        # A wrong place misleads more than a passing one, so doubt about the name counts twice.
        weights = chances / ABOUT * found.meant**2
        brief = np.array([one.is_brief for one in batch.documents])[found.rows]
        weights = np.maximum(weights, brief)
        kept = (weights >= self.least_weight) & (found.named | found.features["country"])
        mentions: list[list[Mention]] = [[] for _ in batch.documents]
        for at in np.flatnonzero(kept).tolist():
            term = Term("place", *found.places[at][:2])
            mentions[found.rows[at]].append(Mention(term, (*found.words[at],), weights[at].item()))
        return mentions

    def readings(self, batch: Batch) -> Readings:
        readings = self._resolver.readings(batch.documents, batch["mentions"])
        doubtful = readings.features["best context"] < _PLAINLY_A_PLACE
        sections = self._sections(batch, readings.found.row[readings.use])
        readings.features.update((key, values * doubtful) for key, values in sections.items())
        return readings

    def places(self, batch: Batch) -> ArticlePlaces:
        readings = self.readings(batch)
        probabilities = Scorer.load(DATA / "toponyms.json").probabilities(readings.features)
        meant = (Groups(readings.use).ranks(-probabilities) == 0) & (probabilities >= MEANT)
        chosen, shares = np.flatnonzero(meant), self.statistics_.shares
        datelines = [*map(self._resolver.dateline, batch.documents)]
        found = article_places(batch.documents, readings, chosen, probabilities, datelines, shares)
        found.features.update(self._sections(batch, found.rows))
        return found

    def aliases(self, term: Term, spellings: Sequence[str]) -> Sequence[str]:
        """Adjectives, and names that only hold the place's, are no names of it."""
        names = gazetteer(self.lexicon).names
        return [name for name in spellings if names.get(term_key(name), [""])[0] == term.key]

    def other_keys(self) -> Mapping[str, Term]:
        places = gazetteer(self.lexicon)
        pairs = places.former_keys.items()
        return {former: Term("place", key, places.place(key).label) for former, key in pairs}

    def _count(self, batch: Batch) -> PlaceCounts:
        parser = self.needed["mentions"].parser
        return ToponymUses(batch.documents, batch["mentions"], parser).counts()

    def _sections(self, batch: Batch, rows: Ints) -> Features:
        topics = taxonomy(self.lexicon)
        sections = topics.vectors[[topics.numbers[key] for key in _SECTIONS]]
        likeness = sections @ batch["embedding"].embeddings.T
        return dict(zip(_SECTIONS, likeness[:, rows], strict=True))

    @cached_property
    def _resolver(self) -> Resolver:
        return Resolver(self.needed["mentions"].parser, self.statistics_)
