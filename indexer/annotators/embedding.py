"""The `embedding` annotator: a cheap stand-in for the sentence encoder, fitted on a sample.

Ridge regression maps the tf-idf of a whole article to the encoder's embedding of its lead.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.linear_model import ridge_regression

from indexer.components import Annotator, Batch, BuiltIn, Sample
from indexer.document import Document
from indexer.text.phrases import PhraseTable, position_weights
from lexicon import Lexicon
from lexicon.vectors import Vectors, unit
from lexicon.words import FUNCTION_WORDS, words

LEAD_TOKENS = 64
_MOST_EXAMPLES = 2400
_MOST_WORDS = 20_000
_DIMENSIONS = 160
_RIDGE = 0.5


class Embedded(NamedTuple):
    """Each has a row for every document."""

    directions: Vectors  # unit vectors from the corpus's mean, in the space's dimensions
    embeddings: Vectors  # estimates of the encoder's unit vectors; zero with no known word


@dataclass(eq=False)
class Space:
    words: list[str]
    idf: Vectors
    weights: NDArray[np.float16]  # words by dimensions
    mean: Vectors  # of the corpus's embeddings
    basis: Vectors  # the encoder's dimensions by this space's

    def __reduce__(self) -> tuple[Any, ...]:
        return Space, (self.words, self.idf, self.weights, self.mean, self.basis)

    @cached_property
    def _table(self) -> PhraseTable:
        return PhraseTable(self.words)

    @cached_property
    def _weights(self) -> Vectors:
        return self.weights.astype(np.float32)

    def transform(self, documents: Sequence[Document]) -> Embedded:
        offsets = _tfidf(_counts(self._table, documents), self.idf) @ self._weights
        embeddings = (offsets @ self.basis.T + self.mean) * offsets.any(axis=1, keepdims=True)
        return Embedded(unit(offsets), unit(embeddings))


class Embedder(BuiltIn, Annotator):
    name = "embedding"
    needs_articles = True
    lasts = True
    space_: Space

    def fit(self, sample: Sample) -> None:
        share = min(1.0, _MOST_EXAMPLES / sample.size)
        self.space_ = sample.reduce(
            "Encoding a sample", partial(_examples, self.lexicon, share), _space
        )

    def transform(self, batch: Batch) -> Embedded:
        return self.space_.transform(batch.documents)


def _examples(lexicon: Lexicon, share: float, batch: Batch) -> tuple[list[Document], Vectors]:
    # By a hash of the text, so that a rebuild with a few more articles learns from the same ones.
    documents = [one for one in batch.documents if crc32(one.text.encode()) < share * 2**32]
    documents = documents or [batch.documents[0]]
    return documents, lexicon.encoder().encode([one.text for one in documents], LEAD_TOKENS)


def _space(examples: Sequence[tuple[list[Document], Vectors]]) -> Space:
    documents = [document for some, _ in examples for document in some]
    return learn_space(documents, np.concatenate([vectors for _, vectors in examples]))


def learn_space(documents: Sequence[Document], embeddings: Vectors) -> Space:
    frequencies: Counter[str] = Counter()
    for document in documents:
        frequencies.update(set(words(document.text)))
    least = 1 + (len(documents) > 200)
    vocabulary = sorted(
        (word for word, count in frequencies.items() if count >= least and _is_content(word)),
        key=lambda word: (-frequencies[word], word),
    )[:_MOST_WORDS]
    vocabulary += [word.upper() for word in vocabulary if len(word) <= 4]  # as acronyms
    counts = _counts(PhraseTable(vocabulary), documents)
    df = np.bincount(counts.indices, minlength=len(vocabulary))
    used = np.flatnonzero(df >= least)
    idf = np.log((len(documents) + 1) / df[used]).astype(np.float32)

    mean = embeddings.mean(axis=0)
    basis = np.linalg.eigh(embeddings.T @ embeddings)[1][:, -_DIMENSIONS:]
    weights = np.zeros((0, _DIMENSIONS))
    if len(used):
        tfidf, targets = _tfidf(counts[:, used], idf), (embeddings - mean) @ basis
        weights = ridge_regression(tfidf, targets, _RIDGE, solver="cholesky").T
    rows = np.ascontiguousarray(weights, np.float16)
    return Space([vocabulary[at] for at in used], idf, rows, mean, basis)


def _is_content(word: str) -> bool:
    return len(word) > 1 and word[0].isalpha() and word not in FUNCTION_WORDS


def _counts(table: PhraseTable, documents: Sequence[Document]) -> csr_array:
    matches = table.find(documents)
    return matches.total(position_weights(matches))


def _tfidf(counts: csr_array, idf: Vectors) -> csr_array:
    if 0 in counts.shape:
        return counts
    weighting = TfidfTransformer(sublinear_tf=True)
    weighting.idf_ = idf
    return csr_array(weighting.transform(counts))
