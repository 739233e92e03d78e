"""A corpus in batches that workers load for themselves, so that memory does not grow with it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

from es_mappings.records import Article
from indexer.progress import Progress
from indexer.workers import Executor, Part, store

BATCH_ARTICLES = 250
Result = TypeVar("Result")


@dataclass(frozen=True)
class Dataset:
    batches: Sequence[Part[list[Article]]]
    sizes: Sequence[int]
    executor: Executor
    progress: Progress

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


def spool(
    articles: Iterable[Article], folder: Path, progress: Progress
) -> tuple[list[Part[list[Article]]], list[int]]:
    """Batches in scratch files, and their sizes."""
    batches: list[Part[list[Article]]] = []
    sizes, remaining = [], iter(articles)
    with progress("Loading articles") as advance:
        while batch := list(islice(remaining, BATCH_ARTICLES)):
            batches.append(store(folder, batch))
            sizes.append(len(batch))
            advance(len(batch))
    return batches, sizes
