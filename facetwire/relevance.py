"""Scoring search against queries whose relevant articles are known."""

import math
import secrets
import statistics
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import orjson

from es_mappings.errors import FacetwireError
from es_mappings.indices import Corpus
from facetwire.context import Context
from facetwire.query_encoder import QueryEncoder
from indexer.corpus.indices import Indices
from indexer.reading.entries import Entry
from search_ui.searching import counts, live, results
from search_ui.searching.live import LiveCorpus
from search_ui.searching.state import Search, SearchError

DEPTH = 10


class Judged(NamedTuple):
    query: str
    relevant: frozenset[str]  # the articles' own ids


@dataclass
class Relevance:
    queries: int
    ndcg_at_10: float
    without_results: float  # share of the queries
    median_share: float  # of the corpus that a query matches


def read_judgments(path: Path) -> list[Judged]:
    judged = []
    for number, line in enumerate(path.read_text("utf-8-sig", "replace").split("\n"), 1):
        try:
            row = orjson.loads(line) if line.strip() else None
        except orjson.JSONDecodeError:
            row = ...
        match row:
            case {"query": str(query), "relevant": [_, *_] as relevant} if query.strip():
                judged.append(Judged(query, frozenset(map(str, relevant))))
            case None:
                continue
            case _:
                raise FacetwireError(
                    f'{path}, line {number}: expected {{"query": "…", "relevant": ["id", …]}}.'
                )
    if not judged:
        raise FacetwireError(f"{path} holds no queries.")
    return judged


def ndcg(ranked: Sequence[str], relevant: Collection[str]) -> float:
    """Over the first ten, with binary gains. An id that is listed twice gains once."""
    gains = [1 / math.log2(place + 2) for place in range(DEPTH)]
    places = {ranked.index(found) for found in ranked[:DEPTH] if found in relevant}
    return sum(gains[place] for place in places) / sum(gains[: len(relevant)])


def score(context: Context, corpus: Corpus, judged: Sequence[Judged]) -> Relevance:
    """Each query is run as if typed in the box. One that is refused finds nothing."""

    encode = QueryEncoder(context.lexicon)

    def run(found: LiveCorpus, search: Search) -> tuple[list[str], float]:
        (total,) = counts.totals(found, [search])
        hits = results.listed(found, search, encode)
        return [hit.id for hit in hits], total / max(found.size, 1)

    gains, shares = [], []
    for query, relevant in judged:
        try:
            ranked, share = live.run(context.client, corpus.name, Search.parse({"q": [query]}), run)
        except SearchError:
            ranked, share = [], 0
        gains.append(ndcg(ranked, relevant))
        shares.append(share)
    empty = shares.count(0) / len(shares)
    return Relevance(len(judged), statistics.fmean(gains), empty, statistics.median(shares))


@contextmanager
def scratch_corpus(context: Context, entries: Iterable[Entry]) -> Iterator[Corpus]:
    """These articles, indexed for as long as the block lasts."""
    corpus = Corpus(f"evaluation-{secrets.token_hex(6)}")
    try:
        context.writer(corpus).index(entries)
        yield corpus
    finally:
        Indices(context.client, corpus).delete_all()
