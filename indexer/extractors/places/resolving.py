"""Which places an article's names refer to: Georgia the state, or Georgia the country."""

from collections import defaultdict
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache

from indexer.annotators.mentions import grammar
from indexer.annotators.mentions.parsing import Parser
from indexer.annotators.mentions.uses import Use
from indexer.document import Document
from indexer.extractors.places import surroundings
from indexer.extractors.places.namesakes import Candidate, Namesakes
from indexer.terms import Mention, Term
from indexer.text.cleaning import DATELINE_TOWN
from lexicon.places.gazetteer import Place

_TOWN, _LARGE_TOWN = 100_000, 150_000
_WATERS = ("Gulf", "Sea", "Ocean", "Bay", "Strait")  # The Gulf of Mexico is not in Mexico.
_PARTS = frozenset(
    "North South East West Northern Southern Eastern Western Central Greater County".split()
)
_IMPLIED = 0.65  # The share that an adjective has of a name's weight.
_PLAINLY = 3  # on the scale of prominence
_IN_PASSING = 0.4  # Places come in lists, and as the nationality of whoever is quoted.


@dataclass
class _Uses:
    """Of one place in one article."""

    words: list[str] = field(default_factory=list)
    named: list[int] = field(default_factory=list)  # the offsets of its names
    implied: list[int] = field(default_factory=list)  # of its adjectives, and names that hold it

    def weight(self, document: Document) -> float:
        return sum(
            share * document.prominence(offsets, _IN_PASSING)
            for share, offsets in ((1, self.named), (_IMPLIED, self.implied))
            if offsets
        )


