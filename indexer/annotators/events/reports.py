"""Reports as arrays."""

from collections.abc import Collection, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from indexer.results import Report
from lexicon.arrays import Ints
from lexicon.codes import Codes, codes
from lexicon.vectors import Vectors, unit

# A signature is an array of these: an article's most telling words, as a unit vector times 255.
SIGNATURE = np.dtype([("word", "<u4"), ("weight", "u1")])
HASH_BITS = np.uint64(32)
_MOST_WORDS = 48


def word_hashes(found: Codes) -> NDArray[np.uint32]:
    """As signatures hold them, whatever their case."""
    return (found >> HASH_BITS).astype(np.uint32)


def last_hashes(words: Collection[str]) -> dict[str, int]:
    """Each word's hash, or that of its last part."""
    found = (word_hashes(some).tolist() or [0] for some in codes(w.rstrip(".") for w in words))
    return {word: some[-1] for word, some in zip(words, found, strict=True)}


def signature(words: NDArray[np.uint32], weights: NDArray[Any]) -> bytes:
    best = np.argsort(-weights, kind="stable")[:_MOST_WORDS]
    best = best[weights[best] > 0]
    entries = np.empty(len(best), SIGNATURE)
    entries["word"] = words[best]
    entries["weight"] = np.rint(255 * weights[best] / np.linalg.norm(weights[best]))
    return entries.tobytes()


def centroid(signatures: Sequence[bytes]) -> bytes:
    entries = np.frombuffer(b"".join(signatures), SIGNATURE)
    words, columns = np.unique(entries["word"], return_inverse=True)
    return signature(words, np.bincount(columns, entries["weight"]))


def cosines(some: Sequence[bytes], others: Sequence[bytes]) -> Vectors:
    """Some signatures by the others."""
    entries = np.frombuffer(b"".join([*some, *others]), SIGNATURE)
    words, columns = np.unique(entries["word"], return_inverse=True)
    ends = np.cumsum([0, *map(len, some), *map(len, others)]) // SIGNATURE.itemsize
    weights = entries["weight"].astype(np.float32) / 255
    matrix = csr_array((weights, columns, ends), (len(ends) - 1, len(words)))
    return np.asarray((matrix[: len(some)] @ matrix[len(some) :].T).toarray())


def embeddings(reports: Sequence[Report]) -> Vectors:
    size = max((len(report.embedding) for report in reports), default=0)
    joined = b"".join(report.embedding or bytes(size) for report in reports)
    return unit(np.frombuffer(joined, np.int8).reshape(len(reports), size).astype(np.float32))


def day_numbers(reports: Sequence[Report]) -> Ints:
    """Days since 1970. Undated reports come long before any other."""
    days = np.array([report.day or "-9999-01-01" for report in reports], "datetime64[D]")
    return days.astype(int)
