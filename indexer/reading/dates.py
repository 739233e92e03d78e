"""Dates as people and programs write them. A part that is missing is never filled in."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from functools import cached_property, lru_cache
from typing import Any

_ISO = re.compile(r"\d{4}-?\d\d-?\d\d(?!\d)")
_YEAR_FIRST = re.compile(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?!\d)(.*)")
_YEAR_LAST = re.compile(
    r"(?:[^\W\d]+,? )?(\d\d?)(?:[-/]|\. ?)(\d\d?)(?:[-/]|\. ?)(\d{4}|\d\d)(?!\d)(.*)"
)
_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_CLOCK = re.compile(r"\d:\d\d|\d ?[ap]\.?m\b", re.IGNORECASE)
_SPREADSHEET_EPOCH = datetime(1899, 12, 30)
_LANGUAGES = ["de", "fr", "es", "pt", "it", "nl", "sv", "da", "nb", "pl"]
_ZONE_HOURS = {
    **{"UTC": 0, "GMT": 0, "UT": 0, "Z": 0, "WET": 0, "WEST": 1, "BST": 1, "CET": 1, "CEST": 2},
    **{"EET": 2, "EEST": 3, "MSK": 3, "HKT": 8, "SGT": 8, "JST": 9, "KST": 9, "AWST": 8},
    **{"AEST": 10, "AEDT": 11, "NZST": 12, "NZDT": 13, "EST": -5, "EDT": -4, "CST": -6},
    **{"CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7},
}


class AmbiguousDates(Exception):
    """The order of day and month cannot be settled. The message is the cause."""


class DateColumn:
    """Reads the dates of one file, all with the same order of day and month."""

    def __init__(
        self, day_first: bool | None, column: Callable[[], Iterable[tuple[str, str]]]
    ) -> None:
        """`column` gives every date with its place. It is called only if the order matters."""
        self._chosen = day_first
        self._column = column

    def parse(self, value: str) -> str | None:
        """ISO 8601, or `None` if this is not a whole date."""
        found = parse(value, self._day_first if _YEAR_LAST.match(value.strip()) else None)
        return found.isoformat() if found else None

    @cached_property
    def _day_first(self) -> bool:
        if self._chosen is not None:
            return self._chosen
        proof: dict[bool, str] = {}
        doubt = None
        for where, value in self._column():
            if not _YEAR_LAST.match(value.strip()):
                continue
            as_day_first, as_month_first = parse(value, True), parse(value, False)
            if bool(as_day_first) != bool(as_month_first):
                proof.setdefault(bool(as_day_first), f"{value.strip()} ({where})")
            elif as_day_first != as_month_first:
                doubt = doubt or f"{value.strip()} ({where})"
        if len(proof) == 2:
            cause = f"the date {proof[True]} has its day first, but {proof[False]} its month"
        elif doubt and not proof:
            cause = f"no date shows whether {doubt} has its day or its month first"
        else:
            return True in proof
        raise AmbiguousDates(f"{cause}. Choose with --day-first or --month-first")


def instant(value: str | None) -> datetime | None:
    """The moment that a timestamp names, in UTC. A day begins at midnight."""
    found = parse(value) if value else None
    if isinstance(found, datetime):
        return found.astimezone(UTC)
    return datetime(found.year, found.month, found.day, tzinfo=UTC) if found else None


def latest_instant(value: str | None) -> datetime | None:
    """As `instant`, but with no known zone it is when that time has come in every zone."""
    moment = instant(value)
    if not (value and moment):
        return None
    written = _read(" ".join(value.split()), None)
    if isinstance(written, datetime) and written.tzinfo:
        return moment
    lost_its_time = not isinstance(written, datetime) and bool(_CLOCK.search(value))
    return moment + timedelta(days=lost_its_time, hours=12)


def parse(value: str, day_first: bool | None = None) -> date | None:
    """A day, or a time with its offset. A time that names no zone is taken as UTC."""
    if len(value) > 100:
        return None
    return _parse(" ".join(value.split()), day_first)


@lru_cache(maxsize=4096)
def _parse(value: str, day_first: bool | None) -> date | None:
    try:
        found = _read(value, day_first)
    except (ValueError, OverflowError):
        return None
    # Years such as 0001 and 9999 are how databases say "none".
    if found is None or not 1500 <= found.year <= 2999:
        return None
    if not isinstance(found, datetime):
        return found
    offset = found.utcoffset()
    if offset is None:
        return found.replace(microsecond=0, tzinfo=UTC)
    if abs(offset) > timedelta(hours=18) or offset.seconds % 60:
        return found.date()  # the engine would refuse such an offset
    return found.replace(microsecond=0)


def _read(value: str, day_first: bool | None) -> date | None:
    if _ISO.match(value):
        with suppress(ValueError):
            return date.fromisoformat(value) if len(value) <= 10 else datetime.fromisoformat(value)
    if _NUMBER.fullmatch(value):
        return _from_number(value)
    if match := _YEAR_FIRST.fullmatch(value):
        return _with_time(date(int(match[1]), int(match[2]), int(match[3])), match[4])
    if match := _YEAR_LAST.fullmatch(value):
        first, second, year = int(match[1]), int(match[2]), int(match[3])
        if day_first is None and first != second and max(first, second) <= 12:
            return None
        day, month = (first, second) if day_first or first > 12 else (second, first)
        if day_first is False and first > 12:
            return None
        return _with_time(
            date(_full_year(year) if len(match[3]) == 2 else year, month, day), match[4]
        )
    if not re.search(r"[^\W\d]{3}", value):
        return None
    try:
        return _in_english(value)
    except ValueError:
        return _in_another_language(value)


def _full_year(year: int) -> int:
    """News is from the past."""
    return year + (2000 if year + 2000 <= date.today().year + 1 else 1900)


def _from_number(value: str) -> date | None:
    digits = len(value.partition(".")[0])
    number = float(value)
    if digits == 5 and number < 73_000:  # a spreadsheet's count of days, up to 2099
        found = _SPREADSHEET_EPOCH + timedelta(seconds=round(number * 86_400))
        return found.date() if number.is_integer() else found
    if digits in (12, 14) and value.startswith(("19", "20")):
        return datetime.fromisoformat(f"{value[:8]}T{value[8:]}")
    if digits in (9, 10, 12, 13):
        return datetime.fromtimestamp(number / 1000 if digits > 10 else number, UTC)
    return None


def _with_time(day: date, rest: str) -> date:
    if not _CLOCK.search(rest):
        return day
    try:
        return _in_english(f"{day:%d %B %Y} {rest.lstrip('T,')}") or day
    except ValueError:
        return day


def _in_english(value: str) -> date | None:
    from dateutil.parser import parse as parse_words

    unknown_zones = []

    def zone(name: str | None, offset: int | None) -> Any:
        if offset is None and name in _ZONE_HOURS:
            return _ZONE_HOURS[name] * 3600
        if offset is None and name:
            unknown_zones.append(name)
        return offset

    # dateutil reads GMT+2 as POSIX does, two hours west. It knows no "Sept." or "(Zone Name)".
    value = re.sub(r"(?:GMT|UTC) ?(?=[+-]\d)| \([^()]*\)$|(?<=Sep)t\b", "", value)
    found, again = (
        parse_words(value, default=default, tzinfos=zone)
        for default in (datetime(2000, 1, 1), datetime(2004, 3, 15))
    )
    if found != again:
        return None
    if str(found.year) not in value:
        found = found.replace(year=_full_year(found.year % 100))
    return found if _CLOCK.search(value) and not unknown_zones else found.date()


def _in_another_language(value: str) -> date | None:
    if not re.search(r"\b\d{4}\b", value) or _YEAR_FIRST.search(value) or _YEAR_LAST.search(value):
        return None
    import dateparser

    found: datetime | None = dateparser.parse(
        re.sub(r"^[^\W\d]+\.?, (?=\d)", "", value),  # a weekday such as "mar" is also a month
        languages=_LANGUAGES,
        settings={"STRICT_PARSING": True, "PARSERS": ["absolute-time"]},
    )
    return found.date() if found and not _CLOCK.search(value) else found
