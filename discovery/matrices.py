"""Sparse matrices of what belongs to what."""

from collections.abc import Iterable

import numpy as np
from scipy.sparse import csr_array


def incidence(rows: Iterable[Iterable[int]], width: int) -> csr_array:
    """A matrix with ones in these columns of each row."""
    listed = [sorted(set(row)) for row in rows]
    columns = np.array([column for row in listed for column in row], np.int32)
    ends = np.cumsum([0, *map(len, listed)])
    return csr_array((np.ones(len(columns), np.float32), columns, ends), (len(listed), width))
