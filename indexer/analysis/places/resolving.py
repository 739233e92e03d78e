"""Which places an article's names refer to: Georgia the state, or Georgia the country."""

import math
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from indexer.analysis.cleaning import DATELINE_TOWN
from indexer.analysis.names import grammar
from indexer.analysis.names.parsing import Parser
from indexer.analysis.names.uses import Use, located
from indexer.analysis.places import surroundings
from indexer.analysis.places.gazetteer import Place
from indexer.document import Document
from indexer.terms import Mention, Term

# A town is taken to be in a country that the article does not name if this much of the corpus is.
_HOME_SHARE = 0.15
_LARGE_TOWN = 150_000
_WATERS = ("Gulf", "Sea", "Ocean", "Bay", "Strait")  # The Gulf of Mexico is not in Mexico.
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
        self._towns, self._countries = frozenset(towns), countries
        self._candidates = lru_cache(1 << 16)(self._find_candidates)

    def mentions(
        self, document: Document, uses: Mapping[str, Use], other_things: Container[str]
    ) -> list[Mention]:
        """`other_things` are keys of names that are no places, though they may hold one."""
        named: list[tuple[str, Use, tuple[Place, ...]]] = []
        circle: Counter[str] = Counter()
        for name, use in uses.items():
            places = self._candidates(name, self._parser.key(name) in other_things or use.company)
            if state := self._gazetteer.abbreviations.get(self._parser.key(name)):
                follows_a_town = any(
                    surroundings.is_an_abbreviation(document.text, at) for at in use.offsets
                )
                places = (self._gazetteer.place(state),) if follows_a_town else places
            if len(places) > 1:
                places = self._qualified(places, document.text, name, use)
            if places and not use.titled:
                named.append((name, use, places))
                if _evident(places) and (places[0].famous or not self._parser.ordinary(name)):
                    for place in self._gazetteer.lineage(places[0].key):
                        circle[place.key] += len(use.offsets)

        found: dict[Place, _Uses] = defaultdict(_Uses)
        for name, use, places in named:
            key = self._parser.key(name)
            offsets = surroundings.meant(
                document, name, use.offsets, key in self._gazetteer.adjectives
            )
            if offsets and (chosen := self._choose(document, name, use, places, circle)):
                outright = key in self._gazetteer.names or key in self._gazetteer.abbreviations
                # Passing mentions of several of its towns can add up to a story about a country.
                for place in self._gazetteer.lineage(chosen.key):
                    if place is chosen or place.level == "country":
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

    def _qualified(
        self, places: tuple[Place, ...], text: str, name: str, use: Use
    ) -> tuple[Place, ...]:
        """Those that lie in the area named next: "Naples, Fla.", "London, Ontario"."""
        gazetteer = self._gazetteer
        for at in use.offsets:
            key = self._parser.key(surroundings.qualifier(text, at + len(name)))
            areas = {gazetteer.abbreviations.get(key), *gazetteer.names.get(key, ())}
            if inside := tuple(
                place for place in places if place.parent in areas and place.level == "city"
            ):
                return inside
        return places

    def _dateline_country(self, dateline: str, circle: Counter[str]) -> tuple[Place, str] | None:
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
        place = max(map(gazetteer.place, keys), key=lambda p: self._score(p, circle), default=None)
        country = place and gazetteer.country(place.key)
        return (gazetteer.place(country), town[1].strip().title()) if country else None

    def _find_candidates(self, name: str, other_thing: bool) -> tuple[Place, ...]:
        gazetteer, key = self._gazetteer, self._parser.key(name)
        if key in gazetteer.adjectives:
            return (gazetteer.place(gazetteer.adjectives[key]),)
        if key in gazetteer.names and not other_thing:
            return tuple(map(gazetteer.place, gazetteer.names[key]))
        if self._parser.looks_personal(name):
            return ()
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
                if places[0].level == "country" or not other_thing:
                    return places
        return ()

    def _choose(
        self,
        document: Document,
        name: str,
        use: Use,
        places: tuple[Place, ...],
        circle: Counter[str],
    ) -> Place | None:
        if len(places) == 1 and places[0].famous:
            return places[0]
        if not places[0].famous:
            known = self._parser.key(name) in self._towns
            if not known and (
                self._parser.ordinary(name)
                or not any(located(document.text, offset) for offset in use.offsets)
            ):
                return None
            # Geneva is in Illinois only if the article says so.
            least = places[0].renown / 5
            places = tuple(
                place
                for place in places
                if self._plausible(place, circle, known)
                and (place.renown >= least or place.parent in circle)
            )
        as_a_state = any(
            surroundings.is_a_state(document.text, at + len(name)) for at in use.offsets
        )
        return max(
            places,
            key=lambda place: (
                self._score(place, circle) + 2 * (as_a_state and place.level == "area")
            ),
            default=None,
        )

    def _plausible(self, place: Place, circle: Counter[str], known: bool) -> bool:
        country = self._gazetteer.country(place.key) or ""
        at_home = self._countries.get(country, 0) >= _HOME_SHARE
        return country in circle or at_home or known and place.renown > _LARGE_TOWN

    def _score(self, place: Place, circle: Counter[str]) -> float:
        """In powers of ten: renown, then what this corpus and this article say for the place."""
        country = self._gazetteer.country(place.key) or ""
        close = circle[place.key]
        if place.level == "country":
            around = sum(circle[other] for other in self._gazetteer.neighbours[place.key])
        else:
            around = circle[country]
            close += circle[place.parent or ""] * (place.parent != country)
        return (
            math.log10(place.renown + 1)
            + 0.5 * math.log10(0.01 + self._countries.get(country, 0))
            + 1.5 * bool(close)
            + math.log10(1 + 5 * around)
        )


def _evident(places: tuple[Place, ...]) -> bool:
    """Whether a name has one likely place, which can then help to settle the others."""
    if places[0].famous:
        return not any(place.famous for place in places[1:])
    return places[0].renown > _LARGE_TOWN and all(
        p.renown * 10 < places[0].renown for p in places[1:]
    )
