"""Whether a brief or a word is grave, or concerns who people are. Both classifiers are fitted."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from naming.embeddings import Vector
from naming.weights import fitted_array

TONES = ("ordinary", "identity", "grave")
# A joke on a grave subject costs far more than a plain name for a light one.
_SOBER_BELOW = 0.6
_PLAYFUL_FROM = 0.8


class Tone(NamedTuple):
    """The probabilities that a brief is ordinary, about a faith or a people, or about harm."""

    ordinary: float
    identity: float
    grave: float

    @property
    def is_sober(self) -> bool:
        """Whether the brief may have sober names only."""
        return self.ordinary < _SOBER_BELOW

    @property
    def is_playful(self) -> bool:
        """Whether the brief is so surely ordinary that a joke is safe."""
        return self.ordinary >= _PLAYFUL_FROM

    @property
    def is_grave(self) -> bool:
        return self.is_sober and self.grave > self.identity


def word_tones(words: Vector) -> Vector:
    """For each word's embedding, the probability of each of `TONES`."""
    return _probabilities(words, fitted_array("word_tone"))


def word_tone(word: Vector) -> str:
    return TONES[int(word_tones(word).argmax())]


def brief_features(text: Vector, words: Vector, fields: Sequence[float]) -> Vector:
    """The embedding, the strongest word of each tone, and how near each tone's fields come."""
    return np.concatenate([text, word_tones(words).max(axis=0)[1:], fields], dtype=np.float32)


def brief_tone(features: Vector) -> Tone:
    return Tone(*_probabilities(features, fitted_array("brief_tone")).tolist())


def _probabilities(features: Vector, weights: Vector) -> Vector:
    """Multinomial logistic regression. The last row of `weights` is the intercept."""
    odds = np.exp(features @ weights[:-1] + weights[-1])
    shares: Vector = odds / odds.sum(axis=-1, keepdims=True)
    return shares
