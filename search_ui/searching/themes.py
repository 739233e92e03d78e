"""Facets for one set of results: what sets it apart from the corpus, as a small hierarchy."""

from collections import ChainMap, defaultdict
from dataclasses import dataclass

from discovery.contrast import distinctive
from discovery.subsumption import subsume
from es_mappings.records import Node
from search_ui.searching import selection, spelling, syntax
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


@dataclass
class Theme:
    heading: Heading
    count: int
    children: list["Theme"]


def themes(corpus: LiveCorpus, search: Search) -> tuple[int, list[Theme]]:
    """The number of results, and their themes, most distinctive first."""
    query = selection.query(corpus.headings, search)
    counted, sampled = corpus.ask(_counts_request(query), _sample_request(query))
    total, counts = counted["hits"]["total"]["value"], _candidates(corpus, counted)
    # A click must give the count: so nothing that would widen an "any of these" facet.
    chosen = [
        heading
        for heading in _ranked(corpus, total, counts, most=NEARLY_ALL * total)
        if heading.facet not in search.any_of
    ][:THEMES]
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
    return total, children[None]


def key_terms(corpus: LiveCorpus, search: Search) -> list[str]:
    """The words asked for, then the results' distinctive labels, or else their commonest."""
    terms = (term for group in syntax.parse(search.q) for term in group)
    asked = " ".join(term.text for term in terms if not term.negated)
    (counted,) = corpus.ask(_counts_request(selection.query(corpus.headings, search)))
    total = counted["hits"]["total"]["value"]
    ranked = _ranked(corpus, total, _candidates(corpus, counted), most=total)
    commonest = buckets(counted["aggregations"]["terms"])
    labels = [heading.label for heading in ranked] or list(commonest)
    found = [label for label in labels if label.lower() not in asked.lower()]
    return ([asked, *found] if asked else found)[:KEY_TERMS]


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
        if count > 1 and spelling.words(term) not in corpus.node_names:
            counts[TERM.heading_id(term)] = count
    return counts


def _ranked(corpus: LiveCorpus, total: int, counts: dict[str, int], most: float) -> list[Heading]:
    dividing = {heading_id: count for heading_id, count in counts.items() if count <= most}
    # A term too rare to be among the corpus's counts is taken to be in these results alone.
    everywhere = ChainMap(corpus.heading_counts, counts)
    by_label: dict[str, Heading] = {}
    for heading_id in distinctive(dividing, total, everywhere, corpus.size, 3 * THEMES):
        heading = corpus.headings[heading_id]
        by_label.setdefault(spelling.words(heading.label).removesuffix("s"), heading)
    return list(by_label.values())
