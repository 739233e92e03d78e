"""The places that a name may mean, and how likely each is before the article is read."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from indexer.annotators.mentions.parsing import Parser
from lexicon.places.gazetteer import Place

_PARTS = frozenset(
    "North South East West Northern Southern Eastern Western Central Greater County Co".split()
)
_WATERS = ("Gulf", "Sea", "Ocean", "Bay", "Strait")  # The Gulf of Mexico is not in Mexico.
_FEDERATIONS = ("australia", "canada", "united states")  # whose states the gazetteer has


class Candidate(NamedTuple):
    key: str
    lineage: tuple[Place, ...]  # A district's ends at its city.
    country: str
    area: str  # the state or province that holds it, if the gazetteer has one
    setting: str  # what would be named with it: its state in a federation, or else its country
    share_of_country: float  # by fame
    share_of_area: float
    prior: float
    features: tuple[float, ...]  # as named in `CANDIDATE_FEATURES`


class Toponym(NamedTuple):
    key: str
    candidates: list[Candidate]  # the likeliest first
    outright: bool  # It is neither an adjective, nor a longer name that holds a place's.
    certainty: float  # the first candidate's share of the prior
    towns: frozenset[str]  # the settings of the candidates that are towns


CANDIDATE_FEATURES = (
    *("region", "country", "area", "district", "fame", "renown", "famous", "prior"),
    *("country's share of the corpus", "share of the namesakes' prior", "namesakes"),
    *("adjective", "inside a name", "everyday word", "given name", "acronym", "several words"),
)


class Toponyms:
    def __init__(self, parser: Parser, shares: Mapping[str, float], unseen: float) -> None:
        """`shares` says how much of the corpus is set in each country and state."""
        self._unseen = unseen
        self._parser, self._gazetteer, self._shares = parser, parser.gazetteer, shares
        self.get = lru_cache(1 << 16)(self._find)

    def _find(self, name: str) -> Toponym | None:
        key, gazetteer = self._parser.key(name), self._gazetteer
        keys, inside = self._named(name), False
        if not keys and not self._parser.looks_personal(name):
            keys, inside = self._inside(name), True
        if not keys:
            return None
        adjective, places = (
            key in gazetteer.adjectives,
            sorted(map(self._candidate, keys), key=_rank),
        )
        total = sum(one.prior for one in places)
        wording = (
            *(adjective, inside, self._parser.ordinary(name), name in self._parser.given_names),
            *(name.isupper() and not gazetteer.famous(key), " " in name),
        )
        candidates = [
            one._replace(features=(*one.features, one.prior / total, math.log(len(keys)), *wording))
            for one in places
        ]
        towns = frozenset(one.setting for one in places if one.lineage[-1].level == "city")
        return Toponym(key, candidates, not (adjective or inside), places[0].prior / total, towns)

    def _named(self, name: str) -> Sequence[str]:
        key, gazetteer = self._parser.key(name), self._gazetteer
        if single := gazetteer.adjectives.get(key) or gazetteer.definite.get(key):
            return [single]
        part, _, whole = name.partition(" ")
        if key not in gazetteer.names and part in _PARTS and not self._parser.common(whole):
            key = self._parser.key(whole)  # Greater Manchester, Eastern Ukraine
        return gazetteer.names.get(key, ())

    def _inside(self, name: str) -> Sequence[str]:
        """The place that "Bank of Japan" or "Russian Foreign Ministry" mentions."""
        words = name.split()
        spans = [(words[:length], words[length:]) for length in (3, 2, 1)]
        spans += [(words[at + 1 :], words[:at]) for at, word in enumerate(words) if word == "of"]
        for inside, rest in spans:
            famous = self._gazetteer.famous(self._parser.key(" ".join(inside)))
            if famous and rest and rest[0] not in _WATERS and all(map(self._parser.ordinary, rest)):
                return self._named(" ".join(inside))
        return ()

    def _candidate(self, key: str) -> Candidate:
        """The news of a country or a state is shared out by fame among the places in it."""
        lineage = self._gazetteer.lineage(key)
        place, country = lineage[-1], self._gazetteer.country(key) or ""
        area = next((one.key for one in lineage if one.level == "area"), "")
        city = next((at for at, one in enumerate(lineage) if one.level == "city"), len(lineage))
        of_country, of_area = (self._share(place, whole) for whole in (country, area))
        at_home = self._shares.get(country, 0) + self._unseen
        prior = at_home * of_country + self._shares.get(area, 0) * of_area
        features = (
            *(place.level == level for level in ("region", "country", "area")),
            *(city < len(lineage) - 1, math.log(place.fame), math.log(place.renown + 1)),
            *(place.famous, math.log(prior), math.log(at_home)),
        )
        setting = area if area and country in _FEDERATIONS else country
        return Candidate(
            key, lineage[: city + 1], country, area, setting, of_country, of_area, prior, features
        )

    def _share(self, place: Place, whole: str) -> float:
        if whole in ("", place.key):
            return 1
        size = self._gazetteer.sizes.get(whole) or self._gazetteer.place(whole).fame
        return min(1, place.fame / size)


def _rank(candidate: Candidate) -> tuple[float, str]:
    return -candidate.prior, candidate.key
