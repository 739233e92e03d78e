"""Slice and dice: the results counted by one axis against another.

An axis is time, a field, or the children of any node of the tree.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from search_ui.searching import selection
from search_ui.searching.counts import Counting, Counts, Listing, counting
from search_ui.searching.headings import Heading, Headings, UnknownFacetError
from search_ui.searching.live import LiveCorpus, Request
from search_ui.searching.state import Search, SearchError
from search_ui.searching.timeline import Period

TIME = "time"
ROWS = 20
COLUMNS = 12
PERIODS = 18


class Band(NamedTuple):
    """One row or column."""

    id: str
    label: str
    articles: int
    clause: Request
    narrow: Callable[[Search], Search]
    divides: bool  # whether it can be drilled into


@dataclass
class Axis:
    id: str
    label: str
    facet: str
    trail: list[tuple[str, str]]  # the id and label of each axis above this one
    bands: list[Band]
    more: bool = False  # smaller bands were left out


@dataclass
class Pivot:
    search: Search  # what every cell narrows
    total: int
    rows: Axis
    columns: Axis
    cells: list[list[int]]


def axes(corpus: LiveCorpus) -> dict[str, str]:
    """The label of each axis that a reader can start from."""
    facets = {node.id: node.label for node in corpus.headings.tree.children(None)}
    return facets | {TIME: "Time"} | {f.id: f.label for f in corpus.headings.fields.values()}


def pivot(corpus: LiveCorpus, search: Search, rows_id: str, columns_id: str) -> Pivot:
    headings, offered = corpus.headings, list(axes(corpus))
    rows = _axis(headings, rows_id or offered[0])
    usual = [TIME, *offered] if corpus.months else offered
    columns = _axis(headings, columns_id or next(axis for axis in usual if axis != rows.facet))
    if rows.id == columns.id == TIME:
        raise SearchError("Time can be the rows or the columns, but not both.")
    limits = ((rows, ROWS), (columns, COLUMNS))
    for axis in (rows, columns):
        search = selection.without_alternatives(headings, search, axis.facet)

    listings = {axis.id: Listing(limit) for axis, limit in limits if axis.id in headings.fields}
    bars = PERIODS if TIME in (rows.id, columns.id) else 0
    margins = Counting(corpus, search, listings, bars)
    counts = margins.read(corpus.ask(*margins.requests))
    for axis, limit in limits:
        _fill(axis, headings, counts, limit)
    return Pivot(search, counts.total, rows, columns, _cells(corpus, search, rows, columns))


def _axis(headings: Headings, axis_id: str) -> Axis:
    if axis_id == TIME:
        return Axis(TIME, "Time", TIME, [], [])
    if axis_id in headings.fields:
        return Axis(axis_id, headings.fields[axis_id].label, axis_id, [], [])
    heading = headings[axis_id]
    if heading.field != "facets":
        raise UnknownFacetError(axis_id)
    trail = list(zip(heading.above, headings.trail(heading), strict=True))
    return Axis(heading.id, heading.label, heading.facet, trail, [])


def _fill(axis: Axis, headings: Headings, counts: Counts, limit: int) -> None:
    def band(heading: Heading, count: int) -> Band:
        narrow = partial(selection.adding, headings, heading=heading)
        divides = any(child.id in counts.nodes for child in headings.tree.children(heading.id))
        return Band(heading.id, heading.label, count, heading.clause, narrow, divides)

    if axis.id == TIME:
        axis.bands = [_period_band(period) for period in counts.periods]
        if counts.undated:
            clause = {"bool": {"must_not": selection.DATED}}
            narrow = partial(Search.between, start=None, end=None, undated=True)
            axis.bands.append(Band("undated", "Undated", counts.undated, clause, narrow, False))
    elif axis.id in headings.fields:
        field, values = headings.fields[axis.id], counts.fields[axis.id]
        axis.bands = [band(headings.value(field, v), n) for v, n in values.counts.items()]
        axis.more = values.more
    else:
        found = [child.id for child in headings.tree.children(axis.id) if child.id in counts.nodes]
        found.sort(key=counts.nodes.__getitem__, reverse=True)
        axis.bands = [band(headings[child], counts.nodes[child]) for child in found[:limit]]
        axis.more = len(found) > limit


def _period_band(period: Period) -> Band:
    narrow = partial(Search.between, start=period.start, end=period.end)
    clause = selection.days(Search(start=period.start, end=period.end))
    band_id, divides = f"{period.start}/{period.end}", period.start < period.end
    return Band(band_id, period.label, period.articles, clause, narrow, divides)


def _cells(corpus: LiveCorpus, search: Search, rows: Axis, columns: Axis) -> list[list[int]]:
    if not (rows.bands and columns.bands):
        return [[] for _ in rows.bands]

    def split_by(axis: Axis) -> Request:
        return {"filters": {"filters": [band.clause for band in axis.bands]}}

    table = split_by(rows) | {"aggs": {"columns": split_by(columns)}}
    (answer,) = corpus.ask(counting(selection.query(corpus.headings, search), {"rows": table}))
    return [
        [cell["doc_count"] for cell in row["columns"]["buckets"]]
        for row in answer["aggregations"]["rows"]["buckets"]
    ]
