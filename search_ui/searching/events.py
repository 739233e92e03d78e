"""The main events among a search's articles, each with the article that stands for it."""

from typing import NamedTuple

from search_ui.searching import hits, timeline
from search_ui.searching.headings import EVENT
from search_ui.searching.hits import Hit
from search_ui.searching.live import Answer, LiveCorpus, Request, buckets
from search_ui.searching.timeline import Period

MAIN = 8

# Bucket counts from several shards can be low, so `main` counts its choice again.
LARGEST: Request = {"terms": {"field": EVENT.name, "size": MAIN, "min_doc_count": 2}}


class Event(NamedTuple):
    id: str
    lead: Hit
    articles: int


def main(
    corpus: LiveCorpus, query: Request, name: str, largest: Answer, periods: list[Period]
) -> list[Event]:
    """The most reported events, then one for each of the busiest periods; oldest first.

    `largest` is the answer to LARGEST. An article with `name` in its headline leads its event.
    """
    ids = list(buckets(largest))
    busiest = sorted((p for p in periods if p.articles), key=lambda p: (p.stray, -p.articles))
    chosen = {"terms": {EVENT.name: ids}}

    def leads(size: int, *filters: Request, besides: list[Request]) -> Request:
        named = {"match": {"title": name}}
        return {
            "query": {"bool": {"filter": [query, *filters], "must_not": besides, "should": named}},
            "size": size,
            "track_total_hits": False,
            "_source": hits.SUMMARY_FIELDS,
            "docvalue_fields": [EVENT.name],
        }

    requests = [
        leads(1, timeline.within(period), besides=[chosen]) for period in busiest[: MAIN - len(ids)]
    ]
    if ids:
        sizes = {"sizes": {"terms": {"field": EVENT.name, "size": MAIN}}}
        collapsed = {"collapse": {"field": EVENT.name}, "aggs": sizes}
        requests.append(leads(MAIN, chosen, besides=[]) | collapsed)
    answers = corpus.ask(*requests)
    counts = buckets(answers[-1]["aggregations"]["sizes"]) if ids else {}
    found = {
        event_id: Event(event_id, Hit.of(hit), counts.get(event_id, 1))
        for answer in answers
        for hit in answer["hits"]["hits"]
        for event_id in hit["fields"][EVENT.name]
    }
    return sorted(found.values(), key=lambda event: (not event.lead.date, event.lead.date or ""))
