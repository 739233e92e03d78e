"""Whether a brief or a word is grave, or concerns who people are. The classifiers are fitted."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from naming.embeddings import Vector
from naming.weights import chances, fitted_array

TONES = ("ordinary", "identity", "grave")
# Both are below the classifier's own boundary, 0, because a joke on a grave subject costs far
# more than a plain name for a light one.
_SOBER_FROM, _PLAYFUL_BELOW = -0.5, -0.7
# Likewise, a people's proud titles are worse on a story of harm done to it than the reverse.
_HARM_FROM = -0.2


class Tone(NamedTuple):
    """Two support vector machines' margins, which run from about -1 to 1."""

    gravity: float  # about harm, a faith or a people, rather than ordinary
    harm: float  # about harm, rather than a faith or a people

    @property
    def is_sober(self) -> bool:
        """Whether the brief may have sober names only."""
        return self.gravity >= _SOBER_FROM

    @property
    def is_playful(self) -> bool:
        """Whether the brief is so surely ordinary that a joke is safe."""
        return self.gravity < _PLAYFUL_BELOW

    @property
    def is_grave(self) -> bool:
        return self.is_sober and self.harm > _HARM_FROM


def word_tone(word: Vector) -> str:
    return TONES[int(chances(word, "word_tone").argmax())]


def brief_features(text: Vector, words: Vector, fields: Sequence[float]) -> Vector:
    """The embedding, the strongest word of each tone, and how near each group of fields comes."""
    summaries = np.concatenate([chances(words, "word_tone").max(axis=0)[1:], fields])
    return np.concatenate([text, summaries / 2], dtype=np.float32)


def brief_tone(features: Vector) -> Tone:
    return Tone(*(_margin(features, fitted_array(f"brief_{name}")) for name in Tone._fields))


def _margin(features: Vector, model: Vector) -> float:
    """An RBF kernel of gamma 1. A row is a support vector and its weight; the last, the bias."""
    kernel = np.exp(-np.square(model[:-1, :-1] - features).sum(axis=1))
    return float(kernel @ model[:-1, -1] + model[-1, -1])
