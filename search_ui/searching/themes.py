"""Facets for one set of results: what sets it apart, as a small hierarchy.

Results within a period are compared with the same search's earlier articles, and other
results with the corpus.
"""

from collections import ChainMap, defaultdict
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from discovery.contrast import distinctive
from discovery.subsumption import subsume
from es_mappings.records import Node
from search_ui.searching import spelling
from search_ui.searching.counts import ALL_NODES, counting
from search_ui.searching.headings import TERM, Heading
from search_ui.searching.live import LiveCorpus, Request, buckets
from search_ui.searching.state import Search

THEMES = 24
KEY_TERMS = 12
CANDIDATE_TERMS = 200
SAMPLE = 150  # articles whose co-occurrences arrange the themes; the counts are of all
DEPTH = 3
BROAD = 0.1  # a class on more of the corpus than this says little, and would subsume the rest
NEARLY_ALL = 0.9  # a heading on more of the results than this does not divide them
FEWEST_EARLIER = 5  # articles; against fewer, everything would be new
GROWTH = 2  # a heading is new if its share of the articles has grown so many times


@dataclass
class Theme:
    heading: Heading
    count: int
    children: list["Theme"]


class Themes(NamedTuple):
    total: int
    themes: list[Theme]  # most distinctive first
    earlier: int  # the articles that they are new against; 0 if compared with the corpus


def themes(corpus: LiveCorpus, search: Search) -> Themes:
    query = corpus.query(search)
    counted, sampled = corpus.ask(_counts_request(query), _sample_request(query))
    total, counts = counted["hits"]["total"]["value"], _candidates(corpus, counted)
    earlier, then = _earlier(corpus, search, counted)
    if earlier:
        ranked = _new(corpus, total, counts, earlier, then)
    else:
        ranked = _ranked(corpus, total, counts, most=NEARLY_ALL * total)
    chosen = ranked[:THEMES]
    ids = [heading.id for heading in chosen]
    known = {h.id: above for h in chosen for above in h.above if above in ids}
    documents = [
        [*fields.get("facets", ()), *map(TERM.heading_id, fields.get("terms", ()))]
        for fields in (hit.get("fields", {}) for hit in sampled["hits"]["hits"])
    ]
    parents = subsume(documents, ids, known)

    def shown_under(heading_id: str) -> str | None:
        path: list[str] = []
        while (parent := parents[heading_id]) is not None:
            path.insert(0, heading_id := parent)
        return path[: DEPTH - 1][-1] if path else None

    children: dict[str | None, list[Theme]] = defaultdict(list)
    for heading in chosen:
        theme = Theme(heading, counts[heading.id], children[heading.id])
        children[shown_under(heading.id)].append(theme)
    return Themes(total, children[None], earlier)


def before(search: Search) -> Search | None:
    """The same search up to the start of its period, if it has one."""
    if not search.start or search.start == date.min:
        return None
    return search.between(None, search.start - timedelta(1))


def key_terms(corpus: LiveCorpus, search: Search) -> list[str]:
    """The results' distinctive labels, or else their commonest."""
    (counted,) = corpus.ask(_counts_request(corpus.query(search)))
    total = counted["hits"]["total"]["value"]
    ranked = _ranked(corpus, total, _candidates(corpus, counted), most=total)
    commonest = buckets(counted["aggregations"]["terms"])
    labels = [heading.label for heading in ranked] or list(commonest)
    return labels[:KEY_TERMS]


def _counts_request(query: Request) -> Request:
    terms = {"terms": {"field": TERM.name, "size": CANDIDATE_TERMS}}
    return counting(query, {"nodes": ALL_NODES, "terms": terms})


def _sample_request(query: Request) -> Request:
    chance = {"random_score": {"seed": 1, "field": "_seq_no"}}
    shuffled = {"query": {"bool": {"filter": query}}, "boost_mode": "replace"}
    return {
        "query": {"function_score": shuffled | {"functions": [chance]}},
        "size": SAMPLE,
        "track_total_hits": False,
        "stored_fields": "_none_",
        "docvalue_fields": ["facets", TERM.name],
    }


def _candidates(corpus: LiveCorpus, counted: Request) -> dict[str, int]:
    """Counts by heading id. A term gives way to the node of the same name."""
    tree = corpus.headings.tree

    def is_specific(node: Node) -> bool:
        if node.parent is None or not tree.children(node.id):
            return node.parent is not None
        return tree.nodes[node.parent].parent is not None and node.count <= BROAD * corpus.size

    counts = {
        node_id: count
        for node_id, count in buckets(counted["aggregations"]["nodes"]).items()
        if count > 1 and node_id in tree.nodes and is_specific(tree.nodes[node_id])
    }
    for term, count in buckets(counted["aggregations"]["terms"]).items():
        if count > 1 and spelling.words(term) not in corpus.names.nodes:
            counts[TERM.heading_id(term)] = count
    return counts


def _ranked(corpus: LiveCorpus, total: int, counts: dict[str, int], most: float) -> list[Heading]:
    dividing = {heading_id: count for heading_id, count in counts.items() if count <= most}
    # A term too rare to be among the corpus's counts is taken to be in these results alone.
    everywhere = ChainMap(corpus.heading_counts, counts)
    return _headings(corpus, distinctive(dividing, total, everywhere, corpus.size, 3 * THEMES))


def _earlier(corpus: LiveCorpus, search: Search, counted: Request) -> tuple[int, dict[str, int]]:
    """How many articles the search finds before its period, and their counts by heading id."""
    if not (earlier := before(search)):
        return 0, {}
    aggregations = {"nodes": ALL_NODES}
    if terms := list(buckets(counted["aggregations"]["terms"])):
        aggregations["terms"] = {
            "terms": {"field": TERM.name, "include": terms, "size": len(terms)}
        }
    (answer,) = corpus.ask(counting(corpus.query(earlier), aggregations))
    total, found = answer["hits"]["total"]["value"], answer["aggregations"]
    if total < FEWEST_EARLIER:
        return 0, {}
    by_term = buckets(found["terms"]) if terms else {}
    return total, buckets(found["nodes"]) | {TERM.heading_id(t): n for t, n in by_term.items()}


def _new(
    corpus: LiveCorpus, total: int, counts: dict[str, int], earlier: int, then: dict[str, int]
) -> list[Heading]:
    grown = {h: n for h, n in counts.items() if n * earlier >= GROWTH * then.get(h, 0) * total}
    both = {heading_id: count + then.get(heading_id, 0) for heading_id, count in grown.items()}
    return _headings(corpus, distinctive(grown, total, both, total + earlier, 3 * THEMES))


def _headings(corpus: LiveCorpus, ids: list[str]) -> list[Heading]:
    """The first of each label, singular or plural."""
    by_label: dict[str, Heading] = {}
    for heading in map(corpus.headings.__getitem__, ids):
        by_label.setdefault(spelling.words(heading.label).removesuffix("s"), heading)
    return list(by_label.values())
