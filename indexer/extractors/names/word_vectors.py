"""Small vectors of common words, distilled from the encoder, for text too plentiful to encode."""

from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from indexer.document import Document
from indexer.text.phrases import phrase_codes
from lexicon.codes import WORD, CodeIndex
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

    def pooled(self, rows: Sequence[Mapping[str, float]]) -> Vectors:
        """The direction of each row's words, at their weights."""
        words = [word for row in rows for word in row]
        distinct = [*set(words)]
        heads = phrase_codes(word.rpartition("-")[2] for word in distinct)
        code = dict(zip(distinct, heads, strict=True))
        found = np.array([code[word] for word in words], np.uint64)
        weights = np.array([weight for row in rows for weight in row.values()], np.float32)
        return self._pooled(found, [*map(len, rows)], weights)

    def leads(self, documents: Sequence[Document]) -> Vectors:
        """The direction of each document's headline and opening."""
        leads = [document.codes[:_LEAD_WORDS] for document in documents]
        found = np.concatenate([np.empty(0, np.uint64), *leads])
        return self._pooled(found, [*map(len, leads)], np.ones(len(found), np.float32))

    def _pooled(self, found: NDArray[np.uint64], lengths: list[int], weights: Vectors) -> Vectors:
        slots = self._index.find(found & WORD)
        ends = np.cumsum([0, *lengths])
        counts = csr_array(
            (weights * (slots >= 0), slots.clip(0), ends), (len(lengths), len(self._vectors))
        )
        return unit(counts @ self._vectors)


@cache
def word_vectors() -> WordVectors:
    with FILE.open("rb") as file, np.load(file) as stored:
        return WordVectors(stored["words"].tobytes().decode().split(), stored["vectors"])
