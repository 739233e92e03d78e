"""What a writer needs of facet discovery."""

from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Protocol

from elasticsearch import Elasticsearch

from es_mappings.records import Article
from indexer.options import Options
from indexer.progress import Progress
from indexer.results import Discovery, Filing

if TYPE_CHECKING:
    from indexer.model import Model


class Analyst(Protocol):
    def prepare(self) -> None:
        """Fetch what the analysis needs, so that a failed download stops a run at its start."""

    def discover(
        self, articles: Iterable[Article], client: Elasticsearch, index: str, progress: Progress
    ) -> AbstractContextManager[Discovery]:
        """Find the facets of these articles, counting their terms in the empty `index`."""

    def file(self, model: bytes, articles: Sequence[Article]) -> list[Filing]:
        """File articles under the facets that gave this model."""


@dataclass(frozen=True)
class Analysis:
    """Imports late, since edits and removals need none of the language libraries."""

    options: Options
    # The latest model, which a process that adds again and again need not load each time.
    _loaded: dict[bytes, "Model"] = field(default_factory=dict, compare=False, repr=False)

    def prepare(self) -> None:
        self.options.lexicon.fetch_all()

    def discover(
        self, articles: Iterable[Article], client: Elasticsearch, index: str, progress: Progress
    ) -> AbstractContextManager[Discovery]:
        from indexer.corpus.discovering import discover

        return discover(articles, client, index, self.options, progress)

    def file(self, model: bytes, articles: Sequence[Article]) -> list[Filing]:
        from indexer.model import loads

        if model not in self._loaded:
            self._loaded.clear()
            self._loaded[model] = loads(model, self.options)
        return self._loaded[model].assign(articles)
