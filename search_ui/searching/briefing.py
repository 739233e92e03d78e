"""All that the corpus says of one heading, in brief."""

import math
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from es_mappings.errors import FacetwireError
from es_mappings.records import Node, Reason
from search_ui.searching import descriptions, events, hits, kinds, spelling, timeline
from search_ui.searching.counts import ALL_NODES, counting
from search_ui.searching.descriptions import Description
from search_ui.searching.events import Event
from search_ui.searching.headings import Heading, UnknownFacetError
from search_ui.searching.hits import Hit
from search_ui.searching.live import Answer, LiveCorpus, buckets
from search_ui.searching.state import Search
from search_ui.searching.timeline import Period

SAMPLE = 20  # the newest articles, whose wording is read
LATEST = 4
WORDS = 10
BARS = 110
CANDIDATES = 300  # the commonest nodes, from which companions are chosen
COMPANIONS = 6  # of each facet
NARROWER = 12
NAMED = ("people:", "organisations:")  # facets that file an article by a name alone


class HeadingNotFoundError(FacetwireError):
    def __init__(self) -> None:
        super().__init__("This corpus has no such heading. It may have gone in a rebuild.")


class Companion(NamedTuple):
    node: Node
    articles: int  # under both headings


@dataclass
class Briefing:
    heading: Heading
    path: list[Node]  # from the facet down to the heading
    search: Search  # finds its articles
    total: int
    other_names: list[str]
    descriptions: list[Description]
    words: list[str]  # the articles' own, which filed them here; no names
    periods: list[Period]
    undated: int
    events: list[Event]
    companions: list[tuple[Node, list[Companion]]]  # by facet
    narrower: list[Node]
    latest: list[Hit]

    @property
    def busiest(self) -> Period | None:
        regular = (period for period in self.periods if not period.stray)
        return max(regular, key=lambda period: period.articles, default=None)


def brief(corpus: LiveCorpus, corpus_name: str, heading_id: str) -> Briefing:
    """`corpus_name` is as the reader's address has it."""
    heading, tree = _heading(corpus, heading_id), corpus.headings.tree
    node, search = tree.nodes[heading.id], Search(selected=(heading.id,), corpus=corpus_name)
    query, interval = corpus.query(search), timeline.interval_for(corpus.months, search)
    # Each shard lists all of its nodes, so that the counts are exact.
    nodes = ALL_NODES["terms"] | {"size": CANDIDATES, "shard_size": ALL_NODES["terms"]["size"]}
    summaries = {"nodes": {"terms": nodes}, "time": timeline.aggregation(interval)}
    counted, sampled = corpus.ask(
        counting(query, summaries | events.aggregations(corpus)),
        {
            "query": query,
            "size": SAMPLE,
            "sort": [hits.NEWEST],
            "track_total_hits": False,
            "_source": [*hits.SUMMARY_FIELDS, "text", "reasons"],
        },
    )
    total, found = counted["hits"]["total"]["value"], counted["aggregations"]
    tally = timeline.tally(found["time"])
    periods = timeline.periods(tally, interval, search, BARS)
    # One article for each story, or reprints would vote for its wording.
    sample = {hit["_source"]["story"]: hit for hit in reversed(sampled["hits"]["hits"])}
    newest = [hit for hit in sampled["hits"]["hits"] if sample[hit["_source"]["story"]] is hit]
    texts = [(Hit.of(hit), hit["_source"].get("text") or "") for hit in newest]
    other_names = _other_names(node)
    narrower = sorted(tree.children(node.id), key=lambda child: -child.count)
    return Briefing(
        heading=heading,
        path=tree.path(node.id),
        search=search,
        total=total,
        other_names=other_names,
        descriptions=_descriptions(corpus, node, other_names, texts),
        words=[] if node.id.startswith(NAMED) else _words(node, other_names, newest),
        periods=periods,
        undated=total - sum(articles for _, articles in tally),
        events=events.main(corpus, query, [node.label, *other_names], found),
        companions=_companions(corpus, heading, total, buckets(found["nodes"])),
        narrower=[child for child in narrower[:NARROWER] if child.count],
        latest=[hit for hit, _ in texts[:LATEST]],
    )


