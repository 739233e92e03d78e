"""Whether an article is about a topic or a subject: which words it stresses, in what setting."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from indexer.document import Document
from indexer.text.phrases import Matches, position_weights
from lexicon.vectors import Vectors

_SHORT_ARTICLE = 150  # words; in longer ones a mention says less


class Emphasis(NamedTuple):
    strengths: csr_array  # documents by phrases; one mention in a short article is log 2
    lengths: Vectors  # of the documents, in short articles


def emphasis(
    matches: Matches, documents: Sequence[Document], counted: NDArray[np.bool_] | bool = True
) -> Emphasis:
    counts = matches.total(position_weights(matches) * counted)
    counts.eliminate_zeros()
    words = np.array([len(document.codes) for document in documents], np.float32)
    lengths = np.maximum(words / _SHORT_ARTICLE, 1)
    counts.data = np.log1p(counts.data / np.repeat(np.sqrt(lengths), np.diff(counts.indptr)))
    return Emphasis(counts, lengths)
