"""What a writer needs of facet discovery."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Protocol

from es_mappings.records import Article
from indexer.corpus.remote import StoredArticles
from indexer.options import Options
from indexer.progress import Progress
from indexer.results import Discovery, Filing, Previous

if TYPE_CHECKING:
    from indexer.model import FittedPipeline


class Analyst(Protocol):
    def prepare(self) -> None:
        """Fetch what the analysis needs, so that a failed download stops a run at its start."""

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

    def prepare(self) -> None:
        self._options.lexicon.fetch_all()

    def discover(
        self, articles: StoredArticles, index: str, progress: Progress, previous: Previous
    ) -> AbstractContextManager[Discovery]:
        from indexer.corpus.discovering import discover

        return discover(articles, index, self._options, progress, previous)

    def file(self, model: bytes, articles: Sequence[Article]) -> list[Filing]:
        from indexer.model import loads

        if self._loaded is None or self._loaded[0] != model:
            self._loaded = model, loads(model, self._options)
        return self._loaded[1].assign(articles)
