"""A corpus in batches that workers load for themselves, so that memory does not grow with it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from operator import methodcaller
from typing import Any, Protocol, TypeVar

from es_mappings.records import Article
from indexer.progress import Progress
from indexer.workers import BATCH_ARTICLES, Executor, Part

Result = TypeVar("Result")


class BatchSource(Part[list[Article]], Protocol):
    """A batch where it first is."""

    def __len__(self) -> int: ...


class _Held(list[Article]):
    def load(self) -> list[Article]:
        return [*self]


def held(articles: Sequence[Article]) -> list[BatchSource]:
    """Articles in memory, in batches."""
    starts = range(0, len(articles), BATCH_ARTICLES)
    return [_Held(articles[start : start + BATCH_ARTICLES]) for start in starts]


@dataclass(frozen=True)
class Dataset:
    batches: Sequence[Part[list[Article]]]
    sizes: Sequence[int]
    executor: Executor
    progress: Progress

    @classmethod
    def load(
        cls, sources: Sequence[BatchSource], executor: Executor, progress: Progress
    ) -> "Dataset":
        """Each batch is fetched once, and then kept by the workers."""
        first = cls(sources, [*map(len, sources)], executor, progress)
        kept = first.persist("Loading articles", methodcaller("load"), sources)
        return replace(first, batches=[*kept])

    @property
    def articles(self) -> int:
        return sum(self.sizes)

    def subset(self, numbers: Sequence[int]) -> "Dataset":
        batches, sizes = [self.batches[n] for n in numbers], [self.sizes[n] for n in numbers]
        return Dataset(batches, sizes, self.executor, self.progress)

    def map(
        self, stage: str, function: Callable[[Any], Result], items: Iterable[Any]
    ) -> Iterator[Result]:
        """`items` has one entry for each batch."""
        return self._counted(stage, self.executor.map(function, items))

    def persist(
        self, stage: str, function: Callable[[Any], Result], items: Iterable[Any]
    ) -> Iterator[Part[Result]]:
        return self._counted(stage, self.executor.persist(function, items))

    def _counted(self, stage: str, results: Iterator[Result]) -> Iterator[Result]:
        with self.progress(stage, self.articles) as advance:
            for size, result in zip(self.sizes, results, strict=True):
                yield result
                advance(size)
