"""Tagging articles with a corpus's model and edits. Nothing is stored, and no writer waited for."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING, Any

from elasticsearch import Elasticsearch

from es_mappings import published
from es_mappings.errors import FacetwireError
from es_mappings.indices import Corpus
from es_mappings.published import Published
from es_mappings.records import Article
from indexer.corpus.build import Build
from indexer.corpus.curation import Curated
from indexer.corpus.ledger import read_ledger
from indexer.options import Options

if TYPE_CHECKING:
    from indexer.model import FittedPipeline

_CORPORA_KEPT = 4


class Tagger:
    """Keeps the latest models loaded."""

    def __init__(self, client: Elasticsearch, options: Options) -> None:
        self._client, self._options = client, options
        # A model is not made to be shared by threads: Wikipedia's store is tied to its own.
        self._thread = ThreadPoolExecutor(1, "tagging")
        self._loaded: dict[Corpus, tuple[Published, str, FittedPipeline, Curated]] = {}

    def tag(self, corpus: Corpus, articles: Sequence[Article]) -> list[dict[str, Any]]:
        """For each article, its `facets` as `export` gives them, and the `reasons` for each."""

        def work(live: Published) -> list[dict[str, Any]]:
            return self._thread.submit(self._tag, corpus, live, articles).result()

        return published.using(self._client, corpus, work)

    def _tag(
        self, corpus: Corpus, live: Published, articles: Sequence[Article]
    ) -> list[dict[str, Any]]:
        from indexer.tagging import tag

        model, curated = self._model(corpus, live)
        hidden = set(curated.hidden)
        return tag(model, articles, curated.tree, lambda node: curated.lineage(node) - hidden)

    def _model(self, corpus: Corpus, live: Published) -> tuple["FittedPipeline", Curated]:
        from indexer.model import loads

        known = self._loaded.pop(corpus, None)
        if known is None or known[0] is not live:  # Every change publishes a new view.
            ledger = read_ledger(self._client, corpus).ledger
            if live.outdated or ledger.modelless:
                raise FacetwireError(
                    f"The corpus {corpus.name!r} has no model that this version can tag with. "
                    "Run `facetwire reindex` first."
                )
            build = Build(self._client, corpus, live.build, ledger.epoch)
            version = f"{live.build} {live.built}"
            same = known and known[1] == version
            model = known[2] if known and same else loads(build.model(), self._options)
            known = live, version, model, Curated(build.discovered(), ledger.edits)
        self._loaded[corpus] = known
        if len(self._loaded) > _CORPORA_KEPT:
            del self._loaded[next(iter(self._loaded))]
        return known[2:]
