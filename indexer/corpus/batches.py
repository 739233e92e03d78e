"""Batches that are bounded in number and in bytes."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")

BATCH_BYTES = 4 << 20


def batches(
    items: Iterable[Item], size: int, bytes_of: Callable[[Item], int] = lambda _: 0
) -> Iterator[list[Item]]:
    batch: list[Item] = []
    filled = 0
    for item in items:
        batch.append(item)
        filled += bytes_of(item)
        if len(batch) == size or filled >= BATCH_BYTES:
            yield batch
            batch, filled = [], 0
    if batch:
        yield batch
