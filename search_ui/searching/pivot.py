"""Slice and dice: the results counted by one axis against another.

An axis is time, a field, a kind of node such as countries, or the children of any node.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from search_ui.searching import kinds, selection, timeline
from search_ui.searching.counts import ALL_NODES, Listing, commonest, counting
from search_ui.searching.headings import Heading, UnknownFacetError
from search_ui.searching.live import Answer, LiveCorpus, Request, buckets
from search_ui.searching.state import Arguments, Search, SearchError, single
from search_ui.searching.timeline import Period

TIME = "time"
ROWS = 20
COLUMNS = 12
PERIODS = 18
MOST_PERIODS = 1500  # of a chosen interval; times ROWS, it is within the engine's bucket limit

Narrow = Callable[[Search], Search]


class Layout(NamedTuple):
    """The table that a URL asks for. What it leaves empty is chosen to suit the results."""

    rows: str = ""
    columns: str = ""
    interval: str = ""
    show: str = ""

    @classmethod
    def parse(cls, arguments: Arguments) -> "Layout":
        layout = cls(*(single(arguments, name) for name in cls._fields))
        for name, choices in (("interval", timeline.INTERVALS), ("show", ("counts", "shares"))):
            if (given := getattr(layout, name)) and given not in choices:
                raise SearchError(f"{name!r} can be {', '.join(choices)}; not {given[:40]!r}.")
        return layout

    def arguments(self) -> list[tuple[str, str]]:
        return [(name, value) for name, value in self._asdict().items() if value]


class Band(NamedTuple):
    """One row or column."""

    id: str
    label: str
    articles: int
    definition: Request  # a query, or a period's range
    narrow: Narrow
    divides: bool  # whether it can be drilled into


@dataclass
class Axis:
    id: str
    label: str
    trail: list[tuple[str, str]] = field(default_factory=list)  # ids and labels of axes above it
    narrow: Narrow = lambda search: search  # to the node that the reader drilled into
    bands: list[Band] = field(default_factory=list)
    more: bool = False  # smaller bands were left out

    @property
    def top(self) -> str:
        return self.trail[0][0] if self.trail else self.id

    @property
    def total_label(self) -> str:
        return f"All {self.label}" if self.trail else "All"


@dataclass
class Pivot:
    layout: Layout
    total: int  # of the search
    within: int  # of those, the articles under the nodes that the reader drilled into
    rows: Axis
    columns: Axis
    cells: list[list[int]]

    @property
    def shared_axis(self) -> Axis:
        """The axis whose totals the shares are of: time, or else the columns."""
        return self.rows if self.rows.id == TIME else self.columns

    def counts(self) -> list[list[int]]:
        """The cells, with a last column and a last row of totals."""
        rows = [[*c, row.articles] for row, c in zip(self.rows.bands, self.cells, strict=True)]
        return [*rows, [*(column.articles for column in self.columns.bands), self.within]]

    def figures(self) -> list[list[int | float]]:
        """`counts`, or shares from 0 to 1. The totals that shares are of stay counts."""
        counts = self.counts()
        if self.layout.show != "shares":
            return [[*row] for row in counts]
        if self.shared_axis is self.rows:
            return [[*(n / (row[-1] or 1) for n in row[:-1]), row[-1]] for row in counts]
        *rows, totals = counts
        shares = [[n / (total or 1) for n, total in zip(row, totals, strict=True)] for row in rows]
        return [*shares, [*totals]]


def axes(corpus: LiveCorpus) -> dict[str, str]:
    """The label of each axis that a reader can start from."""
    facets = {node.id: node.label for node in corpus.headings.tree.children(None)}
    named = {kind: kinds.LABELS[kind] for kind in kinds.nodes(corpus)}
    fields = {f.id: f.label for f in corpus.headings.fields.values()}
    return facets | {TIME: "Time"} | fields | named


def pivot(corpus: LiveCorpus, search: Search, layout: Layout) -> Pivot:
    offered = list(axes(corpus))
    rows = _axis(corpus, layout.rows or offered[0])
    usual = [TIME, *offered] if corpus.months else offered
    columns = _axis(corpus, layout.columns or next(axis for axis in usual if axis != rows.top))
    if rows.id == columns.id == TIME:
        raise SearchError("Time can be the rows or the columns, but not both.")

    drilled = rows.narrow(columns.narrow(search))
    query, limits = corpus.query(drilled), {"rows": (rows, ROWS), "columns": (columns, COLUMNS)}
    unit = layout.interval or timeline.interval_for(corpus.months, search)
    candidates = {side: _candidates(corpus, *limits[side], unit) for side in limits}
    whole = [] if drilled == search else [counting(corpus.query(search))]
    answers = corpus.ask(counting(query, candidates), *whole)
    within, total = (answer["hits"]["total"]["value"] for answer in (answers[0], answers[-1]))
    for side, (axis, limit) in limits.items():
        found = answers[0]["aggregations"][side]
        if axis.id != TIME:
            _fill(corpus, axis, found, limit)
        elif layout.interval:
            periods = timeline.by_unit(timeline.tally(found), unit, search, MOST_PERIODS)
            axis.bands = _time_bands(periods, within)
        else:
            periods = timeline.periods(timeline.tally(found), unit, search, PERIODS)
            axis.bands = _time_bands(periods, within)
    cells = _cells(corpus, query, rows, columns)
    layout = layout._replace(rows=rows.id, columns=columns.id)
    return Pivot(layout, total, within, rows, columns, cells)


def _axis(corpus: LiveCorpus, axis_id: str) -> Axis:
    headings = corpus.headings
    if axis_id == TIME:
        return Axis(TIME, "Time")
    if axis_id in kinds.LABELS:
        return Axis(axis_id, kinds.LABELS[axis_id])
    if axis_id in headings.fields:
        return Axis(axis_id, headings.fields[axis_id].label)
    heading = headings[axis_id]
    if heading.notice:
        above = [node for node in (heading.value, heading.facet) if node in headings.tree.nodes]
        return _axis(corpus, next(iter(above), TIME))
    if heading.id not in headings.tree.nodes:
        raise UnknownFacetError(axis_id)
    if not heading.above:
        return Axis(heading.id, heading.label)
    trail = list(zip(heading.above, headings.trail(heading), strict=True))
    narrow = partial(selection.narrowing, headings, heading=heading)
    return Axis(heading.id, heading.label, trail, narrow)


def _candidates(corpus: LiveCorpus, axis: Axis, limit: int, unit: str) -> Request:
    """The aggregation that an axis's bands are chosen from."""
    if axis.id == TIME:
        return timeline.aggregation(unit)
    if axis.id in corpus.headings.fields:
        return commonest(corpus.headings.fields[axis.id], Listing(limit))
    return ALL_NODES