class PlaceResolver:
    def __init__(
        self, parser: Parser, towns: Iterable[str], countries: Mapping[str, float]
    ) -> None:
        self._parser, self._gazetteer = parser, parser.gazetteer
        self._towns = frozenset(towns)
        self._candidate = cache(lambda key: Candidate(key, self._gazetteer, countries))
        self._candidates = lru_cache(1 << 16)(self._find_candidates)
        self._short_names = {
            short: (key, written_so)
            for table, written_so in (
                (self._gazetteer.abbreviations, surroundings.is_an_abbreviation),
                (self._gazetteer.definite, surroundings.is_definite),
            )
            for short, key in table.items()
        }

    def mentions(
        self, document: Document, uses: Mapping[str, Use], other_things: Container[str]
    ) -> list[Mention]:
        """`other_things` are keys of names that are no places, though they may hold one."""
        named: list[tuple[str, str, Use, Namesakes]] = []
        circle: dict[str, int] = defaultdict(int)
        for name, use in uses.items():
            key = self._parser.key(name)
            places = self._candidates(name, key in other_things or use.company)
            if key in self._short_names:
                short_for, written_so = self._short_names[key]
                if any(written_so(document.text, at) for at in use.offsets):
                    places = self._namesakes([short_for])
            if places and not use.titled:
                if len(places.all) > 1:
                    places = self._qualified(places, document.text, name, use)
                named.append((name, key, use, places))
                if places.evident and self._sets_the_scene(places.evident, name):
                    for place in places.evident.lineage:
                        circle[place.key] += len(use.offsets)

        found: dict[Place, _Uses] = defaultdict(_Uses)
        for name, key, use, places in named:
            chosen = self._choose(document, name, use, places, circle)
            adjective = key in self._gazetteer.adjectives
            if chosen and (offsets := surroundings.meant(document, name, use.offsets, adjective)):
                outright = key in self._gazetteer.names or key in self._short_names
                outright |= not adjective and name.partition(" ")[0] in _PARTS
                # Passing mentions of several of its towns can add up to a story about a country.
                for place in chosen.lineage:
                    if place is chosen.whole or place.level == "country":
                        found[place].words.append(name)
                        (found[place].named if outright else found[place].implied).extend(offsets)
        weights = {place: uses.weight(document) for place, uses in found.items()}
        # A dateline says where the story happened, unless the story is wholly about elsewhere.
        if filed_in := self._dateline_country(document.dateline, circle):
            country, name = filed_in
            elsewhere = country not in found and any(
                place.level == "country" and (weight >= _PLAINLY or 0 in found[place].named)
                for place, weight in weights.items()
            )
            weights[country] = weights.get(country, 0) + (not elsewhere)
            found[country].words.append(name)
        else:
            # Without one, the country that it names most is where it happened.
            countries = {place: w for place, w in weights.items() if place.level == "country"}
            most = max(countries.values(), default=0)
            weights |= {place: 2 * most for place, weight in countries.items() if weight == most}
        return [
            Mention(Term("place", place.key, place.label), tuple(found[place].words), weight)
            for place, weight in weights.items()
        ]

    def _namesakes(self, keys: Iterable[str]) -> Namesakes | None:
        candidates = [self._candidate(key) for key in keys]
        return Namesakes(candidates) if candidates else None

    def _sets_the_scene(self, one: Candidate, name: str) -> bool:
        """Whether a place is well enough known to help to settle the article's other names."""
        large = one.place.renown > _LARGE_TOWN and not self._parser.ordinary(name)
        return (one.place.famous or large) and (one.at_home or not one.is_a_district)

    def _qualified(self, places: Namesakes, text: str, name: str, use: Use) -> Namesakes:
        """Those that the next words pick out: "Naples, Fla.", "Washington state"."""
        gazetteer = self._gazetteer
        for key in map(self._parser.key, surroundings.qualifiers(text, name, use.offsets)):
            areas = {gazetteer.abbreviations.get(key), *gazetteer.names.get(key, ())}
            # GeoNames does not say which county a town is in.
            counties = map(gazetteer.place, gazetteer.names.get(key, ()))
            areas |= {one.parent for one in counties if one.level == "area" and not one.famous}
            if inside := [
                one
                for one in places.all
                if one.place.level == "city" and any(up.key in areas for up in one.lineage[:-1])
            ]:
                return Namesakes(inside)
        if places.states and surroundings.is_a_state(text, name, use.offsets):
            return Namesakes(places.states)
        return places

    def _dateline_country(
        self, dateline: str, circle: Mapping[str, int]
    ) -> tuple[Place, str] | None:
        gazetteer, town = self._gazetteer, DATELINE_TOWN.match(dateline)
        if not town:
            return None
        qualifier = self._parser.key(town[2] or "")
        if qualifier and qualifier.title() not in grammar.CALENDAR | grammar.DOUBTFUL_MONTHS:
            # "PARIS, Texas" and an unknown "Ont." both say that the famous one is not meant.
            state = gazetteer.abbreviations.get(qualifier)
            keys = [state] if state else gazetteer.names.get(qualifier, [])
        else:
            # A lesser namesake would have been qualified.
            keys = gazetteer.names.get(self._parser.key(town[1]), [])
            keys = [
                k for k in keys if gazetteer.place(k).renown * 5 > gazetteer.place(keys[0]).renown
            ]
        best = max(map(self._candidate, keys), key=lambda one: one.likelihood(circle), default=None)
        if best is None or not best.country:
            return None
        return gazetteer.place(best.country), town[1].strip().title()

    def _find_candidates(self, name: str, other_thing: bool) -> Namesakes | None:
        gazetteer, key = self._gazetteer, self._parser.key(name)
        if key in gazetteer.adjectives:
            return self._namesakes([gazetteer.adjectives[key]])
        if key in gazetteer.names and not other_thing:
            # ABA is an association, and no town in Nigeria; NYC is short for a longer name.
            acronym = name.isupper() and len(name) < 5
            keys = gazetteer.names[key]
            return self._namesakes(k for k in keys if not (acronym and k.startswith(f"{key} ")))
        part, _, whole = name.partition(" ")
        if part in _PARTS and self._parser.key(whole) in gazetteer.names and not other_thing:
            # "Greater Manchester", "Eastern Ukraine"
            return None if self._parser.common(whole) else self._find_candidates(whole, False)
        if self._parser.looks_personal(name):
            return None
        # "Bank of Japan" and "Russian Foreign Ministry" mention their countries.
        words = name.split()
        spans = [(words[:length], words[length:]) for length in (3, 2, 1)]
        spans += [(words[at + 1 :], words[:at]) for at, word in enumerate(words) if word == "of"]
        for inside, rest in spans:
            part = self._parser.key(" ".join(inside))
            if (
                rest
                and rest[0] not in _WATERS
                and gazetteer.famous(part)
                and all(map(self._parser.ordinary, rest))
            ):
                places = self._find_candidates(" ".join(inside), False)
                if places and (places.all[0].place.level == "country" or not other_thing):
                    return places
        return None

    def _choose(
        self, document: Document, name: str, use: Use, places: Namesakes, circle: Mapping[str, int]
    ) -> Candidate | None:
        known, usual = self._parser.key(name) in self._towns, places.usual[0]
        if not (places.famous or known):
            # "In Bath" is a place at home, but "in Split" may be anything.
            wordy = self._parser.ordinary(name) and not (
                usual.at_home and usual.place.renown > _TOWN
            )
            definite = usual.place.level == "area"
            if wordy or not surroundings.is_located(document.text, use.offsets, definite):
                return None
        if not (one := places.likeliest(circle)):
            return None
        city = one.place.level == "city"
        if city and surroundings.names_something_else(document, name, use.offsets):
            return None
        if one.at_home or one.country in circle:
            return one
        unrivalled = city and one.place.renown > _LARGE_TOWN and places.usual == [one]
        stands_alone = one.place.famous or one.well_known and (known or unrivalled)
        return one if stands_alone and not one.is_a_district else None
