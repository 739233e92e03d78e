"""Fitting the classifier of names' kinds."""

from pathlib import Path

import numpy as np
import orjson
from scipy.special import softmax

from indexer.extractors.names.classifier import FILE, KindClassifier
from indexer.extractors.names.features import NameFeatures
from indexer.hierarchies.kinds import kinds, lineages
from lexicon.vectors import Vectors

_LEAST_NAMES = 12  # that have a hashed feature
_EPOCHS, _BATCH, _DROPOUT = 24, 256, 0.25
_RATES = 0.3, 0.15, 0.3  # for hashed features, vectors and cues


_DAMPING = 5  # keeps the steps of rare features small


def fit_classifier(
    features: NameFeatures, truth: Vectors, weights: Vectors, known: dict[str, str]
) -> KindClassifier:
    """By AdaGrad with dropout. `truth` has 1 for each kind that an example may be of."""
    random = np.random.default_rng(0)
    distinct, counts = np.unique(features.hashed.indices, return_counts=True)
    used = distinct[counts >= _LEAST_NAMES]
    hashed = features.hashed[:, used]
    # A cue has one weight for all kinds, and one more for the kinds below each.
    parents = [kind.path[:-1] for kind in kinds().values()]
    siblings = [[one == parent for one in parents] for parent in dict.fromkeys(parents)]
    shared = np.array([*siblings, [True] * len(parents)], np.float32)
    shapes = (len(used), len(parents)), (features.vectors.shape[1], len(parents))
    fitted = [
        np.zeros(shape, np.float32) for shape in (*shapes, (features.cues.shape[2], len(shared)))
    ]
    squares = [np.zeros_like(part) for part in fitted]

    def dropped(values: Vectors) -> Vectors:
        return values * (random.random(values.shape, np.float32) > _DROPOUT) / (1 - _DROPOUT)

    orders = (random.permutation(len(truth)) for _ in range(_EPOCHS))
    batches = [rows for order in orders for rows in np.array_split(order, len(truth) // _BATCH)]
    for step, rows in enumerate(batches):
        sparse, dense, cues = hashed[rows], dropped(features.vectors[rows]), features.cues[rows]
        sparse.data = dropped(sparse.data)
        steps = sparse @ fitted[0] + dense @ fitted[1]
        steps += np.einsum("nkc,ck->nk", cues, fitted[2] @ shared)
        found = softmax(steps @ lineages().T, axis=1)
        wanted = (found + 1e-12) * truth[rows]
        errors = (
            (found - wanted / wanted.sum(axis=1, keepdims=True)) * weights[rows, None] @ lineages()
        )
        slopes = (
            sparse.T @ errors,
            dense.T @ errors,
            np.einsum("nkc,nk->ck", cues, errors) @ shared.T,
        )
        for part, square, slope, rate in zip(fitted, squares, slopes, _RATES, strict=True):
            square += slope**2
            part -= rate * (1 - step / len(batches)) * slope / (np.sqrt(square) + _DAMPING)
    return KindClassifier(known, used, fitted[0], fitted[1], fitted[2] @ shared)


def save(classifier: KindClassifier) -> None:
    # Rounded weights compress to a third.
    weights = {
        part: (np.round(getattr(classifier, part) * 128) / 128 + 0).astype(np.float16)
        for part in ("hashed", "vectors", "cues")
    }
    known = np.frombuffer(orjson.dumps(classifier.known), np.uint8)
    with Path(str(FILE)).open("wb") as file:
        np.savez_compressed(file, known=known, features=classifier.features, **weights)
