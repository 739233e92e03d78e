"""How many of a search's articles are under each heading, and in each period."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from search_ui.searching import selection, spelling, timeline
from search_ui.searching.headings import Field
from search_ui.searching.live import Answer, LiveCorpus, Request, buckets
from search_ui.searching.state import Search

BARS = 110
# One bucket a node. The engine allows 65,535 buckets in all.
ALL_NODES: Request = {"terms": {"field": "facets", "size": 50_000}}


class Listing(NamedTuple):
    """Which of a field's values to count: the commonest, among those that hold some text."""

    limit: int = 10
    containing: str = ""


class Values(NamedTuple):
    counts: dict[str, int]  # commonest first, then any that are selected
    more: bool


@dataclass
class Counts:
    total: int = 0
    nodes: dict[str, int] = field(default_factory=dict)  # all with results; siblings by count
    fields: dict[str, Values] = field(default_factory=dict)
    periods: list[timeline.Period] = field(default_factory=list)
    undated: int = 0
    complete: int = 0  # of the total, those that hold every word of the query


class Counting:
    """The requests that count a search, and the reading of their answers.

    They fetch no articles, so the engine keeps their answers while the reader turns pages or
    opens the tree.
    """

    def __init__(
        self, corpus: LiveCorpus, search: Search, listings: Mapping[str, Listing], bars: int = BARS
    ) -> None:
        self._corpus = corpus
        self._headings = headings = corpus.headings
        self._search, self._listings, self._bars = search, listings, bars
        self._interval = timeline.interval_for(corpus.months, search) if bars else ""
        self._apart = [f for f in search.any_of if selection.selected_in(headings, search, f)]

        together = {"nodes": ALL_NODES}
        for facet in listings.keys() - self._apart:
            together |= self._aggregations(facet)
        if bars:
            together["time"] = timeline.aggregation(self._interval)
        self.requests = [self._request(search, together)]
        for facet in self._apart:
            wider = selection.without_alternatives(headings, search, facet)
            self.requests.append(self._request(wider, self._aggregations(facet)))
        self._may_lack_words = corpus.interpret(search).may_lack_words
        if self._may_lack_words:
            self.requests.append(self._request(search.requiring_all(), {}))

    def read(self, answers: list[Answer]) -> Counts:
        totals = [answer["hits"]["total"]["value"] for answer in answers]
        together, *others = (a.get("aggregations", {}) for a in answers[: 1 + len(self._apart)])
        apart = dict(zip(self._apart, others, strict=True))
        counts = Counts(totals[0], buckets(together["nodes"]))
        counts.complete = totals[-1 if self._may_lack_words else 0]
        for facet, aggregations in apart.items():
            if "nodes" in aggregations:
                wider = buckets(aggregations["nodes"])
                own = set(self._headings.within(facet))
                counts.nodes = {node: n for node, n in counts.nodes.items() if node not in own}
                counts.nodes |= {node: n for node, n in wider.items() if node in own}
        for facet in self._listings:
            counts.fields[facet] = self._values(facet, apart.get(facet, together))
        if self._bars:
            tally = timeline.tally(together["time"])
            counts.periods = timeline.periods(tally, self._interval, self._search, self._bars)
            counts.undated = counts.total - sum(articles for _, articles in tally)
        return counts

    def _request(self, search: Search, aggregations: dict[str, Request]) -> Request:
        return counting(self._corpus.query(search), aggregations)

    def _name(self, facet: str) -> str:
        """The engine refuses some characters in an aggregation's name that a column's may hold."""
        return f"field{list(self._headings.fields).index(facet)}"

    def _aggregations(self, facet: str) -> dict[str, Request]:
        if facet not in self._headings.fields:
            return {"nodes": ALL_NODES}
        if facet not in self._listings:
            return {}
        field, name = self._headings.fields[facet], self._name(facet)
        aggregations = {name: commonest(field, self._listings[facet])}
        if chosen := selection.selected_in(self._headings, self._search, facet):
            aggregations[f"{name}-selected"] = _just(field, [heading.value for heading in chosen])
        return aggregations

    def _values(self, facet: str, aggregations: Answer) -> Values:
        field, name = self._headings.fields[facet], self._name(facet)
        found, start = buckets(aggregations[name]), len(field.prefix)
        if found and aggregations[name]["doc_count_error_upper_bound"]:
            # Some shard did not list all of these, so ask every shard for them by name.
            search = selection.without_alternatives(self._headings, self._search, facet)
            (exact,) = self._corpus.ask(self._request(search, {name: _just(field, list(found))}))
            found = buckets(exact["aggregations"][name])
        if f"{name}-selected" in aggregations:
            found |= buckets(aggregations[f"{name}-selected"])
        counts = {value[start:]: count for value, count in found.items() if value[start:]}
        if wanted := self._listings[facet].containing:
            counts = {value: n for value, n in counts.items() if spelling.holds(value, wanted)}
        return Values(counts, more=aggregations[name]["sum_other_doc_count"] > 0)


def counting(query: Request, aggregations: Mapping[str, Request] | None = None) -> Request:
    return {"query": query, "size": 0, "track_total_hits": True, "aggs": aggregations or {}}


def totals(corpus: LiveCorpus, searches: list[Search]) -> list[int]:
    requests = [counting(corpus.query(search)) for search in searches]
    return [answer["hits"]["total"]["value"] for answer in corpus.ask(*requests)]


def _just(field: Field, values: list[str]) -> Request:
    return {"terms": {"field": field.name, "include": values, "size": len(values)}}


def commonest(field: Field, listing: Listing) -> Request:
    terms: dict[str, Any] = {"field": field.name, "size": listing.limit}
    if field.prefix or listing.containing:
        terms["include"] = spelling.pattern(field.prefix, listing.containing)
    return {"terms": terms}
