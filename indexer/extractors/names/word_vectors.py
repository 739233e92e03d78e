"""Small vectors of common words, distilled from the encoder, for text too plentiful to encode."""

from collections.abc import Iterable, Sequence
from functools import cache
from importlib.resources import files

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array

from indexer.document import Document
from indexer.text.phrases import phrase_codes
from lexicon.codes import WORD, CodeIndex, Codes, codes
from lexicon.vectors import Vectors, unit

FILE = files("indexer.extractors.names").joinpath("data/word-vectors.npz")
_LEAD_WORDS = 120


class WordVectors:
    """A vector's length is its word's inverse document frequency."""

    def __init__(self, words: Sequence[str], vectors: NDArray[np.int8]) -> None:
        found = np.array(phrase_codes(words), np.uint64)
        order = np.argsort(found)
        self._index, self._vectors = CodeIndex(found[order]), vectors[order].astype(np.float32)
        self.dimensions = int(vectors.shape[1])

    def texts(self, texts: Sequence[str]) -> Vectors:
        """The direction of each text."""
        return self._whole(codes(texts))

    def leads(self, documents: Sequence[Document]) -> Vectors:
        """The direction of each document's headline and opening."""
        return self._whole([document.codes[:_LEAD_WORDS] for document in documents])

    def pooled(self, words: Codes, lengths: Iterable[int], weights: ArrayLike = 1) -> Vectors:
        """The direction of each stretch of so many words, at their weights."""
        slots, ends = self._index.find(words & WORD), np.cumsum([0, *lengths])
        cells = np.multiply(weights, slots >= 0, dtype=np.float32), slots.clip(0), ends
        return unit(csr_array(cells, (len(ends) - 1, len(self._vectors))) @ self._vectors)

    def _whole(self, texts: Sequence[Codes]) -> Vectors:
        return self.pooled(np.concatenate([np.empty(0, np.uint64), *texts]), map(len, texts))


@cache
def word_vectors() -> WordVectors:
    with FILE.open("rb") as file, np.load(file) as stored:
        return WordVectors(stored["words"].tobytes().decode().split(), stored["vectors"])
