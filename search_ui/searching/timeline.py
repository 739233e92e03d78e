"""Counts by day or month, gathered into periods that suit their span."""

from collections import Counter
from collections.abc import Callable, Sequence
from datetime import date, timedelta
from typing import Any, NamedTuple

from search_ui.searching.state import Search

STRAY_SHARE = 0.02  # so few dates at either end do not get to squash the rest
INTERVALS = ("day", "week", "month", "year")
LONG_AXIS = 60  # periods of a chosen interval, past which strays may be gathered
_DAY_MS = 86_400_000
_EPOCH = date(1970, 1, 1).toordinal()
_LAST_DAY = date.max.toordinal()

Tally = Sequence[tuple[int, int]]  # (day's ordinal, articles), in order


class Period(NamedTuple):
    start: date
    end: date
    label: str
    articles: int
    stray: bool = False  # gathers the outliers at one end, however long that takes


class Unit(NamedTuple):
    number: Callable[[int], int]  # of the period that a day is in
    first_day: Callable[[int], int]  # of the period with a number
    label: Callable[[date], str]


def day_label(day: date) -> str:
    return f"{day.day} {day:%b} {day.year}"


def span_label(search: Search) -> str:
    start, end = (day_label(day) if day else "" for day in (search.start, search.end))
    if start and end:
        return start if start == end else f"{start} to {end}"
    return f"From {start}" if start else f"Until {end}" if end else "Undated"


def _months(length: int, label: Callable[[date], str]) -> Unit:
    def number(ordinal: int) -> int:
        day = date.fromordinal(ordinal)
        return (day.year * 12 + day.month - 1) // length

    def first_day(number: int) -> int:
        year, month = divmod(max(number * length, 12), 12)
        return date(year, month + 1, 1).toordinal() if year <= date.max.year else _LAST_DAY + 1

    return Unit(number, first_day, label)


_UNITS = {
    "day": Unit(lambda day: day, lambda number: number, day_label),
    "week": Unit(lambda d: (d - 1) // 7, lambda n: n * 7 + 1, lambda d: f"Week of {day_label(d)}"),
    "month": _months(1, lambda day: f"{day:%b} {day.year}"),
    "year": _months(12, lambda day: str(day.year)),
    "decade": _months(120, lambda day: f"{day.year // 10}0s"),
    "millennium": _months(12_000, lambda day: f"From {day.year}"),
}


def aggregation(interval: str) -> dict[str, Any]:
    # Empty buckets are filled in here, where one wild date cannot ask for millions of them.
    return {"date_histogram": {"field": "day", "calendar_interval": interval, "min_doc_count": 1}}


def tally(answer: dict[str, Any]) -> Tally:
    return [(_EPOCH + b["key"] // _DAY_MS, b["doc_count"]) for b in answer["buckets"]]


def day_range(period: Period) -> dict[str, Any]:
    """A period as a range aggregation takes it."""
    start, stop = period.start.toordinal(), period.end.toordinal() + 1
    return {"from": (start - _EPOCH) * _DAY_MS, "to": (stop - _EPOCH) * _DAY_MS}


def interval_for(corpus_months: Tally, search: Search) -> str:
    """Days, unless the engine could have more than a year's worth of them to list."""
    first = search.start.replace(day=1).toordinal() if search.start else 0
    last = search.end.toordinal() if search.end else _LAST_DAY
    return "day" if sum(first <= month <= last for month, _ in corpus_months) <= 12 else "month"


def periods(counts: Tally, interval: str, search: Search, most: int) -> list[Period]:
    """About `most` periods at most, without gaps, and within the search's own dates."""
    if not counts:
        return []
    coarser = list(_UNITS.values())[list(_UNITS).index(interval) :]
    unit, first, last = next(
        (unit, first, last)
        for unit in coarser
        for first, last in _spans(counts, unit)
        if last - first < most
    )
    return _gather(counts, unit, first, last, search)


def by_unit(counts: Tally, interval: str, search: Search, most: int) -> list[Period]:
    """Periods of exactly this interval. Any before the latest `most` are gathered into one."""
    if not counts:
        return []
    unit = _UNITS[interval]
    (first, last), (start, end) = _spans(counts, unit)
    if last - first >= min(most, max(LONG_AXIS, 20 * (end - start))):
        first, last = max(start, end - most + 1), end
    return _gather(counts, unit, first, last, search)


def _spans(counts: Tally, unit: Unit) -> list[tuple[int, int]]:
    """The numbers of the first and last period: with the strays, and without."""
    allowance = STRAY_SHARE * sum(articles for _, articles in counts)
    trimmed = _past_strays(counts, allowance), _past_strays(counts[::-1], allowance)
    return [(unit.number(a), unit.number(b)) for a, b in ((counts[0][0], counts[-1][0]), trimmed)]


def _gather(counts: Tally, unit: Unit, first: int, last: int, search: Search) -> list[Period]:
    totals: Counter[int] = Counter()
    for day, articles in counts:
        totals[min(max(unit.number(day), first - 1), last + 1)] += articles

    floor = search.start.toordinal() if search.start else 1
    ceiling = search.end.toordinal() if search.end else _LAST_DAY

    def days(start: int, stop: int) -> tuple[date, date]:
        return date.fromordinal(max(start, floor)), date.fromordinal(min(stop - 1, ceiling))

    found = []
    if totals[first - 1]:
        span = days(counts[0][0], unit.first_day(first))
        found.append(
            Period(
                *span, f"Before {day_label(span[1] + timedelta(1))}", totals[first - 1], stray=True
            )
        )
    for number in range(first, last + 1):
        span = days(unit.first_day(number), unit.first_day(number + 1))
        found.append(Period(*span, unit.label(span[0]), totals[number]))
    if totals[last + 1]:
        span = days(unit.first_day(last + 1), unit.first_day(unit.number(counts[-1][0]) + 1))
        found.append(Period(*span, f"From {day_label(span[0])}", totals[last + 1], stray=True))
    return found


def _past_strays(counts: Tally, allowance: float) -> int:
    for day, articles in counts:
        allowance -= articles
        if allowance < 0:
            return day
    return counts[-1][0]
