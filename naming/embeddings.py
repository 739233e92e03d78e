"""Embeddings of words and texts. Those of everyday words are compiled into the cache."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from lexicon import Lexicon
from lexicon.vectors import unit
from naming.language.dictionary import Dictionary

Vector = NDArray[np.float32]

_EVERYDAY = 3.0  # Zipf: once in a million words
_TOKENS = 64


class Embeddings:
    """Unit vectors, less the average word's, so that unrelated texts have a cosine near 0."""

    def __init__(self, lexicon: Lexicon, dictionary: Dictionary) -> None:
        self._encoder = lexicon.encoder()

        def build(folder: Path) -> None:
            entries = ((word, dictionary.entry(word)) for word in dictionary.words)
            words = [w for w, entry in entries if entry.pos and entry.frequency >= _EVERYDAY]
            vectors = self._encoder.encode_table(words)
            centre = vectors.mean(axis=0)
            np.save(folder / "centre.npy", centre)
            np.save(folder / "vectors.npy", unit(vectors - centre))
            (folder / "words.txt").write_text(" ".join(words))

        folder = lexicon.folder("naming-embeddings-2", build)
        self._centre: Vector = np.load(folder / "centre.npy")
        self._vectors: Vector = np.asarray(np.load(folder / "vectors.npy", mmap_mode="r"))
        words = (folder / "words.txt").read_text().split()
        self._rows = {word: row for row, word in enumerate(words)}
        self._uncompiled = lru_cache(5000)(self.of_text)

    def __contains__(self, word: str) -> bool:
        """Whether the word's vector is compiled; any other costs a millisecond."""
        return word in self._rows

    def of_text(self, text: str) -> Vector:
        return unit(self._encoder.encode([text], tokens=_TOKENS)[0] - self._centre)

    def of_word(self, word: str) -> Vector:
        return self._vectors[self._rows[word]] if word in self._rows else self._uncompiled(word)

    def of_table(self, texts: Sequence[str]) -> Vector:
        """For a fixed list of texts that is being compiled."""
        return unit(self._encoder.encode_table(texts) - self._centre)
