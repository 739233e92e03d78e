"""The main events among a search's articles, each with the article that stands for it."""

from typing import NamedTuple

from search_ui.searching import hits
from search_ui.searching.hits import Hit
from search_ui.searching.live import Answer, LiveCorpus, Request, buckets

MAIN = 8
_DAYS: Request = {"terms": {"field": "day", "size": MAIN}}


class Event(NamedTuple):
    id: str
    lead: Hit
    articles: int


def aggregations(corpus: LiveCorpus) -> dict[str, Request]:
    events = {"field": corpus.headings.event.name, "size": MAIN, "min_doc_count": 2}
    return {"events": {"terms": events}, "days": _DAYS}


def main(corpus: LiveCorpus, query: Request, names: list[str], aggregated: Answer) -> list[Event]:
    """The most reported events, made up with one from each of the busiest days; oldest first.

    `aggregated` has the answers to `aggregations`. A headline with one of `names` is preferred.
    """
    ids, field = list(buckets(aggregated["events"])), corpus.headings.event.name
    days = [day["key_as_string"] for day in aggregated["days"]["buckets"]][: MAIN - len(ids)]
    if not (ids or days):
        return []
    reported = {"terms": {field: ids}}
    among = [query, {"bool": {"should": [reported, {"terms": {"day": days}}]}}]
    named = [{"match": {"title": {"query": name, "operator": "and"}}} for name in names]
    shown = {"_source": hits.SUMMARY_FIELDS, "docvalue_fields": [field]}
    # Counted again, since the first counts can be low on several shards.
    sizes = {"filters": {"filters": {event: {"term": {field: event}} for event in ids}}}
    each_day = _DAYS | {"aggs": {"lead": {"top_hits": {"size": 1, **shown}}}}
    others = {"filter": {"bool": {"must_not": reported}}, "aggs": {"days": each_day}}
    request = {
        "query": {"bool": {"filter": among, "should": named}},
        "post_filter": reported,
        "collapse": {"field": field},
        "size": MAIN,
        "aggs": {"others": others} | ({"sizes": sizes} if ids else {}),
    }
    (answer,) = corpus.ask(request | shown)
    counted = answer["aggregations"]
    found: dict[str, Event] = {}
    for group in (answer, *(day["lead"] for day in counted["others"]["days"]["buckets"])):
        for hit in group["hits"]["hits"]:
            (event_id,) = hit["fields"][field]
            size = counted["sizes"]["buckets"][event_id]["doc_count"] if event_id in ids else 1
            found[event_id] = Event(event_id, Hit.of(hit), size)
    return sorted(found.values(), key=lambda event: (not event.lead.date, event.lead.date or ""))
