"""How long-running work reports where it is."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Protocol

Advance = Callable[[int], object]


class Progress(Protocol):
    def __call__(self, stage: str, total: int | None = None) -> AbstractContextManager[Advance]:
        """Open a stage. The function it yields counts finished units, and may raise to cancel."""


@contextmanager
def silent(stage: str, total: int | None = None) -> Iterator[Advance]:
    yield lambda _count: None
