"""The `embedding` annotator: a cheap stand-in for the sentence encoder.

An article's embedding is the sum of its words' vectors, weighted by tf-idf.
`training/fit_embedding.py` distils the vectors from the encoder.
"""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from indexer.components import Annotator, Batch, BuiltIn
from indexer.document import Document, tokenise
from lexicon.codes import WORD, CodeIndex, codes
from lexicon.vectors import Vectors, unit

FILE = files("indexer.annotators").joinpath("data/embedding.npz")
READ_WORDS = 500
_LEAD_WORDS = 50


class Embedded(NamedTuple):
    """Each has a row for every document."""

    embeddings: Vectors  # estimates of the encoder's unit vectors; zero with no known word
    tfidf: csr_array  # by the words of the vocabulary


class Vocabulary:
    def __init__(self, words: Sequence[str], idf: Vectors) -> None:
        self.words, self.idf = words, idf
        # In a text that is all capitals, a short word has the code of an acronym.
        short = [at for at, word in enumerate(words) if len(word) <= 4]
        [found] = codes([" ".join([*words, *(words[at].upper() for at in short)])])
        distinct, first = np.unique(found & WORD, return_index=True)
        self._index = CodeIndex(distinct)
        self._columns = np.array([*range(len(words)), *short], np.int32)[first]

    def tfidf(self, documents: Sequence[Document]) -> csr_array:
        """Unit rows. A word counts three times in the headline and twice in the lead."""
        read = [one.codes[: one.title_codes + READ_WORDS] for one in documents]
        lengths = np.array([*map(len, read)])
        entries = self._index.find(np.concatenate(read) & WORD)
        known, rows = np.flatnonzero(entries >= 0), np.repeat(np.arange(len(read)), lengths)
        bodies = np.cumsum(lengths) - lengths + [one.title_codes for one in documents]
        positions = known - bodies[rows[known]]
        weights = np.float32(1) + (positions < 0) + (positions < _LEAD_WORDS)
        where = self._columns[entries[known]], rows[known].astype(np.int32)
        # By way of columns, since that sorts the entries in linear time.
        found = csr_array((weights, where), (len(self.words), len(read))).T.tocsr()
        found.data = (1 + np.log(found.data)) * self.idf[found.indices]
        found.data /= np.repeat(np.sqrt(found.power(2).sum(axis=1)), np.diff(found.indptr))
        return found


class Space(NamedTuple):
    vocabulary: Vocabulary
    vectors: Vectors  # words by the encoder's dimensions
    mean: Vectors  # of the embeddings of news

    def transform(self, documents: Sequence[Document]) -> Embedded:
        tfidf = self.vocabulary.tfidf(documents)
        offsets = tfidf @ self.vectors
        known = offsets.any(axis=1, keepdims=True)
        return Embedded(unit((offsets + self.mean) * known), tfidf)


@cache
def space() -> Space:
    with FILE.open("rb") as stream:
        stored = dict(np.load(stream))
    vocabulary = Vocabulary(stored["words"].tobytes().decode().split(), stored["idf"])
    vectors = stored["vectors"] * stored["scales"][:, None]
    return Space(vocabulary, vectors, stored["mean"])


def embed(texts: Sequence[str]) -> Vectors:
    """The embeddings of some phrases or sentences."""
    documents = [Document("", text) for text in texts]
    tokenise(documents)
    return space().transform(documents).embeddings


def directions(embeddings: Vectors) -> Vectors:
    """With what all news has in common taken out. A row of zeros stays one."""
    return unit(embeddings - space().mean) * embeddings.any(axis=1, keepdims=True)


class Embedder(BuiltIn, Annotator):
    name = "embedding"
    needs_articles = True
    lasts = True

    def transform(self, batch: Batch) -> Embedded:
        return space().transform(batch.documents)
