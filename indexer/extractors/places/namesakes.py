"""Which of the places that share a name an article means."""

import math
from collections.abc import Mapping, Sequence

from lexicon.places.gazetteer import Gazetteer, Place

# This much of a corpus makes a country its home, whose towns need no introduction.
_HOME_SHARE = 0.15
# An article's attention to a place that it names once, where a whole corpus's adds up to 1.
_ATTENTION = {"country": 0.5, "area": 1.5, "city": 1.5}
_NEIGHBOURLY = 0.05
_ANY_COUNTRY, _ANY_PERSON = 0.0003, 2.5e-11  # what even a corpus that never names them gives
_WELL_KNOWN = 350_000  # in fame: nearly that of Venice
# How many times as likely as another a place must be.
_TO_BE_EVIDENT, _TO_BE_ASSUMED, _TO_WIN = 20, 4, 1.5


class Candidate:
    """The attention that a corpus or an article gives an area is shared out by fame among the
    places in it. So Perth is in Australia, unless the article names somewhere in Scotland."""

    def __init__(self, key: str, gazetteer: Gazetteer, countries: Mapping[str, float]) -> None:
        self.lineage = gazetteer.lineage(key)
        self.place = place = self.lineage[-1]
        self.whole = next((one for one in self.lineage if one.level == "city"), place)
        self.country = gazetteer.country(key) or ""
        self.well_known = place.fame > _WELL_KNOWN
        self.at_home = countries.get(self.country, 0) >= _HOME_SHARE

        def part(whole: Place) -> float:
            size = gazetteer.sizes.get(whole.key, whole.fame)
            return 1 if whole is place else min(1, place.fame / size)

        self._shares = dict.fromkeys(gazetteer.neighbours.get(key, ()), _NEIGHBOURLY)
        self.prior = _ANY_COUNTRY
        for whole in self.lineage:
            self._shares[whole.key] = _ATTENTION.get(whole.level, 0) * part(whole)
            if whole.level == "country":
                attention = countries.get(whole.key, 0) + _ANY_COUNTRY + _ANY_PERSON * whole.renown
                self.prior = attention * part(whole)

    @property
    def is_a_district(self) -> bool:
        return self.whole is not self.place

    def likelihood(self, circle: Mapping[str, int]) -> float:
        """`circle` counts the article's mentions of each place and of the places in it."""
        return self.prior + sum(
            share * math.sqrt(circle[key]) for key, share in self._shares.items() if key in circle
        )


class Namesakes:
    def __init__(self, candidates: Sequence[Candidate]) -> None:
        """The most renowned comes first."""
        self.all, self.famous = candidates, candidates[0].place.famous
        self.states = [c for c in candidates if c.place.level == "area" and c.place.famous]
        best, *others = sorted(candidates, key=lambda one: -one.prior)
        self.evident = None if others and others[0].prior * _TO_BE_EVIDENT > best.prior else best
        self.usual = [best]
        # Geneva is in Illinois only if the article names Illinois.
        self._unusual: list[tuple[str | None, Candidate]] = []
        for one in others:
            if one.place.level != "city" or one.prior * _TO_BE_ASSUMED > best.prior:
                self.usual.append(one)
            else:
                self._unusual.append((one.whole.parent if one.at_home else one.country, one))

    def likeliest(self, circle: Mapping[str, int]) -> Candidate | None:
        """None if a namesake in another country is nearly as likely."""
        rivals = self.usual + [one for setting, one in self._unusual if setting in circle]
        if len(rivals) == 1:
            return rivals[0]
        odds = {one: one.likelihood(circle) for one in rivals}
        best = max(odds, key=odds.__getitem__)
        close = (one for one in rivals if odds[one] * _TO_WIN > odds[best])
        return best if all(one.country == best.country for one in close) else None
