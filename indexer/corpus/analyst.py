"""What a writer needs of facet discovery."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING, Protocol

from es_mappings.records import Article
from indexer.corpus.batches import batches
from indexer.corpus.remote import StoredArticles
from indexer.options import Options
from indexer.progress import Progress
from indexer.results import Discovery, Filing, Previous

if TYPE_CHECKING:
    from indexer.model import FittedPipeline
    from indexer.workers import Workers

_FILED = 100  # articles a task


class Analyst(Protocol):
    def prepare(self) -> None:
        """Fetch what the analysis needs, so that a failed download stops a run at its start."""

    def start_workers(self) -> None:
        """Get ready for many articles, while they are still being read."""

    def stop_workers(self) -> None:
        """Does nothing if none were started."""

    def discover(
        self, articles: StoredArticles, index: str, progress: Progress, previous: Previous
    ) -> AbstractContextManager[Discovery]:
        """Find the facets of these articles, counting their terms in the empty `index`."""

    def file(self, model: bytes, articles: Sequence[Article]) -> list[Filing]:
        """File articles under the facets that gave this model."""


class Analysis:
    """Imports late, since edits and removals need none of the language libraries."""

    def __init__(self, options: Options) -> None:
        self._options = options
        self._loaded: tuple[bytes, FittedPipeline] | None = None
        self._running = ExitStack()
        self._workers: Workers | None = None

    def prepare(self) -> None:
        self._options.lexicon.fetch_all()

    def start_workers(self) -> None:
        from indexer.starting import local_workers

        if not (self._workers or self._options.cluster or self._options.workers == 1):
            self._workers = self._running.enter_context(local_workers(self._options))

    def stop_workers(self) -> None:
        self._workers = None
        self._running.close()

    @contextmanager
    def discover(
        self, articles: StoredArticles, index: str, progress: Progress, previous: Previous
    ) -> Iterator[Discovery]:
        from indexer.starting import local_workers

        options = self._options
        start = options.cluster or partial(local_workers, options, len(articles))
        try:
            executor = self._workers or self._running.enter_context(start())
            from indexer.corpus.discovering import discover  # while the workers start

            with discover(articles, index, options, executor, progress, previous) as discovery:
                yield discovery
        finally:
            self.stop_workers()

    def file(self, model: bytes, articles: Sequence[Article]) -> list[Filing]:
        if self._workers:
            task = partial(_file_in_a_worker, self._options, model)
            return [*chain.from_iterable(self._workers.map(task, batches(articles, _FILED)))]
        from indexer.model import loads

        if self._loaded is None or self._loaded[0] != model:
            self._loaded = model, loads(model, self._options)
        return self._loaded[1].assign(articles)


_in_this_worker: list[Analysis] = []  # It keeps the model loaded from one call to the next.


def _file_in_a_worker(options: Options, model: bytes, articles: list[Article]) -> list[Filing]:
    if not _in_this_worker:
        _in_this_worker.append(Analysis(options))
    return _in_this_worker[0].file(model, articles)
