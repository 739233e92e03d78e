"""What the front page leads with: what is big, and what is rising, in the corpus's latest days."""

from datetime import date, timedelta
from typing import NamedTuple
from weakref import WeakKeyDictionary

from discovery.contrast import distinctive
from es_mappings.records import Node
from search_ui.searching import events, kinds
from search_ui.searching.counts import ALL_NODES, counting
from search_ui.searching.events import Event
from search_ui.searching.live import LiveCorpus, Request, buckets

DAYS = 3
EARLIER_DAYS = 28  # against which a heading rises
FEWEST = 5  # articles in the latest days; fewer are strays, or too little to lead with
BIG, RISING = 4, 8


class Rising(NamedTuple):
    node: Node
    articles: int


class Lead(NamedTuple):
    start: date
    end: date
    big: list[Event]  # the most reported first
    rising: list[Rising]


_leads: WeakKeyDictionary[LiveCorpus, Lead | None] = WeakKeyDictionary()


def lead(corpus: LiveCorpus) -> Lead | None:
    """Worked out once for each revision of the corpus."""
    if corpus not in _leads:
        end = _last_day(corpus)
        _leads[corpus] = _lead(corpus, end) if end else None
    return _leads[corpus]


def _last_day(corpus: LiveCorpus) -> date | None:
    newest = {"terms": {"field": "day", "size": 30, "order": {"_key": "desc"}}}
    plausible = _between(date.min + timedelta(DAYS + EARLIER_DAYS), date.today() + timedelta(1))
    (answer,) = corpus.ask(counting(plausible, {"days": newest}))
    days = {
        date.fromisoformat(day["key_as_string"]): day["doc_count"]
        for day in answer["aggregations"]["days"]["buckets"]
    }
    for end in days:
        if sum(days.get(end - timedelta(back), 0) for back in range(DAYS)) >= FEWEST:
            return end
    return None


def _lead(corpus: LiveCorpus, end: date) -> Lead:
    start = end - timedelta(DAYS - 1)
    latest = _between(start, end)
    earlier = _between(start - timedelta(EARLIER_DAYS), start - timedelta(1))
    now, then = corpus.ask(
        counting(latest, {"nodes": ALL_NODES} | events.aggregations(corpus)),
        counting(earlier, {"nodes": ALL_NODES}),
    )
    reported = events.main(corpus, latest, [], now["aggregations"])
    big = sorted((one for one in reported if one.articles > 1), key=lambda one: -one.articles)

    tree, named = corpus.headings.tree, frozenset[str]().union(*kinds.nodes(corpus).values())
    counts = {
        node: count
        for node, count in buckets(now["aggregations"]["nodes"]).items()
        if count > 2 and node in tree.nodes and (node in named or not tree.children(node))
    }
    before = buckets(then["aggregations"]["nodes"])
    both = {node: count + before.get(node, 0) for node, count in counts.items()}
    size, rest = (answer["hits"]["total"]["value"] for answer in (now, then))
    risen = distinctive(counts, size, both, size + rest, RISING)
    return Lead(start, end, big[:BIG], [Rising(tree.nodes[node], counts[node]) for node in risen])


def _between(start: date, end: date) -> Request:
    return {"range": {"day": {"gte": start.isoformat(), "lte": end.isoformat()}}}
