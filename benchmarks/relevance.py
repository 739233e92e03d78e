"""nDCG@10 of Facetwire, BM25, and BM25 with MiniLM on every article, on the same queries.

    python -m benchmarks.relevance FOLDER [SET...]

FOLDER holds the collections, as docs/searching.md lists them. The hybrid's embeddings are cached.
"""

import gzip
import hashlib
import random
import secrets
import statistics
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import click
import numpy as np
import orjson
from elasticsearch import Elasticsearch, helpers

from es_mappings.indices import Corpus
from es_mappings.records import Article
from facetwire import relevance
from facetwire.context import Context
from facetwire.relevance import DEPTH, Judged
from indexer.reading.entries import Accepted

Row = dict[str, Any]
BM25_SHARE = 0.4  # of the hybrid's score
BM25_DEPTH = 1000
TOKENS = 128  # of each article that the hybrid encodes
SMALLEST_TAG = 5  # articles


def _labels(kind: str, least: int) -> Callable[[Path, list[Row]], list[Judged]]:
    def judged(_folder: Path, rows: list[Row]) -> list[Judged]:
        ids = defaultdict(set)
        for row in rows:
            for label in row["labels"].get(kind, ()):
                ids[label].add(row["id"])
        return [Judged(q, frozenset(found)) for q, found in ids.items() if len(found) >= least]

    return judged


def _standfirsts(_folder: Path, rows: list[Row]) -> list[Judged]:
    return [Judged(r["standfirst"], frozenset([r["id"]])) for r in rows if r.get("standfirst")]


def _given(name: str) -> Callable[[Path, list[Row]], list[Judged]]:
    return lambda folder, _: relevance.read_judgments(folder / "search" / name / "queries.jsonl")


# The folder of each set's articles, and its queries.
SETS = {
    "time": ("search/time", _given("time")),
    "roundups": ("news/allsides", _given("roundups")),
    "roundups-2021": ("news/roundups-2021", _labels("story", 1)),
    "tags": ("news/guardian-2025-10", _labels("tags", SMALLEST_TAG)),
    "standfirsts": ("news/guardian-2025-10", _standfirsts),
}


def read_rows(folder: Path) -> list[Row]:
    files = sorted(folder.glob("*.jsonl.gz"))
    return [
        orjson.loads(row) for f in files for row in gzip.decompress(f.read_bytes()).splitlines()
    ]


@contextmanager
def plain_index(client: Elasticsearch, texts: list[str]) -> Iterator[str]:
    """The engine's own English analyzer, with its stop words and stems."""
    index = f"facetwire-benchmark-{secrets.token_hex(4)}"
    fields = {"text": {"type": "text", "analyzer": "english", "index_options": "freqs"}}
    client.indices.create(
        index=index, mappings={"_source": {"enabled": False}, "properties": fields}
    )
    try:
        helpers.bulk(client, ({"_index": index, "_id": n, "text": t} for n, t in enumerate(texts)))
        client.indices.refresh(index=index)
        yield index
    finally:
        client.indices.delete(index=index)


def embeddings(context: Context, texts: list[str]) -> np.ndarray:
    def encode(folder: Path) -> None:
        np.save(folder / "vectors.npy", context.lexicon.encoder().encode(texts, TOKENS))

    digest = hashlib.sha256(orjson.dumps(texts)).hexdigest()[:16]
    return np.load(context.lexicon.folder(f"benchmark-embeddings-{digest}", encode) / "vectors.npy")


def peers(context: Context, rows: list[Row], judged: list[Judged]) -> tuple[float, float]:
    """BM25's score, and the hybrid's, which adds BM25 as a share of its best to the cosine."""
    texts = [f"{row['title']}\n{row['text']}".strip() for row in rows]
    vectors, gains = embeddings(context, texts), []
    with plain_index(context.client, texts) as index:
        for query, relevant in judged:
            match = {"match": {"text": query}}
            hits = context.client.search(index=index, query=match, size=BM25_DEPTH)["hits"]["hits"]
            bm25 = np.zeros(len(rows))
            for hit in hits:
                bm25[int(hit["_id"])] = hit["_score"] / hits[0]["_score"]
            cosines = vectors @ context.lexicon.encoder().encode([query])[0]
            hybrid = np.argsort(-(BM25_SHARE * bm25 + (1 - BM25_SHARE) * cosines))[:DEPTH]
            rankings = [int(hit["_id"]) for hit in hits[:DEPTH]], hybrid
            gains.append([relevance.ndcg([rows[n]["id"] for n in r], relevant) for r in rankings])
    bm25_gains, hybrid_gains = zip(*gains, strict=True)
    return statistics.fmean(bm25_gains), statistics.fmean(hybrid_gains)


def unlabelled(rows: list[Row]) -> Iterator[Accepted]:
    """Facetwire is shown neither the labels nor the standfirsts."""
    for row in rows:
        article = Article(row["id"], "benchmark", row["id"], row["title"], row["text"], row["date"])
        yield Accepted(article, article.key, "global")


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("sets", nargs=-1, type=click.Choice(list(SETS)))
@click.option("--indexed", metavar="PREFIX", help="Use corpora named PREFIX plus a folder's name.")
@click.option("--most", default=5000, help="Sample this many of a larger set's queries.")
def main(folder: Path, sets: tuple[str, ...], indexed: str | None, most: int) -> None:
    context, corpora = Context(), {}
    print("| nDCG@10 | Queries | BM25 | Hybrid | Facetwire | Find nothing | Median share matched |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    with ExitStack() as stack:
        for name in sets or SETS:
            articles, queries = SETS[name]
            rows = read_rows(folder / articles)
            judged = queries(folder, rows)
            judged = random.Random(1).sample(judged, min(most, len(judged)))
            if indexed:
                corpora[articles] = Corpus(indexed + Path(articles).name)
            elif articles not in corpora:
                scratch = relevance.scratch_corpus(context, unlabelled(rows))
                corpora[articles] = stack.enter_context(scratch)
            ours = relevance.score(context, corpora[articles], judged)
            bm25, hybrid = peers(context, rows, judged)
            print(
                f"| {name} | {len(judged):,} | {bm25:.3f} | {hybrid:.3f} | {ours.ndcg_at_10:.3f} "
                f"| {ours.without_results:.1%} | {ours.median_share:.1%} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
