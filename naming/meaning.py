"""Meanings as vectors. Those of everyday words are computed once and kept."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from lexicon import Lexicon
from naming.language.dictionary import Dictionary

Vector = NDArray[np.float32]

_EVERYDAY = 3.0  # Zipf: once in a million words
_LONGEST = 10


def unit(vectors: Vector) -> Vector:
    scaled: Vector = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)
    return scaled


class Meanings:
    """Unit vectors, less the average word's, so that unrelated texts have a cosine near 0."""

    def __init__(self, lexicon: Lexicon, dictionary: Dictionary) -> None:
        self._encoder = lexicon.encoder()

        def build(folder: Path) -> None:
            entries = ((word, dictionary.entry(word)) for word in dictionary.words)
            words = [
                word
                for word, entry in entries
                if entry.pos and entry.frequency >= _EVERYDAY and 3 <= len(word) <= _LONGEST
            ]
            vectors = self._encoder.encode(words)
            centre = vectors.mean(axis=0)
            np.save(folder / "centre.npy", centre)
            np.save(folder / "vectors.npy", unit(vectors - centre))
            (folder / "words.txt").write_text(" ".join(words))

        folder = lexicon.folder("naming-meanings-1", build)
        self._centre: Vector = np.load(folder / "centre.npy")
        self._vectors: Vector = np.asarray(np.load(folder / "vectors.npy", mmap_mode="r"))
        self._words = (folder / "words.txt").read_text().split()
        self._rows = {word: row for row, word in enumerate(self._words)}
        self._rare_word = lru_cache(5000)(self.of_text)

    def __contains__(self, word: str) -> bool:
        """Whether the word's vector is at hand; any other costs a millisecond."""
        return word in self._rows

    def of_text(self, text: str) -> Vector:
        return unit(self._encoder.encode([text], tokens=64)[0] - self._centre)

    def of_word(self, word: str) -> Vector:
        return self._vectors[self._rows[word]] if word in self._rows else self._rare_word(word)

    def of_bag(self, words: Iterable[str]) -> Vector:
        """The joint meaning of those of the words that are at hand."""
        rows = [self._rows[word] for word in words if word in self._rows]
        return unit(self._vectors[rows].sum(axis=0))

    def nearest(self, vector: Vector, count: int) -> Sequence[tuple[str, float]]:
        # einsum stays on one core; BLAS would wake a thread pool in every web worker.
        cosines = np.einsum("ij,j->i", self._vectors, vector)
        rows = np.argpartition(-cosines, count)[:count]
        ranked = sorted(rows, key=lambda row: (-cosines[row], row))
        return [(self._words[row], float(cosines[row])) for row in ranked]
