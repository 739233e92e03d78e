"""A small fitted model that gives a row of named features a probability."""

from collections.abc import Mapping
from dataclasses import dataclass
from importlib.resources.abc import Traversable
from typing import Self

import numpy as np
import orjson
from numpy.typing import ArrayLike
from scipy.special import expit

from lexicon.vectors import Vectors

Features = Mapping[str, ArrayLike]  # a column for each name, with a value for each example


@dataclass(frozen=True, eq=False)
class Scorer:
    """A logistic regression, or with several layers a perceptron. `training/` fits them."""

    features: list[str]
    layers: list[tuple[Vectors, Vectors]]  # weights and biases

    @classmethod
    def load(cls, file: Traversable) -> Self:
        stored = orjson.loads(file.read_bytes())
        layers = [
            (np.array(weights, np.float32), np.array(biases, np.float32))
            for weights, biases in stored["layers"]
        ]
        return cls(stored["features"], layers)

    def probabilities(self, features: Features) -> Vectors:
        values = np.array([features[name] for name in self.features], np.float32).T
        *hidden, (last, bias) = self.layers
        for weights, biases in hidden:
            values = np.maximum(values @ weights + biases, 0)
        return np.asarray(expit(values @ last + bias)[:, 0], np.float32)
