"""The order of results. The engine scores words and nodes, and its best are then reordered.

`training/fit_ranking.py` fits the weights in ranking.json.
"""

import base64
import json
import sys
from collections.abc import Callable, Mapping, Sequence
from importlib.resources import files
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from search_ui.searching.syntax import Clause

Vector = NDArray[np.float32]
# A text's unit vector, in the space of the articles' embeddings; None if there is no encoder.
Encode = Callable[[str], Vector | None]

WEIGHTS: dict[str, float] = json.loads(files(__package__).joinpath("ranking.json").read_bytes())
CANDIDATES = 50
SHORT_QUERY = 4  # words; in a longer one, the articles' nodes would add too little to be fetched
FEEDBACK_SHARPNESS = 15  # of the softmax that says how much each article counts as a best one
NEWS_CYCLE = 3  # days
_DAY = 86_400_000  # milliseconds
_PLACE = 10_000  # more than the engine's score for any query


class Evidence(NamedTuple):
    """Clauses for each kind of evidence, by the name of its weight."""

    broad: Mapping[str, Sequence[Clause]]  # scored for every article
    close: Mapping[str, Sequence[Clause]]  # needs positions, so scored for the candidates alone


class Candidate(NamedTuple):
    key: str
    score: float  # as a share of the best
    embedding: bytes
    day: float  # since 1970; NaN if undated
    nodes: Sequence[str]
    event: str


class Signals(NamedTuple):
    """What reorders the candidates."""

    meaning: NDArray[Any]  # each one's cosine to the query
    likeness: Mapping[str, NDArray[Any]]  # of each to each, by the name of its weight


def weighted(evidence: Mapping[str, Sequence[Clause]]) -> list[Clause]:
    return [
        {"bool": {"should": clauses, "boost": WEIGHTS[name]}}
        for name, clauses in evidence.items()
        if clauses and WEIGHTS[name]
    ]


def request(evidence: Evidence, required: Clause | None, words: int) -> dict[str, Any]:
    """For the best articles of the whole corpus, whatever facets are picked."""
    query = {"should": weighted(evidence.broad), "filter": [required] if required else []}
    fields = ["key", "event", "embedding", {"field": "day", "format": "epoch_millis"}]
    wanted = {
        "query": {"bool": query},
        "size": CANDIDATES,
        "track_total_hits": False,
        "stored_fields": "_none_",  # which saves reading the articles
        "docvalue_fields": [*fields, "facets"] if words <= SHORT_QUERY else fields,
    }
    if close := weighted(evidence.close):
        rescore = {"rescore_query": {"bool": {"should": close}}}
        wanted["rescore"] = {"window_size": 2 * CANDIDATES, "query": rescore}
    return wanted


def candidates(answer: Mapping[str, Any]) -> list[Candidate]:
    hits = [hit for hit in answer["hits"]["hits"] if hit["_score"]]
    return [
        Candidate(
            fields["key"][0],
            hit["_score"] / hits[0]["_score"],
            # OpenSearch leaves out the padding.
            base64.b64decode(fields.get("embedding", [""])[0] + "=="),
            float(fields.get("day", ["nan"])[0]) / _DAY,
            [*map(sys.intern, fields.get("facets", ()))],
            fields["event"][0],
        )
        for hit in hits
        for fields in [hit["fields"]]
    ]


def signals(
    found: Sequence[Candidate], query: Vector | None, words: int, rarity: Callable[[str], float]
) -> Signals:
    size = max(len(candidate.embedding) for candidate in found)
    rows = b"".join(candidate.embedding or bytes(size) for candidate in found)
    vectors = np.frombuffer(rows, np.int8).reshape(len(found), size) / np.float32(127)
    days = np.array([candidate.day for candidate in found])
    likeness = {
        "like_in_meaning": vectors @ vectors.T,
        "like_in_date": np.nan_to_num(np.exp(-abs(days[:, None] - days) / NEWS_CYCLE)),
        "like_in_nodes": _shared_nodes(found, rarity) / words,
    }
    return Signals(
        vectors @ query if size and query is not None else np.zeros(len(found)), likeness
    )


def _shared_nodes(found: Sequence[Candidate], rarity: Callable[[str], float]) -> NDArray[Any]:
    columns: dict[str, int] = {}
    nodes = [columns.setdefault(node, len(columns)) for each in found for node in each.nodes]
    filed = np.zeros((len(found), len(columns)), np.float32)
    filed[np.repeat(np.arange(len(found)), [len(each.nodes) for each in found]), nodes] = 1
    filed *= np.array([*map(rarity, columns)], np.float32)
    filed /= np.maximum(np.linalg.norm(filed, axis=1, keepdims=True), 1e-9)
    return filed @ filed.T


def final_scores(
    lexical: NDArray[Any], found: Signals, weights: Mapping[str, float]
) -> NDArray[Any]:
    """Words and meaning, then pseudo-relevance feedback: each article's likeness to the best."""
    scores = lexical + weights["meaning"] * found.meaning
    best = np.exp(FEEDBACK_SHARPNESS * (scores - scores.max()))
    best /= best.sum()
    feedback = (weights[kind] * (matrix @ best) for kind, matrix in found.likeness.items())
    return np.asarray(scores + sum(feedback))


def reordered(found: Sequence[Candidate], given: Signals) -> list[Candidate]:
    scores = final_scores(np.array([candidate.score for candidate in found]), given, WEIGHTS)
    return [found[place] for place in np.argsort(-scores, kind="stable")]


def placed(ordered: Sequence[Candidate]) -> list[Clause]:
    """Clauses that score these articles above all others, in this order."""
    return [
        {"constant_score": {"filter": {"term": {"key": article.key}}, "boost": _PLACE * place}}
        for place, article in enumerate(reversed(ordered), 1)
    ]
