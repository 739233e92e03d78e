"""Rows of embeddings."""

import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.float32]


def unit(vectors: NDArray[np.floating]) -> Vectors:
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(vectors / np.maximum(lengths, 1e-9), np.float32)


def quantised(vectors: Vectors) -> list[bytes]:
    """Each unit vector as int8, times 127. A row of zeros gives no bytes."""
    return [row.tobytes() if row.any() else b"" for row in np.rint(127 * vectors).astype(np.int8)]
