"""Running a search: one page of its articles, and its counts."""

from collections.abc import Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from itertools import takewhile

from search_ui.searching import hits, ranking
from search_ui.searching.counts import Counting, Counts, Listing
from search_ui.searching.hits import Hit
from search_ui.searching.live import LiveCorpus, Request, buckets
from search_ui.searching.marks import Marker
from search_ui.searching.ranking import Encode
from search_ui.searching.state import WINDOW, Search

FOLDED_LISTED = 100  # on one page


_fetching = ThreadPoolExecutor(32, "hits")


@dataclass
class Results:
    """The hits take longer than the counts, so use the counts first."""

    search: Search
    counts: Counts
    _listed: Future[list[Hit]]
    _looks_ahead: bool

    @property
    def hits(self) -> list[Hit]:
        return self._listed.result()[: self.search.size]

    @property
    def has_next(self) -> bool:
        if self.search.is_deepest:
            return False
        if self._looks_ahead:
            return len(self._listed.result()) > self.search.size
        shown = sum(1 + hit.folded_count for hit in self.hits)
        return self.search.offset + shown < self.counts.total


def find(
    corpus: LiveCorpus,
    search: Search,
    listings: Mapping[str, Listing],
    *,
    folded: bool,
    encode: Encode | None,
) -> Results:
    """If `folded`, an event's reports go under its first hit; within one event, reprints do."""
    event = corpus.headings.event
    within = any(one.startswith(event.heading_id("")) for one in search.selected)
    field = "story" if within else event.name
    query = corpus.query(search)
    page: Request = {}
    # The total counts articles, so once earlier pages have folded some it cannot show the end.
    looks_ahead = folded and search.page > 1
    if looks_ahead:
        page["size"] = min(search.size + 1, WINDOW - search.offset)
    if folded:
        page["collapse"] = {"field": field}

    def fetch() -> list[Hit]:
        found = listed(corpus, search, encode, page)
        if folded:
            _add_folded(corpus, query, found, field)
        return found

    fetched = _fetching.submit(fetch)
    counting = Counting(corpus, search, listings)
    return Results(search, counting.read(corpus.ask(*counting.requests)), fetched, looks_ahead)


def listed(
    corpus: LiveCorpus, search: Search, encode: Encode | None = None, page: Request | None = None
) -> list[Hit]:
    """One page of articles, without counts. `page` holds changes to the engine's request."""
    asked, query = corpus.interpret(search), corpus.query(search)
    marker = Marker(asked.highlighted)
    request = hits.request(query, search, marker) | (page or {})
    if search.order == "relevance":
        best = asked.best(encode)
        # Without picks, an early page can be fetched by key. Some of its articles may fold.
        needed = search.offset + request["size"]
        first = list(takewhile(asked.surely_matches, best))[: needed + search.size]
        if len(first) >= needed and search.asking("").is_everything:
            (answer,) = corpus.ask(request | {"query": {"bool": {"should": ranking.placed(first)}}})
            if len(answer["hits"]["hits"]) == request["size"]:
                return hits.listed(answer, marker)
        scoring = [*ranking.placed(best), *asked.scoring]
        request["query"] = {"bool": {"filter": query, "should": scoring}}
    return hits.listed(corpus.ask(request, ranking=search.q)[0], marker)


def _add_folded(corpus: LiveCorpus, query: Request, shown: list[Hit], field: str) -> None:
    """One more request for the page; inner hits would cost one for each hit."""
    first = {getattr(hit, field): hit for hit in shown}
    if not first:
        return
    others = {
        "filter": [{"terms": {field: list(first)}}, query],
        "must_not": {"ids": {"values": [hit.article_id for hit in shown]}},
    }
    (answer,) = corpus.ask(
        {
            "query": {"bool": others},
            "size": FOLDED_LISTED,
            "sort": [hits.NEWEST],
            "_source": hits.SUMMARY_FIELDS,
            "aggs": {"sizes": {"terms": {"field": field, "size": len(first)}}},
        }
    )
    for other in hits.listed(answer):
        first[getattr(other, field)].folded.append(other)
    for value, count in buckets(answer["aggregations"]["sizes"]).items():
        first[value].folded_count = count
