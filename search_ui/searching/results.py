"""Running a search: one page of its articles, and its counts."""

from collections.abc import Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import takewhile

from search_ui.searching import hits, ranking
from search_ui.searching.counts import Counting, Counts, Listing
from search_ui.searching.hits import Hit
from search_ui.searching.live import Answer, LiveCorpus, Request, buckets
from search_ui.searching.marks import Marker
from search_ui.searching.ranking import Candidate, Encode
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
    # The total counts articles, so once earlier pages have folded some it cannot show the end.
    looks_ahead = folded and search.page > 1
    size = min(search.size + looks_ahead, WINDOW - search.offset)
    if encode and search.q and search.order == "relevance":
        encode = _begun(encode, corpus.interpret(search).plain)
    counting = Counting(corpus, search, listings)
    fetched = _fetching.submit(listed, corpus, search, encode, field if folded else "", size)
    return Results(search, counting.read(corpus.ask(*counting.requests)), fetched, looks_ahead)


def listed(
    corpus: LiveCorpus,
    search: Search,
    encode: Encode | None = None,
    fold: str = "",
    size: int = 0,
    *,
    with_folded: bool = True,
) -> list[Hit]:
    """One page of articles, without counts. Those that share the field `fold` give one hit.

    `with_folded` lists the others under it.
    """
    asked, query = corpus.interpret(search), corpus.query(search)
    marker, size = Marker(asked.highlighted), size or search.size
    contents = hits.contents(corpus, size, marker)
    request = hits.request(query, search) | contents
    folding = partial(_folding, query, fold if with_folded else "")
    if search.order == "relevance":
        best = asked.best(encode)
        if chosen := _early_page([*takewhile(asked.surely_matches, best)], search, fold, size):
            leads = {one.event: one.key for one in chosen}
            page = hits.request_for([one.key for one in chosen]) | contents
            answer, *others = corpus.ask(page, *folding(leads))
            by_key = {hit["fields"]["key"][0]: hit for hit in answer["hits"]["hits"]}
            if len(by_key) == size:  # Otherwise one has just been removed.
                return _folded([Hit.of(by_key[one.key], marker) for one in chosen], fold, others)
        scoring = [*ranking.placed(best), *asked.scoring]
        request["query"] = {"bool": {"filter": query, "should": scoring}}
    request |= {"collapse": {"field": fold}} if fold else {}
    (answer,) = corpus.ask(request, ranking=search.q)
    # The last sort value is the key.
    leads = {hit["fields"][fold][0]: hit["sort"][-1] for hit in answer["hits"]["hits"] if fold}
    return _folded(hits.listed(answer, marker), fold, corpus.ask(*folding(leads)))


def _begun(encode: Encode, text: str) -> Encode:
    """Encodes this text while the engine is finding the candidates."""
    vector = _fetching.submit(encode, text)
    return lambda _: vector.result()


def _early_page(best: list[Candidate], search: Search, fold: str, size: int) -> list[Candidate]:
    """The page's articles, if the best alone fill it. The engine then need not search again."""
    if fold not in ("", "event") or not search.asking("").is_everything:
        return []
    leads: dict[str, Candidate] = {}
    for article in best:
        leads.setdefault(article.event if fold else article.key, article)
    page = [*leads.values()][search.offset : search.offset + size]
    return page if len(page) == size else []


def _folding(query: Request, field: str, leads: Mapping[str, str]) -> list[Request]:
    """One request for the page, or none; inner hits would cost one for each hit.

    `leads` has the key of each hit, by its value in the field.
    """
    if not (field and leads):
        return []
    others = {
        "filter": [{"terms": {field: [*leads]}}, query],
        "must_not": {"terms": {"key": [*leads.values()]}},
    }
    return [
        {
            "query": {"bool": others},
            "size": FOLDED_LISTED,
            "sort": [hits.NEWEST],
            "_source": hits.SUMMARY_FIELDS,
            "aggs": {"sizes": {"terms": {"field": field, "size": len(leads)}}},
        }
    ]


def _folded(shown: list[Hit], field: str, answers: list[Answer]) -> list[Hit]:
    """The hits, with the answer to `_folding` put under them."""
    for answer in answers:
        leads = {getattr(hit, field): hit for hit in shown}
        for other in hits.listed(answer):
            leads[getattr(other, field)].folded.append(other)
        for value, count in buckets(answer["aggregations"]["sizes"]).items():
            leads[value].folded_count = count
    return shown
