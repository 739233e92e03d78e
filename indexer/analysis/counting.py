"""Writing original and expanded terms to the engine, which counts df and df_C."""

from collections.abc import Callable, Mapping, Sequence
from operator import itemgetter
from typing import Any

import ahocorasick
import orjson
from elasticsearch import Elasticsearch

from es_mappings.indices import article_id
from indexer.analysis.expansion import Expansion
from indexer.analysis.spool import Batch
from indexer.corpus.bulk import BulkWriter, refresh
from indexer.corpus.terms import article_words
from indexer.progress import Advance
from indexer.terms import Term
from indexer.workers import Workers
from lexicon.words import words

Lines = list[tuple[str, bytes]]  # each with its article's id, by which a removal finds it

_MOST_BUCKETS = 60_000  # Both engines refuse more than about 65,000.
_AIM = 50_000
_LONGEST_TERM = 200


def engine_term(label: str) -> str:
    """A label as the terms index holds it."""
    return " ".join(words(label))[:_LONGEST_TERM]


def context_terms(expansion: Expansion) -> dict[Term, frozenset[str]]:
    """What expansion gives an article for each of its important terms."""
    labels = {c.label for found in expansion.values() for _, context in found for c in context.path}
    plain = {label: engine_term(label) for label in labels}
    return {
        term: frozenset(plain[concept.label] for _, context in found for concept in context.path)
        - {""}
        for term, found in expansion.items()
    }


def write_terms(
    client: Elasticsearch,
    index: str,
    batches: Sequence[Batch],
    context: Mapping[Term, frozenset[str]],
    workers: Workers,
    advance: Advance,
) -> None:
    with BulkWriter(client, index) as bulk:
        for batch, lines in zip(batches, workers.map(_term_lister, batches, context), strict=True):
            for document_id, line in lines:
                bulk.put(document_id, line)
            advance(batch.size)
    refresh(client, index)


def _term_lister(context: Mapping[Term, frozenset[str]]) -> Callable[[Batch], Lines]:
    known = {engine_term(term.label) for term in context if term.kind != "topic"}
    phrases = ahocorasick.Automaton()
    for phrase in known.union(*context.values()):
        if " " in phrase:
            phrases.add_word(f" {phrase} ", phrase)
    phrases.make_automaton()

    def list_terms(batch: Batch) -> Lines:
        lines = []
        for article, reading in zip(batch.articles.load(), batch.readings.load(), strict=True):
            text = article_words(article.title, article.text)
            original = set(text)
            if len(phrases):
                original.update(map(itemgetter(1), phrases.iter(f" {' '.join(text)} ")))
            expanded = frozenset().union(
                *(context[mention.term] for _, mention in reading.mentions)
            )
            # With only the additions in the second field, df_C is the sum of two counts.
            line = orjson.dumps({"original": [*original], "added": [*expanded - original]})
            lines.append((article_id(article.key), line))
        return lines

    return list_terms


def document_frequencies(
    client: Elasticsearch, index: str, field: str, advance: Advance
) -> dict[str, int]:
    """Every term of the field, with its exact count.

    The terms are asked for in partitions small enough for every shard to report all of its own.
    That is several times quicker than paging through a `composite` aggregation.
    """

    def aggregate(aggregation: dict[str, Any]) -> Any:
        return client.search(
            index=index,
            size=0,
            track_total_hits=False,
            request_cache=False,
            allow_partial_search_results=False,
            aggs={"terms": aggregation},
        )["aggregations"]["terms"]

    estimate = aggregate({"cardinality": {"field": field}})["value"]
    counts: dict[str, int] = {}
    waiting = [(number, estimate // _AIM + 1) for number in range(estimate // _AIM + 1)]
    while waiting:
        number, partitions = waiting.pop()
        include = {"partition": number, "num_partitions": partitions}
        answer = aggregate(
            {
                "terms": {
                    "field": field,
                    "size": _MOST_BUCKETS,
                    "include": include,
                    "order": {"_key": "asc"},
                }
            }
        )
        if answer["sum_other_doc_count"]:
            # A term's partition is its hash modulo their number, so these two make up this one.
            waiting += [(number, 2 * partitions), (number + partitions, 2 * partitions)]
            continue
        counts.update((bucket["key"], bucket["doc_count"]) for bucket in answer["buckets"])
        advance(len(answer["buckets"]))
    return counts
