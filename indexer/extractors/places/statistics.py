"""Where a corpus is set, and the company that each place name keeps in it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from indexer.sampling import summed
from lexicon.places.gazetteer import Gazetteer

_UNSEEN = 0.001


class NameStatistics(NamedTuple):
    articles: int
    context: float  # the mean weight
    # The share of its articles that name each of its candidates' states or countries. In a Texan
    # paper, Paris goes with Texas and not with France.
    company: dict[str, float]


@dataclass
class PlaceStatistics:
    shares: dict[str, float] = field(default_factory=dict)  # of the news, by country and state
    names: dict[str, NameStatistics] = field(default_factory=dict)  # by key
    unseen: float = _UNSEEN  # the share that a country may yet have, though never named


class PlaceCounts(NamedTuple):
    """Of a batch of articles."""

    settings: Counter[str]  # articles, by country and state
    articles: Counter[str]  # by name
    contexts: Counter[str]  # by name: the sum over articles, in hundredths
    company: Counter[tuple[str, str]]  # articles, by name and setting


def place_statistics(world: Gazetteer, batches: Sequence[PlaceCounts]) -> PlaceStatistics:
    fields = range(len(PlaceCounts._fields))
    counts = PlaceCounts._make(summed(batch[at] for batch in batches) for at in fields)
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
