"""The evidence that an article is about a place, and does not only mention it."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from indexer.document import Document
from indexer.extractors.places.resolution import Reading
from lexicon.places.gazetteer import Place

FEATURES = (
    *("region", "country", "city", "names", "mentions", "own mentions", "names of its parts"),
    *("headline", "named in the headline", "first mention", "first name", "best context"),
    *("share of the mentions", "share of its level's best", "first of its level", "countries"),
    *("its country's share", "its country in the headline", "another country in the headline"),
    *("dateline", "dateline elsewhere", "share of the corpus", "length", "has a headline"),
)


@dataclass
class PlaceUses:
    """One article's mentions of a place and of the places in it."""

    country: str
    words: list[str] = field(default_factory=list)
    named: list[int] = field(default_factory=list)  # the offsets of outright names
    offsets: list[int] = field(default_factory=list)  # and of adjectives too
    own: int = 0
    context: float = -3
    doubt: float = 1  # the probability that none of these names means it


def place_uses(readings: Sequence[tuple[Reading, float]]) -> dict[Place, PlaceUses]:
    """A town's mentions count for its state and its country, but not for their region."""
    found: dict[Place, PlaceUses] = {}
    for ((name, toponym, _, offsets, contexts), candidate, _), probability in readings:
        for place in candidate.lineage:
            own = place is candidate.lineage[-1]
            if own or place.level != "region":
                uses = found.get(place) or found.setdefault(place, PlaceUses(candidate.country))
                uses.words.append(name)
                uses.offsets += offsets
                uses.named += offsets * toponym.outright
                uses.own += own * len(offsets)
                uses.context = max(uses.context, *contexts)
                uses.doubt *= 1 - probability
    return found


def place_features(
    document: Document,
    found: Mapping[Place, PlaceUses],
    dateline: Sequence[str],
    shares: Mapping[str, float],
) -> Iterator[tuple[float, ...]]:
    """The `FEATURES` of each place."""
    length, body = len(document.text), document.body_start
    firsts = {place.key: min(uses.offsets, default=length) for place, uses in found.items()}
    countries = {p.key: len(uses.offsets) for p, uses in found.items() if p.level == "country"}
    headlined = {key for key in countries if firsts[key] < body}
    total = sum(uses.own for uses in found.values()) + 1
    most, earliest = defaultdict[str, int](lambda: 1), defaultdict[str, int](lambda: length)
    for place, uses in found.items():
        most[place.level] = max(most[place.level], len(uses.offsets))
        earliest[place.level] = min(earliest[place.level], firsts[place.key])
    for place, uses in found.items():
        count, first, first_name = (
            len(uses.offsets),
            firsts[place.key],
            min(uses.named, default=length),
        )
        yield (
            *(place.level == "region", place.level == "country", place.level == "city"),
            *map(math.log1p, (len(uses.named), count, uses.own, len(uses.words))),
            *(first < body, first_name < body, math.log(first + 100), math.log(first_name + 100)),
            *(uses.context, count / total, count / most[place.level]),
            *(first == earliest[place.level], math.log1p(len(countries))),
            *(countries.get(uses.country, 0) / total, uses.country in headlined),
            *(bool(headlined - {uses.country}), place.key in dateline),
            bool(dateline) and uses.country not in dateline,
            *(math.sqrt(shares.get(place.key, 0)), math.log(length), body > 2),
        )
