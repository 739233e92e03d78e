"""Fitting the classifier of names' kinds."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import orjson
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import log_softmax

from indexer.extractors.names.classifier import FILE, KindClassifier, choices, lineages, sparse_rows
from indexer.extractors.names.features import CUES, NameFeatures
from indexer.hierarchies.kinds import kinds
from lexicon.vectors import Vectors

OR_NARROWER = "+"
_LEAST_NAMES = 12  # that have a named feature
# Scaling a block of features up weakens the L2 penalty on its weights.
NAMED, VECTORS, CUE, PENALTY = 1.3, 1.6, 3.5, 1.2
_ITERATIONS = 70


def fit_classifier(
    features: NameFeatures, truth: Sequence[str], weights: Vectors, known: dict[str, str]
) -> KindClassifier:
    """`weights` says how much each example counts. A kind that ends in `OR_NARROWER` is open."""
    counts = Counter(name for row in features.named for name in row)
    names = sorted(name for name, count in counts.items() if count >= _LEAST_NAMES)
    named = sparse_rows(features.named, names)
    columns = {key: column for column, key in enumerate(kinds())}
    within = lineages()[[columns[kind.removesuffix(OR_NARROWER)] for kind in truth]]
    sizes = len(names), features.vectors.shape[1], len(CUES), 1
    fitted = [np.zeros((size, len(columns)), np.float32) for size in sizes]
    for parent, below in choices().items():
        rows = np.flatnonzero(within[:, columns[parent]]) if parent else np.arange(len(truth))
        rows = rows[np.array(truth)[rows] != parent + OR_NARROWER]
        parts = _fit_choice(
            named[rows] * NAMED,
            features.vectors[rows] * VECTORS,
            features.cues[rows][:, below] * CUE,
            within[rows][:, below],
            weights[rows],
            may_stay=bool(parent),
        )
        for whole, part, scale in zip(fitted, parts, (NAMED, VECTORS, CUE, 1), strict=True):
            whole[:, below] = part * scale
    return KindClassifier(names, known, *fitted)


def _fit_choice(
    named: csr_array,
    vectors: Vectors,
    cues: Vectors,
    truth: Vectors,
    weights: Vectors,
    may_stay: bool,
) -> list[Vectors]:
    """A softmax regression whose classes share the weights of their cues."""
    classes = truth.shape[1]
    shapes = (named.shape[1], classes), (vectors.shape[1], classes), (len(CUES), 1), (1, classes)
    ends = np.cumsum([rows * columns for rows, columns in shapes])
    truth = np.hstack([truth, 1 - truth.sum(axis=1, keepdims=True)])
    stay = np.full((len(truth), 1), 0 if may_stay else -30, np.float32)

    def unpacked(flat: NDArray[np.float64]) -> list[Vectors]:
        parts = np.split(flat.astype(np.float32), ends[:-1])
        return [part.reshape(shape) for part, shape in zip(parts, shapes, strict=True)]

    def loss(flat: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        by_name, by_vector, by_cue, bias = unpacked(flat)
        scores = named @ by_name + vectors @ by_vector + cues @ by_cue[:, 0] + bias
        logs = log_softmax(np.hstack([scores, stay]), axis=1)
        errors = ((np.exp(logs) - truth) * weights[:, None])[:, :-1]
        slopes = (
            named.T @ errors,
            vectors.T @ errors,
            np.tensordot(errors, cues),
            errors.sum(axis=0),
        )
        value = PENALTY * (flat @ flat) / 2 - (logs * truth).sum(axis=1) @ weights
        return float(value), np.concatenate([slope.ravel() for slope in slopes]) + PENALTY * flat

    options = {"maxiter": _ITERATIONS}
    return unpacked(
        minimize(loss, np.zeros(ends[-1]), jac=True, method="L-BFGS-B", options=options).x
    )


def save(classifier: KindClassifier) -> None:
    facts = orjson.dumps({"features": classifier.features, "known": classifier.known})
    parts = ("named", "vectors", "cues", "biases")
    # Rounded weights compress to a third.
    arrays = {
        part: (np.round(getattr(classifier, part) * 64) / 64).astype(np.float16) for part in parts
    }
    with Path(str(FILE)).open("wb") as file:
        np.savez_compressed(
            file, allow_pickle=False, facts=np.frombuffer(facts, np.uint8), **arrays
        )
