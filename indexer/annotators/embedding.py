"""A cheap stand-in for the sentence encoder, taught by it on a sample of the corpus.

Ridge regression maps the tf-idf of a whole article to the embedding of its lead.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
import scipy.linalg
from numpy.typing import NDArray
from scipy.sparse import csr_array

from indexer.document import Document
from indexer.text.phrases import PhraseTable, position_weights
from lexicon.vectors import Vectors, unit
from lexicon.words import FUNCTION_WORDS, words

LEAD_TOKENS = 64
_MOST_WORDS = 20_000
_DIMENSIONS = 160
_RIDGE = 0.5


@dataclass(eq=False)
class Space:
    words: list[str]
    idf: Vectors
    weights: NDArray[np.float16]  # words by dimensions
    mean: Vectors  # of the corpus's embeddings
    basis: Vectors  # the encoder's dimensions by this space's

    @cached_property
    def _table(self) -> PhraseTable:
        return PhraseTable(self.words)

    @cached_property
    def _weights(self) -> Vectors:
        return self.weights.astype(np.float32)

    def place(self, documents: Sequence[Document]) -> tuple[csr_array, Vectors]:
        """Each article's tf-idf, and the direction in which it lies from the corpus's mean."""
        return _place(self, tuple(documents))

    def embeddings(self, documents: Sequence[Document]) -> Vectors:
        """Estimates of the encoder's unit vectors. Zero for an article with no known word."""
        offsets = self.place(documents)[0] @ self._weights
        return unit(offsets @ self.basis.T.astype(np.float32) + self.mean) * offsets.any(
            axis=1, keepdims=True
        )

    def telling_words(self, tfidf: csr_array, row: int, direction: Vectors) -> tuple[str, ...]:
        """The words of one article that most draw it in this direction."""
        span = slice(*tfidf.indptr[row : row + 2])
        held = tfidf.indices[span]
        pull = tfidf.data[span] * (self._weights[held] @ direction)
        return tuple(self.words[word] for word in held[np.argsort(-pull)[:3]])


@lru_cache(1)  # Several extractors ask about each batch in turn.
def _place(space: Space, documents: tuple[Document, ...]) -> tuple[csr_array, Vectors]:
    matches = space._table.find(documents)
    tfidf = _tfidf(matches.total(position_weights(matches)), space.idf)
    return tfidf, unit(tfidf @ space._weights)


def learn_space(documents: Sequence[Document], embeddings: Vectors) -> Space:
    frequencies: Counter[str] = Counter()
    for document in documents:
        frequencies.update(set(words(document.text)))
    least = 1 + (len(documents) > 200)
    vocabulary = sorted(
        (word for word, count in frequencies.items() if count >= least and _is_content(word)),
        key=lambda word: (-frequencies[word], word),
    )[:_MOST_WORDS]
    # Acronyms have their own codes.
    vocabulary += [word.upper() for word in vocabulary if len(word) <= 4]
    matches = PhraseTable(vocabulary).find(documents)
    counts = matches.total(position_weights(matches))
    df = np.bincount(counts.indices, minlength=len(vocabulary))
    used = np.flatnonzero(df >= least)
    idf = np.log((len(documents) + 1) / df[used]).astype(np.float32)
    tfidf = _tfidf(counts[:, used], idf)

    mean = embeddings.mean(axis=0)
    centred = embeddings - mean
    basis = np.linalg.eigh(embeddings.T @ embeddings)[1][:, -_DIMENSIONS:]
    kernel = (tfidf @ tfidf.T).toarray() + _RIDGE * np.eye(len(documents), dtype=np.float32)
    weights = tfidf.T @ scipy.linalg.solve(kernel, centred @ basis, assume_a="pos")
    return Space([vocabulary[at] for at in used], idf, weights.astype(np.float16), mean, basis)


def _is_content(word: str) -> bool:
    return len(word) > 1 and word[0].isalpha() and word not in FUNCTION_WORDS


def _tfidf(counts: csr_array, idf: Vectors) -> csr_array:
    weighted = counts.copy()
    weighted.data = (1 + np.log(weighted.data)) * idf[weighted.indices]
    lengths = np.sqrt(weighted.multiply(weighted).sum(axis=1))
    weighted.data /= np.repeat(np.maximum(lengths, 1e-9), np.diff(weighted.indptr))
    return weighted
