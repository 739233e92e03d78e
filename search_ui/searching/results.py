"""Running a search: one page of its articles, and its counts."""

from collections.abc import Mapping
from dataclasses import dataclass

from search_ui.searching import hits, selection
from search_ui.searching.counts import BARS, Counting, Counts, Listing
from search_ui.searching.hits import Hit
from search_ui.searching.live import LiveCorpus, Request, buckets
from search_ui.searching.state import WINDOW, Search

REPRINTS_LISTED = 100  # on one page


@dataclass
class Results:
    search: Search
    hits: list[Hit]
    counts: Counts
    has_next: bool


def articles(
    corpus: LiveCorpus, search: Search, listings: Mapping[str, Listing], bars: int = BARS
) -> Results:
    """A page on which every article stands alone."""
    counting = Counting(corpus, search, listings, bars)
    page = hits.request(selection.query(corpus.headings, search), search)
    found, *counted = corpus.ask(page, *counting.requests)
    counts = counting.read(counted)
    has_next = search.offset + search.size < counts.total and not search.is_deepest
    return Results(search, hits.listed(found), counts, has_next)


def stories(corpus: LiveCorpus, search: Search, listings: Mapping[str, Listing]) -> Results:
    """A page on which reprints are folded under the first article of their story."""
    counting = Counting(corpus, search, listings)
    query = selection.query(corpus.headings, search)
    page = hits.request(query, search) | {"collapse": {"field": "story"}}
    if search.page > 1:
        # The total counts articles, and earlier pages folded some, so look one story ahead.
        page["size"] = min(search.size + 1, WINDOW - search.offset)
    found, *counted = corpus.ask(page, *counting.requests)
    listed, counts = hits.listed(found), counting.read(counted)
    shown = listed[: search.size]
    _add_reprints(corpus, query, shown)
    if search.page > 1:
        has_next = len(listed) > search.size
    else:
        has_next = sum(1 + hit.reprint_count for hit in shown) < counts.total
    return Results(search, shown, counts, has_next and not search.is_deepest)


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
