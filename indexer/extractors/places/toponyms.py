"""The places that a name may mean, and what can be said of each before the article is read."""

import math
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from indexer.annotators.mentions.parsing import Parser
from indexer.extractors.places.statistics import NameStatistics, PlaceStatistics
from lexicon.places.gazetteer import Place

_PARTS = frozenset(
    "North South East West Northern Southern Eastern Western Central Greater County Co".split()
)
_WATERS = ("Gulf", "Sea", "Ocean", "Bay", "Strait")  # The Gulf of Mexico is not in Mexico.
_FEDERATIONS = ("australia", "canada", "united states")  # whose states the gazetteer has
SETTINGS = ("country", "area")

FEATURES = (
    *("region", "country", "area", "district", "fame", "renown", "famous", "prior"),
    *("country's share of the corpus", "share of the namesakes' prior", "namesakes"),
    *("adjective", "inside a name", "everyday word", "given name", "acronym", "several words"),
    *("company in the corpus", "lack of company", "of its country", "of its area"),
)


class Candidate(NamedTuple):
    key: str
    lineage: tuple[Place, ...]  # A district's ends at its city.
    country: str
    area: str  # the state or province that holds it, if the gazetteer has one
    setting: str  # what would be named with it: its state in a federation, or else its country


class Toponym(NamedTuple):
    key: str
    candidates: list[Candidate]
    inside: bool  # It is a longer name that holds a place's.
    adjective: bool
    towns: frozenset[str]  # the settings of the candidates that are towns
    evident: list[str]  # its country and state, if it needs no context


class Toponyms:
    def __init__(self, parser: Parser) -> None:
        self._parser, self._gazetteer = parser, parser.gazetteer
        self.get, self._candidate = lru_cache(1 << 18)(self._find), cache(self._new_candidate)

    def areas(self, name: str) -> set[str]:
        """The states and countries that a name stands for. A county stands for its parent."""
        gazetteer, key = self._gazetteer, self._parser.key(name)
        keys = filter(None, (gazetteer.abbreviations.get(key), *gazetteer.names.get(key, ())))
        places = (place for place in map(gazetteer.place, keys) if place.level in SETTINGS)
        return {place.key if place.famous else place.parent or "" for place in places}

    def features(self, name: str, toponym: Toponym, corpus: PlaceStatistics) -> list[list[float]]:
        """The `FEATURES` of each candidate. A country's or state's news is shared out by fame."""
        parser, usual = self._parser, corpus.names.get(toponym.key, NameStatistics(1, 0, {}))
        wording = (
            *(toponym.adjective, toponym.inside, parser.ordinary(name), name in parser.given_names),
            *(name.isupper() and not self._gazetteer.famous(toponym.key), " " in name),
        )
        rows = []
        for key, lineage, country, area, setting in toponym.candidates:
            place, company = self._gazetteer.place(key), usual.company.get(setting, 0)
            of_country, of_area = (self._share(place, whole) for whole in (country, area))
            at_home = corpus.shares.get(country, 0) + corpus.unseen
            prior = at_home * of_country + corpus.shares.get(area, 0) * of_area
            lack = math.log1p(usual.articles) * max(1 - 3 * company, 0) * (setting in toponym.towns)
            if place.famous:  # It needs no company, unless a namesake has some.
                lack *= max(usual.company.values(), default=0) - company
            rows.append(
                [
                    *(place.level == level for level in ("region", "country", "area")),
                    *(place != lineage[-1], math.log(place.fame), math.log(place.renown + 1)),
                    *(place.famous, math.log(prior), math.log(at_home), prior),
                    *(math.log(len(toponym.candidates)), *wording),
                    *(company, lack, of_country, of_area),
                ]
            )
        at = FEATURES.index("share of the namesakes' prior")
        total = sum(row[at] for row in rows)
        return [[*row[:at], row[at] / total, *row[at + 1 :]] for row in rows]

    def _find(self, name: str) -> Toponym | None:
        named = self._named(name)
        if not (keys := named or self._inside(name)):
            return None
        key, gazetteer = self._parser.key(name), self._gazetteer
        candidates = [*map(self._candidate, keys)]
        towns = frozenset(one.setting for one in candidates if one.lineage[-1].level == "city")
        lineage = candidates[0].lineage if gazetteer.famous(key) else ()
        evident = [one.key for one in lineage if one.level in SETTINGS]
        return Toponym(key, candidates, not named, key in gazetteer.adjectives, towns, evident)

    def _named(self, name: str) -> Sequence[str]:
        key, gazetteer = self._parser.key(name), self._gazetteer
        if single := gazetteer.adjectives.get(key) or gazetteer.definite.get(key):
            return [single]
        part, _, whole = name.partition(" ")
        if part in _PARTS and key not in gazetteer.names and not self._parser.common(whole):
            key = self._parser.key(whole)  # Greater Manchester, Eastern Ukraine
        return gazetteer.names.get(key, ())

    def _inside(self, name: str) -> Sequence[str]:
        """The place that "Bank of Japan" or "Russian Foreign Ministry" mentions."""
        words, parser = name.split(), self._parser
        spans = [(words[:n], words[n:]) for n in (3, 2, 1)] if parser.ordinary(words[-1]) else []
        spans += [(words[at + 1 :], words[:at]) for at, word in enumerate(words) if word == "of"]
        for inside, rest in spans:
            plain = rest and rest[0] not in _WATERS and all(map(parser.ordinary, rest))
            if plain and self._gazetteer.famous(parser.key(" ".join(inside))):
                return () if parser.looks_personal(name) else self._named(" ".join(inside))
        return ()

    def _new_candidate(self, key: str) -> Candidate:
        lineage = self._gazetteer.lineage(key)
        country, area = (next((p.key for p in lineage if p.level == one), "") for one in SETTINGS)
        city = next((at for at, one in enumerate(lineage) if one.level == "city"), len(lineage))
        setting = area if area and country in _FEDERATIONS else country
        return Candidate(key, lineage[: city + 1], country, area, setting)

    def _share(self, place: Place, whole: str) -> float:
        if whole in ("", place.key):
            return 1
        size = self._gazetteer.sizes.get(whole) or self._gazetteer.place(whole).fame
        return min(1, place.fame / size)


toponyms_for = lru_cache(1)(Toponyms)
