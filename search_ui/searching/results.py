"""Running a search: one page of its articles, and its counts."""

from collections.abc import Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass

from search_ui.searching import hits, ranking
from search_ui.searching.counts import Counting, Counts, Listing
from search_ui.searching.hits import Hit
from search_ui.searching.live import LiveCorpus, Request, buckets
from search_ui.searching.marks import Marker
from search_ui.searching.ranking import Encode
from search_ui.searching.state import WINDOW, Search

REPRINTS_LISTED = 100  # on one page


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
        shown = sum(1 + hit.reprint_count for hit in self.hits)
        return self.search.offset + shown < self.counts.total


def find(
    corpus: LiveCorpus,
    search: Search,
    listings: Mapping[str, Listing],
    *,
    folded: bool,
    encode: Encode | None,
) -> Results:
    """If `folded`, reprints go under the first article of their story."""
    query = corpus.query(search)
    page: Request = {}
    # The total counts articles, so once earlier pages have folded some it cannot show the end.
    looks_ahead = folded and search.page > 1
    if looks_ahead:
        page["size"] = min(search.size + 1, WINDOW - search.offset)
    if folded:
        page["collapse"] = {"field": "story"}

    def fetch() -> list[Hit]:
        found = listed(corpus, search, encode, page)
        if folded:
            _add_reprints(corpus, query, found)
        return found

    fetched = _fetching.submit(fetch)
    counting = Counting(corpus, search, listings)
    return Results(search, counting.read(corpus.ask(*counting.requests)), fetched, looks_ahead)


def listed(
    corpus: LiveCorpus, search: Search, encode: Encode | None = None, page: Request | None = None
) -> list[Hit]:
    """One page of articles, without counts. `page` holds changes to the engine's request."""
    asked, query = corpus.interpret(search), corpus.query(search)
    if search.order == "relevance":
        best = asked.best(encode)
        query = {"bool": {"filter": query, "should": [*ranking.placed(best), *asked.scoring]}}
    marker = Marker(asked.highlighted)
    (answer,) = corpus.ask(hits.request(query, search, marker) | (page or {}), ranking=search.q)
    return hits.listed(answer, marker)


def _add_reprints(corpus: LiveCorpus, query: Request, shown: list[Hit]) -> None:
    """One more request, and only for a page that needs it; inner hits cost one for each story."""
    first = {hit.story: hit for hit in shown if corpus.may_be_reprinted(hit.story)}
    if not first:
        return
    others = {
        "filter": [query, {"terms": {"story": list(first)}}],
        "must_not": {"ids": {"values": [hit.article_id for hit in first.values()]}},
    }
    (answer,) = corpus.ask(
        {
            "query": {"bool": others},
            "size": REPRINTS_LISTED,
            "sort": [hits.NEWEST],
            "_source": hits.SUMMARY_FIELDS,
            "aggs": {"stories": {"terms": {"field": "story", "size": len(first)}}},
        }
    )
    for reprint in hits.listed(answer):
        first[reprint.story].reprints.append(reprint)
    for story, count in buckets(answer["aggregations"]["stories"]).items():
        first[story].reprint_count = count
