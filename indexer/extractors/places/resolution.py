"""Which place each name in an article means, if any: Georgia the state, the country or the girl."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from indexer.annotators.mentions.parsing import Parser
from indexer.annotators.mentions.uses import Use
from indexer.document import Document
from indexer.extractors.places import contexts
from indexer.extractors.places.toponyms import CANDIDATE_FEATURES, Candidate, Toponym, Toponyms
from indexer.text.cleaning import DATELINE_TOWN
from lexicon.places.gazetteer import Gazetteer

FEATURES = (
    *CANDIDATE_FEATURES,
    *("mentions", "only in the headline", "best context", "mean context", "context in the corpus"),
    *("titled", "in a longer name", "names an accord"),
    *("its country is named", "its area is named", "other countries are named", "posterior"),
    *("qualified as this", "qualified as another", "company in the corpus", "lack of company"),
)
_MOST_CONTEXTS = 6  # of one name in one article
_MOST_CANDIDATES = 3
_LONGEST_RUN = 60  # characters
_COMPANY = 0.1  # against a prior, in shortlisting the candidates
_UNSEEN = 0.001
_SETTINGS = ("country", "area")


class NameStatistics(NamedTuple):
    articles: int
    context: float  # the mean weight
    # The share of its articles that name each of its candidates' states or countries. In a Texan
    # paper, Paris goes with Texas and not with France.
    company: dict[str, float]


@dataclass
class PlaceStatistics:
    """Of a corpus."""

    shares: dict[str, float]  # of its news, for each country and state
    names: dict[str, NameStatistics]  # by key
    unseen: float = _UNSEEN  # the share that a country may yet have, though never named


class PlaceCounts(NamedTuple):
    """Of a batch of articles. They add up to `PlaceStatistics`."""

    settings: Counter[str]  # articles, by country and state
    contexts: Counter[str]  # by name: the sum over articles, in hundredths
    articles: Counter[str]
    company: Counter[tuple[str, str]]  # articles, by name and setting


class Occurrence(NamedTuple):
    """All of one article's uses of a name that may be a place's."""

    name: str
    toponym: Toponym
    use: Use
    offsets: list[int]
    contexts: list[float]


class Reading(NamedTuple):
    """A candidate for an occurrence, with its `FEATURES`."""

    occurrence: Occurrence
    candidate: Candidate
    features: tuple[float, ...]


class Resolver:
    def __init__(self, parser: Parser, statistics: PlaceStatistics) -> None:
        self._parser, self._gazetteer, self._statistics = parser, parser.gazetteer, statistics
        self._toponyms = Toponyms(parser, statistics.shares, statistics.unseen)
        self._weights = contexts.context_weights()

    def occurrences(self, document: Document, uses: Mapping[str, Use]) -> Iterator[Occurrence]:
        text, weights = document.text, self._weights
        for name, use in uses.items():
            if not (toponym := self._toponyms.get(name)):
                continue
            offsets = [_start(document, name, at) for at in use.offsets]
            if toponym.key in self._gazetteer.definite:  # The Channel, but not Channel 4.
                offsets = [at for at in offsets if contexts.is_definite(text, at)]
            elif toponym.key in self._gazetteer.adjectives or name.isupper():
                offsets = [at for at in offsets if not contexts.names_money(text, at + len(name))]
            if offsets:
                near = (
                    contexts.neighbours(text, at, at + len(name)) for at in offsets[:_MOST_CONTEXTS]
                )
                scores = [
                    weights.get(a, 0) + weights.get(b, 0) + weights.get(c, 0) for a, b, c in near
                ]
                yield Occurrence(name, toponym, use, offsets, scores)

    def readings(self, document: Document, uses: Mapping[str, Use]) -> Iterator[Reading]:
        found = list(self.occurrences(document, uses))
        own = [self._setting(one) for one in found]
        setting: defaultdict[str, float] = defaultdict(float)
        for evidence in (*own, dict.fromkeys(self.dateline(document), 1.0)):
            for key, weight in evidence.items():
                setting[key] += weight
        longer = (name for name in uses if " " in name and not self._toponyms.get(name))
        others = {word for name in longer for word in name.split()}
        for one, evidence in zip(found, own, strict=True):
            ends = [at + len(one.name) for at in one.offsets[:_MOST_CONTEXTS]]
            town = bool(one.toponym.towns)
            context = sum(one.contexts) / len(one.contexts)
            usual = self._statistics.names.get(one.toponym.key) or NameStatistics(
                1, context / 2, {}
            )
            shared = (
                *(math.log(len(one.offsets)), max(one.offsets) < document.body_start),
                *(max(one.contexts), context, usual.context),
                *(one.use.titled or one.use.company, one.name in others),
                town and any(contexts.names_an_accord(document.text, end) for end in ends),
            )
            stated = self._areas(contexts.qualifiers(document.text, ends)) if town else set()
            if town and any(contexts.names_a_state(document.text, end) for end in ends):
                stated |= self._areas([one.name])
            for candidate, features in _ranked(one.toponym, setting, evidence, stated, usual):
                yield Reading(one, candidate, (*candidate.features, *shared, *features))

    def count(
        self, documents: Sequence[Document], uses: Sequence[Mapping[str, Use]]
    ) -> PlaceCounts:
        counts = PlaceCounts(Counter(), Counter(), Counter(), Counter())
        for document, names in zip(documents, uses, strict=True):
            found, settings = list(self.occurrences(document, names)), Counter[str]()
            own = [self._evident(one.toponym.key) for one in found]
            for keys in own:
                settings.update(keys)
            counts.settings.update(settings)
            for one, keys in zip(found, own, strict=True):
                key = one.toponym.key
                counts.contexts[key] += round(100 * sum(one.contexts) / len(one.contexts))
                counts.articles[key] += 1
                if towns := one.toponym.towns:
                    ends = [at + len(one.name) for at in one.offsets[:_MOST_CONTEXTS]]
                    named = {other for other in settings if settings[other] > (other in keys)}
                    named |= self._areas(contexts.qualifiers(document.text, ends))
                    counts.company.update((key, other) for other in named & towns)
        return counts

    def dateline(self, document: Document) -> list[str]:
        """The keys of the country and the state in which an article was filed."""
        if not (match := DATELINE_TOWN.match(document.dateline)):
            return []
        keys = self._areas([match[2]] if match[2] else [])
        if not keys and (not match[2] or contexts.is_a_month(match[2])):
            # A lesser namesake would have been qualified: "PARIS, Texas".
            keys = set(self._gazetteer.names.get(self._parser.key(match[1]), ())[:1])
        return [
            place.key
            for key in sorted(keys, key=lambda key: -self._statistics.shares.get(key, 0))[:1]
            for place in self._gazetteer.lineage(key)
            if place.level in _SETTINGS
        ]

    def _evident(self, name: str) -> list[str]:
        """The country and state of a name that needs no context."""
        place = self._gazetteer.likeliest(name) if self._gazetteer.famous(name) else None
        lineage = self._gazetteer.lineage(place) if place else ()
        return [one.key for one in lineage if one.level in _SETTINGS]

    def _setting(self, one: Occurrence) -> dict[str, float]:
        """The evidence that a name gives for where its article is set."""
        best = one.toponym.candidates[0]
        sure = best.lineage[-1].famous or max(one.contexts) > 0
        weight = math.sqrt(len(one.offsets)) * one.toponym.certainty * sure
        return {best.country: weight, best.area: weight, "": 0, "anywhere": weight}

    def _areas(self, names: Sequence[str]) -> set[str]:
        """The states and countries that these names stand for. A county stands for its parent."""
        gazetteer, found = self._gazetteer, set()
        for key in map(self._parser.key, names):
            keys = [gazetteer.abbreviations[key]] if key in gazetteer.abbreviations else []
            for place in map(gazetteer.place, (*keys, *gazetteer.names.get(key, ()))):
                if place.level in _SETTINGS:
                    found.add(place.key if place.famous else place.parent or "")
        return found


def _start(document: Document, name: str, offset: int) -> int:
    """An offset is a whole run of capitals', or 0 for the headline, whose case may differ."""
    if not offset:
        return max(document.title.lower().find(name.lower()), 0)
    return max(document.text.find(name, offset, offset + _LONGEST_RUN), offset)


