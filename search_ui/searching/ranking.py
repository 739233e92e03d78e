"""The order of results. The engine scores words and nodes; its best are then ordered by meaning.

`training/fit_ranking.py` fits the weights in ranking.json.
"""

import base64
import json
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
FEEDBACK = 3  # the best articles, whose meaning is added to the query's
_PLACE = 10_000  # more than the engine's score for any query


class Evidence(NamedTuple):
    """Clauses for each kind of evidence, by the name of its weight."""

    broad: Mapping[str, Sequence[Clause]]  # scored for every article
    close: Mapping[str, Sequence[Clause]]  # needs positions, so scored for the candidates alone


class Candidate(NamedTuple):
    key: str
    story: str
    score: float  # as a share of the best
    embedding: bytes


def weighted(evidence: Mapping[str, Sequence[Clause]]) -> list[Clause]:
    return [
        {"bool": {"should": clauses, "boost": WEIGHTS[name]}}
        for name, clauses in evidence.items()
        if clauses and WEIGHTS[name]
    ]


def request(evidence: Evidence, required: Clause | None) -> dict[str, Any]:
    """For the best articles of the whole corpus, whatever facets are picked."""
    query = {"should": weighted(evidence.broad), "filter": [required] if required else []}
    wanted = {
        "query": {"bool": query},
        "size": CANDIDATES,
        "track_total_hits": False,
        "stored_fields": "_none_",  # which saves reading the articles
        "docvalue_fields": ["key", "story", "embedding"],
    }
    if close := weighted(evidence.close):
        rescore = {"rescore_query": {"bool": {"should": close}}}
        wanted["rescore"] = {"window_size": 2 * CANDIDATES, "query": rescore}
    return wanted


def candidates(answer: Mapping[str, Any]) -> list[Candidate]:
    hits = answer["hits"]["hits"]
    return [
        Candidate(
            fields["key"][0],
            fields["story"][0],
            hit["_score"] / (hits[0]["_score"] or 1),
            # OpenSearch leaves out the padding.
            base64.b64decode(fields.get("embedding", [""])[0] + "=="),
        )
        for hit in hits
        for fields in [hit["fields"]]
    ]


def by_meaning(found: Sequence[Candidate], query: Vector | None) -> list[Candidate]:
    if query is None or not found:
        return list(found)
    lexical = np.array([candidate.score for candidate in found])
    scores = final_scores(lexical, embeddings(found, len(query)), query, WEIGHTS)
    return [found[place] for place in np.argsort(-scores, kind="stable")]


def embeddings(found: Sequence[Candidate], dimensions: int) -> Vector:
    rows = b"".join(candidate.embedding or bytes(dimensions) for candidate in found)
    return np.frombuffer(rows, np.int8).reshape(-1, dimensions).astype(np.float32) / np.float32(127)


def final_scores(
    lexical: NDArray[Any], articles: Vector, query: Vector, weights: Mapping[str, float]
) -> NDArray[Any]:
    scores: NDArray[Any] = lexical + weights["meaning"] * (articles @ query)
    best = articles[np.argsort(-scores, kind="stable")[:FEEDBACK]].mean(axis=0)
    scores += weights["feedback"] * (articles @ best)
    return scores


def placed(ordered: Sequence[Candidate]) -> list[Clause]:
    """Clauses that score these articles above all others, in this order."""
    return [
        {"constant_score": {"filter": {"term": {"key": article.key}}, "boost": _PLACE * place}}
        for place, article in enumerate(reversed(ordered), 1)
    ]