def _fill(corpus: LiveCorpus, axis: Axis, found: Answer, limit: int) -> None:
    headings, counts = corpus.headings, buckets(found)

    def band(heading: Heading) -> Band:
        narrow = partial(selection.narrowing, headings, heading=heading)
        divides = any(child.id in counts for child in headings.tree.children(heading.id))
        count = counts[heading.value]
        return Band(heading.id, heading.label, count, heading.clause, narrow, divides)

    if column := headings.fields.get(axis.id):
        values = filter(None, (value.removeprefix(column.prefix) for value in counts))
        axis.bands = [band(headings.value(column, value)) for value in values]
        axis.more = found["sum_other_doc_count"] > 0
        return
    children = {child.id for child in headings.tree.children(axis.id)}
    members = kinds.nodes(corpus).get(axis.id, children)
    largest = [node_id for node_id in counts if node_id in members]
    axis.bands = [band(headings[node_id]) for node_id in largest[:limit]]
    axis.more = len(largest) > limit


def _time_bands(periods: list[Period], total: int) -> list[Band]:
    bands = [
        Band(
            id=f"{period.start}/{period.end}",
            label=period.label,
            articles=period.articles,
            definition=timeline.day_range(period),
            narrow=partial(Search.between, start=period.start, end=period.end),
            divides=period.start < period.end and period.articles > 0,
        )
        for period in periods
    ]
    if undated := total - sum(period.articles for period in periods):
        narrow = partial(Search.between, start=None, end=None, undated=True)
        bands.append(Band("undated", "Undated", undated, {}, narrow, divides=False))
    return bands


def _cells(corpus: LiveCorpus, query: Request, rows: Axis, columns: Axis) -> list[list[int]]:
    """Also makes the bands' own counts exact, as a field's may not be on several shards."""
    if not (rows.bands and columns.bands):
        return [[] for _ in rows.bands]
    outer, inner = (columns, rows) if rows.id == TIME else (rows, columns)
    across = _split(inner)
    totals = {} if inner.id == TIME else {"inner": across}
    (answer,) = corpus.ask(
        counting(query, {"outer": _split(outer) | {"aggs": {"inner": across}}, **totals})
    )

    def read(axis: Axis, bucket: Answer, name: str) -> list[int]:
        counts = [part["doc_count"] for part in bucket[name]["buckets"]]
        if len(counts) < len(axis.bands):  # the undated are in no range
            counts.append(bucket["doc_count"] - sum(counts))
        return counts

    found = answer["aggregations"]
    for name, axis in (("outer", outer), ("inner", inner)):
        if axis.id != TIME:
            exact = zip(axis.bands, read(axis, found, name), strict=True)
            axis.bands = [band._replace(articles=count) for band, count in exact]
    cells = [read(inner, bucket, "inner") for bucket in found["outer"]["buckets"]]
    return cells if outer is rows else [list(row) for row in zip(*cells, strict=True)]


def _split(axis: Axis) -> Request:
    parts = [band.definition for band in axis.bands if band.definition]
    if axis.id == TIME and parts:
        # One pass over the dates, where filters would take one for each period.
        return {"range": {"field": "day", "format": "epoch_millis", "ranges": parts}}
    return {"filters": {"filters": parts or [{"bool": {"must_not": selection.DATED}}]}}