def _ranked(
    toponym: Toponym,
    setting: Mapping[str, float],
    own: Mapping[str, float],
    stated: set[str],
    usual: NameStatistics,
) -> Iterator[tuple[Candidate, tuple[float, ...]]]:
    """The likeliest candidates, given the places that the article's other names suggest."""
    rows = []
    for one in toponym.candidates:
        country = setting.get(one.country, 0) - own.get(one.country, 0)
        area = setting.get(one.area, 0) - own.get(one.area, 0)
        weight = one.prior + country * one.share_of_country + area * one.share_of_area
        company = usual.company.get(one.setting, 0)
        weight += company * _COMPANY
        qualified = bool(stated) and any(place.key in stated for place in one.lineage)
        rows.append((qualified, weight, country, area, company, one))
    if len(rows) > 1:
        rows.sort(key=lambda row: row[:2], reverse=True)
    total, named = sum(row[1] for row in rows), setting["anywhere"] - own["anywhere"]
    for qualified, weight, country, area, company, one in rows[:_MOST_CANDIDATES]:
        mentions = map(math.log1p, (max(country, 0), max(area, 0), max(named - country, 0)))
        lack = math.log1p(usual.articles) * max(1 - 3 * company, 0) * (one.setting in toponym.towns)
        yield one, (*mentions, weight / total, qualified, bool(stated) > qualified, company, lack)


def place_statistics(world: Gazetteer, batches: Sequence[PlaceCounts]) -> PlaceStatistics:
    counts = PlaceCounts(Counter(), Counter(), Counter(), Counter())
    for batch in batches:
        counts.settings.update(batch.settings)
        counts.contexts.update(batch.contexts)
        counts.articles.update(batch.articles)
        counts.company.update(batch.company)
    settings = sorted(counts.settings.items())
    whole = sum(count for key, count in settings if world.place(key).level == "country") + 5
    names = {
        key: NameStatistics(articles, round(counts.contexts[key] / 100 / (articles + 1), 2), {})
        for key, articles in sorted(counts.articles.items())
        if articles > 1
    }
    for (key, setting), articles in sorted(counts.company.items()):
        if key in names:
            names[key].company[setting] = round(articles / (names[key].articles + 1), 2)
    shares = {key: round(count / whole, 4) for key, count in settings}
    return PlaceStatistics(shares, names, max(round(1 / whole, 4), _UNSEEN))
