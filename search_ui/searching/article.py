"""One article: its text, where it is filed and why, and the stories near it."""

from dataclasses import dataclass
from typing import NamedTuple

from es_mappings.errors import FacetwireError
from es_mappings.records import Node, Reason
from search_ui.searching import hits
from search_ui.searching.headings import TERM, Heading, Headings, UnknownFacetError
from search_ui.searching.hits import Hit
from search_ui.searching.live import Answer, LiveCorpus, Request

RELATED = 6
REPRINTS = 20
LIKENESSES = 30  # of an article's terms, and of its nodes, that find related stories

STORED_FIELDS = [*hits.SUMMARY_FIELDS, "text", "columns", "facets", "terms", "reasons"]


class ArticleNotFoundError(FacetwireError):
    def __init__(self) -> None:
        super().__init__("This corpus has no such article. It may have been removed.")


class Filing(NamedTuple):
    path: list[Node]
    words: list[str]  # the article's own, which put it there
    resources: list[str]


@dataclass
class Article:
    hit: Hit
    text: str
    columns: list[Heading]
    facets: list[str]  # ids, ancestors included, in the tree's order
    terms: list[str]
    filings: list[Filing]  # one for each node that it is not in only through a narrower one

    @classmethod
    def of(cls, corpus: LiveCorpus, found: Answer) -> "Article":
        stored, headings = found["_source"], corpus.headings
        facets = [node for node in stored.get("facets") or () if node in corpus.positions]
        facets.sort(key=corpus.positions.__getitem__)
        return cls(
            hit=Hit.of(found),
            text=stored.get("text") or "",
            columns=headings.named_columns(stored.get("columns") or ()),
            facets=facets,
            terms=stored.get("terms") or [],
            filings=_filings(headings, facets, [Reason(*r) for r in stored.get("reasons") or ()]),
        )


class Neighbours(NamedTuple):
    related: list[Hit]
    reprints: list[Hit]


def fetch(corpus: LiveCorpus, article_id: str) -> Article:
    (answer,) = corpus.ask({"query": {"ids": {"values": [article_id]}}, "_source": STORED_FIELDS})
    if not answer["hits"]["hits"]:
        raise ArticleNotFoundError
    return Article.of(corpus, answer["hits"]["hits"][0])


def neighbours(corpus: LiveCorpus, article: Article) -> Neighbours:
    same_story = {"term": {"story": article.hit.story}}
    itself = {"ids": {"values": [article.hit.article_id]}}
    nodes = sorted((filing.path[-1] for filing in article.filings), key=lambda node: node.count)
    # Each shared term or node scores by its rarity.
    alike: list[Request] = [
        *({"term": {TERM.name: term}} for term in article.terms[:LIKENESSES]),
        *({"term": {"facets": node.id}} for node in nodes[:LIKENESSES]),
        {"match": {"title": {"query": article.hit.title[:200], "boost": 0.5}}},
    ]
    related, reprints = corpus.ask(
        {
            "query": {"bool": {"should": alike, "minimum_should_match": 2, "must_not": same_story}},
            "collapse": {"field": "story"},
            "size": RELATED,
            "track_total_hits": False,
            "_source": hits.SUMMARY_FIELDS,
        },
        {
            "query": {"bool": {"filter": same_story, "must_not": itself}},
            "sort": [hits.NEWEST],
            "size": REPRINTS,
            "_source": hits.SUMMARY_FIELDS,
        },
    )
    return Neighbours(hits.listed(related), hits.listed(reprints))


def _filings(headings: Headings, facets: list[str], reasons: list[Reason]) -> list[Filing]:
    tree = headings.tree
    parents = {tree.nodes[node_id].parent for node_id in facets}
    narrowest = {
        node_id: Filing(tree.path(node_id), [], []) for node_id in facets if node_id not in parents
    }
    for reason in reasons:
        try:
            filing = narrowest.get(headings[reason.node].id)
        except UnknownFacetError:  # hidden by an editor
            continue
        if filing:
            filing.words.extend(word for word in reason.words if word not in filing.words)
            if reason.resource not in filing.resources:
                filing.resources.append(reason.resource)
    return list(narrowest.values())
