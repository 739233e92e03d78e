"""Fitting a `Scorer`, and testing it by leaving out whole corpora."""

import warnings
from collections.abc import Mapping, Sequence
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import NamedTuple

import numpy as np
import orjson
from numpy.typing import NDArray
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score, precision_recall_fscore_support
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import StandardScaler

from indexer.scorer import Features, Scorer
from lexicon.vectors import Vectors

_SEEDS = 3  # Perceptrons from several starts are averaged: on few examples, one alone is erratic.


class Examples(NamedTuple):
    features: Features
    truth: NDArray[np.bool_]


def labelled(features: Features, truth: Sequence[bool | None]) -> Examples:
    """The rows that have a label."""
    rows = [row for row, label in enumerate(truth) if label is not None]
    columns = {name: np.asarray(values)[rows] for name, values in features.items()}
    return Examples(columns, np.array([truth[row] for row in rows], bool))


def fit_scorer(
    examples: Sequence[Examples], hidden: int = 0, penalty: float = 1.0, seeds: int = _SEEDS
) -> Scorer:
    """A logistic regression, or a perceptron with `hidden` units. `penalty` is L2."""
    names = list(examples[0].features)
    rows = np.vstack([np.array([one.features[n] for n in names], float).T for one in examples])
    truth = np.concatenate([one.truth for one in examples])
    scaler = StandardScaler().fit(rows)
    scaler.scale_[scaler.scale_ < 1e-4] = 1  # rounding noise, as in an encoder's dead units
    rows = scaler.transform(rows)
    if hidden:
        layers = _perceptrons(rows, truth, hidden, penalty, seeds)
    else:
        model = LogisticRegression(C=1 / penalty, max_iter=1000).fit(rows, truth)
        layers = [(model.coef_.T, model.intercept_)]
    weights = layers[0][0] / scaler.scale_[:, None]
    layers[0] = weights, layers[0][1] - scaler.mean_ @ weights
    return Scorer(names, [(w.astype(np.float32), b.astype(np.float32)) for w, b in layers])


def _perceptrons(
    rows: Vectors, truth: NDArray[np.bool_], hidden: int, penalty: float, seeds: int
) -> list[tuple[Vectors, Vectors]]:
    """One wide perceptron whose log odds are the mean of several narrow ones'."""
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        models = [
            MLPClassifier(
                (hidden,), solver="lbfgs", alpha=penalty, max_iter=120, random_state=seed
            ).fit(rows.astype(np.float32), truth)
            for seed in range(seeds)
        ]
    return [
        (np.hstack([m.coefs_[0] for m in models]), np.hstack([m.intercepts_[0] for m in models])),
        (
            np.vstack([m.coefs_[1] for m in models]) / seeds,
            np.mean([m.intercepts_[1] for m in models], axis=0),
        ),
    ]


def fit_and_save(
    by_corpus: Mapping[str, Examples],
    file: Traversable,
    threshold: float = 0.5,
    hidden: int = 0,
    penalty: float = 1.0,
    seeds: int = _SEEDS,
) -> Scorer:
    """Print the score on each corpus when it is left out, then fit on all of them and save."""
    print(f"{file.name}: corpus left out, examples, precision, recall, average precision")
    found = {}
    for name, examples in by_corpus.items():
        others = [one for other, one in by_corpus.items() if other != name]
        found[name] = fit_scorer(others, hidden, penalty, seeds).probabilities(examples.features)
        _report(name, examples.truth, found[name], threshold)
    truth = np.concatenate([one.truth for one in by_corpus.values()])
    _report("all", truth, np.concatenate([*found.values()]), threshold)
    scorer = fit_scorer([*by_corpus.values()], hidden, penalty, seeds)
    save(scorer, file)
    return scorer


def save(scorer: Scorer, file: Traversable) -> None:
    layers = [[part.astype(float).round(5).tolist() for part in layer] for layer in scorer.layers]
    stored = {"features": scorer.features, "layers": layers}
    Path(str(file)).write_bytes(orjson.dumps(stored, option=orjson.OPT_APPEND_NEWLINE))


def _report(name: str, truth: NDArray[np.bool_], found: Vectors, threshold: float) -> None:
    precision, recall, *_ = precision_recall_fscore_support(
        truth, found >= threshold, average="binary", zero_division=0
    )
    average = average_precision_score(truth, found)
    print(f"  {name:20} {len(truth):7} {precision:6.2f} {recall:6.2f} {average:6.3f}")
