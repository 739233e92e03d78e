"""A search, as the arguments of a URL spell it."""

import calendar
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import quote_plus

from es_mappings.errors import FacetwireError

MAX_QUERY_LENGTH = 1000
MAX_SELECTIONS = 50
MAX_PAGE_SIZE = 100
PAGE_SIZE = 10
WINDOW = 10_000  # the engine pages no deeper
SORTS = ("relevance", "newest", "oldest")

Arguments = Mapping[str, Sequence[str]]

_PERIOD = re.compile(r"(\d{4})(?:-(\d\d?)(?:-(\d\d?))?)?", re.ASCII)
_CONTROLS = re.compile(r"[\x00-\x1f\x7f]")


class SearchError(FacetwireError):
    """The search cannot be run as it was given."""


class Search(NamedTuple):
    q: str = ""
    selected: tuple[str, ...] = ()
    excluded: tuple[str, ...] = ()
    any_of: tuple[str, ...] = ()  # facets whose selections are alternatives
    start: date | None = None
    end: date | None = None
    undated: bool = False
    sort: str = ""
    page: int = 1
    size: int = PAGE_SIZE
    corpus: str = ""  # empty for the site's default
    match: str = ""  # "all" requires every word

    @classmethod
    def parse(cls, arguments: Arguments, *, swap_dates: bool = False) -> "Search":
        """Dates that are the wrong way round are refused, unless `swap_dates`."""
        q = unicodedata.normalize("NFC", single(arguments, "q"))
        if len(q) > MAX_QUERY_LENGTH:
            raise SearchError(f"The search is too long: use up to {MAX_QUERY_LENGTH:,} characters.")
        sort = single(arguments, "sort")
        if sort and sort not in SORTS:
            raise SearchError(f"Results can be sorted by {', '.join(SORTS)}; not by {sort[:40]!r}.")
        match = single(arguments, "match")
        if match not in ("", "all"):
            raise SearchError(f"'match' can be 'all' or left out; not {match[:40]!r}.")
        start, end = _period(arguments, "from")[0], _period(arguments, "to")[1]
        if start and end and start > end:
            if not swap_dates:
                raise SearchError(f"The dates are the wrong way round: {start} is after {end}.")
            start, end = _period(arguments, "to")[0], _period(arguments, "from")[1]
        size = whole_number(arguments, "size", PAGE_SIZE)
        if size > MAX_PAGE_SIZE:
            raise SearchError(f"A page holds up to {MAX_PAGE_SIZE} results. An export holds all.")
        page = whole_number(arguments, "page", 1)
        if page * size > WINDOW:
            raise SearchError(
                f"Pages reach the first {WINDOW:,} results only. "
                "Narrow the search, or export it to get every result."
            )
        return cls(
            q=q,
            selected=several(arguments, "facet"),
            excluded=several(arguments, "exclude"),
            any_of=several(arguments, "any"),
            start=start,
            end=end,
            undated=single(arguments, "undated") not in ("", "0", "false"),
            sort=sort,
            match=match,
            page=page,
            size=size,
            corpus=single(arguments, "corpus"),
        )

    def arguments(self) -> list[tuple[str, str]]:
        """What `parse` reads back as this search. Defaults are left out."""
        pairs = [
            ("corpus", self.corpus),
            ("q", self.q),
            ("match", self.match),
            *[("facet", heading) for heading in self.selected],
            *[("exclude", heading) for heading in self.excluded],
            *[("any", facet) for facet in self.any_of],
            ("from", self.start.isoformat() if self.start else ""),
            ("to", self.end.isoformat() if self.end else ""),
            ("undated", "1" if self.undated else ""),
            ("sort", self.sort),
            ("size", "" if self.size == PAGE_SIZE else str(self.size)),
            ("page", "" if self.page == 1 else str(self.page)),
        ]
        return [pair for pair in pairs if pair[1]]

    @property
    def order(self) -> str:
        if self.sort in ("", "relevance"):
            return "relevance" if self.q else "newest"
        return self.sort

    @property
    def offset(self) -> int:
        return (self.page - 1) * self.size

    @property
    def is_deepest(self) -> bool:
        return (self.page + 1) * self.size > WINDOW

    @property
    def limits_time(self) -> bool:
        return bool(self.start or self.end or self.undated)

    @property
    def is_everything(self) -> bool:
        return not (self.q or self.selected or self.excluded or self.limits_time)

    def asking(self, q: str) -> "Search":
        return self._replace(q=q, page=1)

    def requiring_all(self, on: bool = True) -> "Search":
        return self._replace(match="all" if on else "", page=1)

    def without(self, *headings: str) -> "Search":
        return self._replace(
            selected=tuple(kept for kept in self.selected if kept not in headings),
            excluded=tuple(kept for kept in self.excluded if kept not in headings),
            page=1,
        )

    def between(self, start: date | None, end: date | None, undated: bool = False) -> "Search":
        return self._replace(start=start, end=end, undated=undated, page=1)

    def matching_any(self, facet: str, on: bool) -> "Search":
        others = tuple(other for other in self.any_of if other != facet)
        return self._replace(any_of=(*others, facet) if on else others, page=1)


def single(arguments: Arguments, name: str) -> str:
    return _CONTROLS.sub(" ", _encodable(next(iter(arguments.get(name, ())), ""))).strip()


def several(arguments: Arguments, name: str) -> tuple[str, ...]:
    values = tuple(dict.fromkeys(_encodable(value) for value in arguments.get(name, ()) if value))
    if len(values) > MAX_SELECTIONS:
        raise SearchError(f"A search can have up to {MAX_SELECTIONS} values of {name!r}.")
    return values


def query_string(pairs: Iterable[tuple[str, str]]) -> str:
    return "&".join([f"{name}={quoted(value)}" for name, value in pairs])


@lru_cache(maxsize=4096)  # a page spells the same few ids in hundreds of links
def quoted(value: str) -> str:
    return quote_plus(value, safe=":@/")


def whole_number(arguments: Arguments, name: str, default: int) -> int:
    text = single(arguments, name)
    if not text:
        return default
    if not re.fullmatch(r"0*[1-9][0-9]*", text[:20]) or len(text) > 20:
        raise SearchError(f"{name!r} must be a whole number from 1, not {text[:40]!r}.")
    return int(text)


def _encodable(text: str) -> str:
    """A command line in the wrong encoding leaves lone surrogates."""
    return text.encode(errors="replace").decode()


def _period(arguments: Arguments, name: str) -> tuple[date, date] | tuple[None, None]:
    """The first and last day of a year, a month or a day."""
    text = single(arguments, name)
    if not text:
        return None, None
    error = SearchError(f"{name!r} must be a date such as 2024-03-31, not {text[:40]!r}.")
    if not (match := _PERIOD.fullmatch(text)):
        raise error
    year, month, day = match.groups()
    try:
        first = date(int(year), int(month or 1), int(day or 1))
    except ValueError:
        raise error from None
    last_month = int(month or 12)
    last_day = int(day or calendar.monthrange(first.year, last_month)[1])
    return first, date(first.year, last_month, last_day)
