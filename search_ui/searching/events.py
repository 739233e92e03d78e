"""The main events among a search's articles, each with the article that stands for it."""

from typing import NamedTuple

from search_ui.searching import hits
from search_ui.searching.counts import counting
from search_ui.searching.headings import EVENT
from search_ui.searching.hits import Hit
from search_ui.searching.live import Answer, LiveCorpus, Request, buckets

MAIN = 8

AGGREGATIONS: dict[str, Request] = {
    "events": {"terms": {"field": EVENT.name, "size": MAIN, "min_doc_count": 2}},
    "days": {"terms": {"field": "day", "size": MAIN}},
}


class Event(NamedTuple):
    id: str
    lead: Hit
    articles: int


def main(corpus: LiveCorpus, query: Request, name: str, aggregated: Answer) -> list[Event]:
    """The most reported events, made up with one from each of the busiest days; oldest first.

    `aggregated` has the answers to AGGREGATIONS. A headline that holds `name` is preferred.
    """
    ids = list(buckets(aggregated["events"]))
    days = [day["key_as_string"] for day in aggregated["days"]["buckets"]][: MAIN - len(ids)]
    if not (ids or days):
        return []
    reported = {"terms": {EVENT.name: ids}}
    shown = {"_source": hits.SUMMARY_FIELDS, "docvalue_fields": [EVENT.name]}
    lead = {"aggs": {"lead": {"top_hits": {"size": 1, **shown}}}}
    each_event = {"terms": {"field": EVENT.name, "size": MAIN, "execution_hint": "map"}}
    groups = {
        "events": {"filter": reported, "aggs": {"each": each_event | lead}},
        "days": {
            "filter": {"bool": {"must_not": reported}},
            "aggs": {"each": AGGREGATIONS["days"] | lead},
        },
    }
    among = [query, {"bool": {"should": [reported, {"terms": {"day": days}}]}}]
    ranked = {"bool": {"filter": among, "should": {"match": {"title": name}}}}
    (answer,) = corpus.ask(counting(ranked, groups))
    found: dict[str, Event] = {}
    for group in groups:
        for bucket in answer["aggregations"][group]["each"]["buckets"]:
            (hit,) = bucket["lead"]["hits"]["hits"]
            (event_id,) = hit["fields"][EVENT.name]
            articles = bucket["doc_count"] if group == "events" else 1
            found[event_id] = Event(event_id, Hit.of(hit), articles)
    return sorted(found.values(), key=lambda event: (not event.lead.date, event.lead.date or ""))
