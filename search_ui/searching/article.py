"""One article: its text, where it is filed and why, and the stories near it."""

import re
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
OPENING = 4000  # characters whose words find related stories
TERMS_COMPARED = 10
WALL_OF_TEXT = 1500  # characters

# Some sentences, ending where a full stop cannot be that of "Mr." or "U.S."
_PARAGRAPH = re.compile(r".{380}.*?(?:[a-z]{4}[.!?][\"”]?(?= [A-Z\"“])|$)|.+")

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

    @property
    def paragraphs(self) -> list[str]:
        """Archives often lose their line breaks. Such a text is divided for the eye's sake."""
        lines = [line for line in self.text.splitlines() if line.strip()]
        if len(lines) == 1 and len(lines[0]) > WALL_OF_TEXT:
            return _PARAGRAPH.findall(lines[0])
        return lines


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
    like = [article.hit.title[:OPENING]] * 2 + [article.text[:OPENING]]
    how = {"min_term_freq": 1, "min_doc_freq": 2, "minimum_should_match": "15%"}
    # Each shared word or key term scores by its rarity.
    alike: list[Request] = [
        {"more_like_this": {"fields": ["text"], "like": like, **how}},
        *({"term": {TERM.name: term}} for term in article.terms[:TERMS_COMPARED]),
    ]
    related, reprints = corpus.ask(
        {
            "query": {"bool": {"should": alike, "must_not": same_story}},
            "collapse": {"field": "story"},
            "size": RELATED,
            "track_total_hits": False,
            "_source": [*hits.SUMMARY_FIELDS, "text"],  # in case one has no headline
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