def _heading(corpus: LiveCorpus, heading_id: str) -> Heading:
    try:
        heading = corpus.headings[heading_id]
    except UnknownFacetError:
        raise HeadingNotFoundError from None
    if heading.id not in corpus.headings.tree.nodes:
        raise HeadingNotFoundError
    return heading


def _other_names(node: Node) -> list[str]:
    """The aliases, each in one spelling."""
    if node.id.startswith("events:") and any(map(str.islower, node.aliases)):
        return []  # A running story's aliases are the words that it is found by: "Syria", "war".
    names: dict[str, str] = {}
    for name in (node.label, *node.aliases):
        names.setdefault(spelling.words(name) + " ", name)
    if node.id.startswith(NAMED):
        # The label or an acronym with more words is a title or a part: "EU Withdrawal Bill".
        whole = [key for key, name in names.items() if name == node.label or name.isupper()]
        names = {k: n for k, n in names.items() if k in whole or not any(w in k for w in whole)}
    return list(names.values())[1:]


def _descriptions(
    corpus: LiveCorpus, node: Node, other_names: list[str], articles: descriptions.Articles
) -> list[Description]:
    """Phrases for a name that has them, or else whole sentences."""
    found = []
    if node.id.startswith((*NAMED, "places:")):
        person = node.id in kinds.nodes(corpus).get(kinds.PEOPLE, ())
        # A single word, such as a surname, may be somebody else's.
        full = [n for n in other_names if n not in node.label and (" " in n or n.isupper())]
        found = descriptions.phrases([node.label, *full], articles, person=person)
    return found or descriptions.sentences(node.label, articles)


def _words(node: Node, other_names: list[str], sample: list[Answer]) -> list[str]:
    own = node.label, *node.label.split(), *other_names
    names = {spelling.words(name).removesuffix("s") for name in own}
    reasons = (Reason(*r) for hit in sample for r in hit["_source"].get("reasons") or ())
    uses = Counter(word for reason in reasons if reason.node == node.id for word in reason.words)
    found: dict[str, str] = {}
    for word, articles in uses.most_common():
        if articles > 1 and (key := spelling.words(word).removesuffix("s")) not in names:
            found.setdefault(key, word)
    return list(found.values())[:WORDS]


def _companions(
    corpus: LiveCorpus, heading: Heading, total: int, counts: dict[str, int]
) -> list[tuple[Node, list[Companion]]]:
    """Specific nodes that share many of its articles, and more than they would by chance."""
    tree = corpus.headings.tree
    named = frozenset().union(*kinds.nodes(corpus).values())

    def strength(companion: Companion) -> float:
        expected = total * companion.node.count / corpus.size
        return companion.articles * math.log(companion.articles / expected) if expected else 0

    def is_specific(node: Node) -> bool:
        if node.parent is None or node.id in named or not tree.children(node.id):
            return node.parent is not None
        return node.id.startswith("topics:") and tree.nodes[node.parent].parent is not None

    fewest = 1 if total < 10 else 2
    candidates = [
        Companion(tree.nodes[node_id], count)
        for node_id, count in counts.items()
        if count >= fewest and node_id in tree.nodes and is_specific(tree.nodes[node_id])
    ]
    # Nothing above or below a node that is shown is shown too, as they share their articles.
    shown, covered = {heading.id}, {heading.id, *heading.above}
    by_facet: dict[str, list[Companion]] = {facet.id: [] for facet in tree.children(None)}
    for companion in sorted(candidates, key=strength, reverse=True):
        path = [node.id for node in tree.path(companion.node.id)]
        is_new = path[-1] not in covered and shown.isdisjoint(path)
        if is_new and strength(companion) > 0 and len(by_facet[path[0]]) < COMPANIONS:
            by_facet[path[0]].append(companion)
            shown.add(path[-1])
            covered.update(path)
    return [
        (tree.nodes[facet], sorted(found, key=lambda companion: -companion.articles))
        for facet, found in by_facet.items()
        if found
    ]
