"""Grouping and joining for tables that are held as parallel arrays."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import chain
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]
Item = TypeVar("Item", bound=Hashable)


def column(function: Callable[[Any], Any], items: Iterable[Any], dtype: type = bool) -> Any:
    return np.fromiter(map(function, items), dtype)


def numbered(items: Sequence[Item]) -> tuple[list[Item], Ints]:
    """The distinct items in order of first use, and the number of each item among them."""
    numbers = {item: number for number, item in enumerate(dict.fromkeys(items))}
    return [*numbers], column(numbers.__getitem__, items, int)


def joined(lists: Sequence[Sequence[Any]], chosen: Ints) -> tuple[list[Any], Ints, Ints]:
    """The lists end to end, and for each item of each chosen list, its place in both."""
    lengths = column(len, lists, int)
    counts = lengths[chosen]
    owners = np.repeat(np.arange(len(chosen)), counts)
    shifts = np.cumsum(lengths)[chosen] - np.cumsum(counts)
    return [*chain.from_iterable(lists)], owners, np.arange(len(owners)) + shifts[owners]


class Groups:
    """The entries of a table that agree in one or two columns of natural numbers."""

    def __init__(self, major: Ints, minor: Ints | int = 0) -> None:
        self._keys, self.first, self.of = np.unique(
            major << 32 | minor, return_index=True, return_inverse=True
        )

    def __len__(self) -> int:
        return len(self._keys)

    def find(self, major: Ints, minor: Ints | int = 0) -> Ints:
        """The group with these values, or -1."""
        wanted = major << 32 | minor
        found = np.searchsorted(self._keys, wanted)
        return np.where(np.append(self._keys, -1)[found] == wanted, found, -1)

    def sum(self, values: ArrayLike | None = None) -> Any:
        return np.bincount(self.of, values, len(self))

    def any(self, flags: Flags) -> Flags:
        return np.asarray(self.sum(flags) > 0)

    def max(self, values: NDArray[Any]) -> Any:
        found = values[self.first]
        np.maximum.at(found, self.of, values)
        return found

    def min(self, values: NDArray[Any]) -> Any:
        return -self.max(-values)

    def ranks(self, *orders: NDArray[Any]) -> Ints:
        """Each entry's place in its group, by these columns and then by its place in the table."""
        order = np.lexsort((*reversed(orders), self.of))
        ranks = np.empty(len(order), np.int64)
        sizes = self.sum()
        ranks[order] = np.arange(len(order)) - np.repeat(np.cumsum(sizes) - sizes, sizes)
        return ranks
