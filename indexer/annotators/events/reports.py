"""Reports as arrays."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from indexer.results import Report
from lexicon.vectors import Vectors, unit

# A signature is an array of these: an article's most telling words, as a unit vector times 255.
SIGNATURE = np.dtype([("word", "<u4"), ("weight", "u1")])


def word_matrix(signatures: Sequence[bytes]) -> tuple[csr_array, np.ndarray]:
    """Signatures by words, and the hash of each column's word."""
    entries = np.frombuffer(b"".join(signatures), SIGNATURE)
    words, columns = np.unique(entries["word"], return_inverse=True)
    ends = np.cumsum([0, *map(len, signatures)]) // SIGNATURE.itemsize
    weights = entries["weight"].astype(np.float32) / 255
    return csr_array((weights, columns, ends), (len(signatures), len(words))), words


def embeddings(reports: Sequence[Report]) -> Vectors:
    size = max((len(report.embedding) for report in reports), default=0)
    joined = b"".join(report.embedding or bytes(size) for report in reports)
    return unit(np.frombuffer(joined, np.int8).reshape(len(reports), size).astype(np.float32))


def day_numbers(reports: Sequence[Report]) -> np.ndarray:
    """Days since 1970. Undated reports come long before any other."""
    days = np.array([report.day or "-9999-01-01" for report in reports], "datetime64[D]")
    return days.astype(np.int32)
