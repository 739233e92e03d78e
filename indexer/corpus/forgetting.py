"""Keeping what a model learnt from articles that were taken down off later articles.

A model may know a full name from one article alone, and give it to another that has the surname.
"""

from collections.abc import Iterable

from es_mappings.records import Article
from indexer.corpus.batches import batches
from indexer.corpus.build import Build
from indexer.corpus.identity import words
from indexer.results import Filing


def without_forgotten(build: Build, articles: list[Article], filings: list[Filing]) -> list[Filing]:
    """Drop the terms that complete an article's words, where no published article has them."""
    completing = []
    for article, filing in zip(articles, filings, strict=True):
        own = set(words(f"{article.title} {article.text}"))
        parts = {term: set(words(term)) for term in (*filing.terms, *filing.context)}
        completing.append({term for term in parts if parts[term] & own and parts[term] - own})
    unknown = _in_no_article(build, set().union(*completing))
    return [
        filing._replace(
            terms=[term for term in filing.terms if term not in dropped],
            context=[term for term in filing.context if term not in dropped],
        )
        for filing, doubtful in zip(filings, completing, strict=True)
        for dropped in [doubtful & unknown]
    ]


def _in_no_article(build: Build, phrases: Iterable[str]) -> set[str]:
    unknown = set()
    for batch in batches(phrases, 200):
        queries = [
            {"multi_match": {"query": phrase, "type": "phrase", "fields": ["title", "text"]}}
            for phrase in batch
        ]
        answer = build.client.search(
            index=build.index("search"), size=0, aggs={"uses": {"filters": {"filters": queries}}}
        )
        uses = zip(batch, answer["aggregations"]["uses"]["buckets"], strict=True)
        unknown |= {phrase for phrase, bucket in uses if not bucket["doc_count"]}
    return unknown
