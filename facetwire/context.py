"""What commands and the site are handed. Each part is made when it is first wanted."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import fields, replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, TypeVar

import click

from es_mappings.indices import Corpus
from facetwire.progress import show_progress
from indexer.progress import Progress, silent

if TYPE_CHECKING:
    from elasticsearch import Elasticsearch

    from es_mappings.published import Published
    from facetwire.engine.local import LocalEngine
    from facetwire.query_encoder import QueryEncoder
    from facetwire.settings import Settings
    from indexer.corpus.indices import Layout
    from indexer.corpus.operations import Writer
    from indexer.corpus.tagging import Tagger
    from indexer.knowledge import KnowledgeSettings
    from indexer.options import Options
    from lexicon import Lexicon
    from naming.namer import Namer
    from naming.records import News
    from search_ui.searching.state import Search

Command = TypeVar("Command", bound=Callable[..., Any])


class Context:
    def __init__(
        self,
        settings: "Settings | None" = None,
        progress: Progress = show_progress,
        *,
        forked: bool = False,
    ):
        """A `forked` worker of the site uses the engine and the downloads that its parent readied.

        On macOS a download after a fork crashes the process.
        """
        self._settings, self._forked = settings, forked
        self.progress = progress

    @cached_property
    def settings(self) -> "Settings":
        from facetwire.settings import Settings

        return self._settings or Settings.load()

    @cached_property
    def local_engine(self) -> "LocalEngine":
        from facetwire.engine.local import LocalEngine

        return LocalEngine(self.settings)

    @cached_property
    def client(self) -> "Elasticsearch":
        """A client of the named cluster, or else of the local engine, which starts on demand."""
        from facetwire.engine.connection import connect

        if self.settings.es_url:
            named = self.explicit_settings
            return connect(named.es_url, named)
        if not self._forked:
            self.local_engine.start()
        return self.local_engine.client()

    @property
    def explicit_settings(self) -> "Settings":
        """The settings, with the local engine's URL and key where that is the engine in use."""
        settings = self.settings
        local = None if settings.es_url else self.local_engine.start()
        with suppress(OSError):  # The home may be another user's.
            local = local or self.local_engine.endpoint()
        named = {url.rstrip("/").replace("//localhost:", "//127.0.0.1:") for url in settings.es_url}
        if local and named <= {local.url}:
            return replace(settings, es_url=(local.url,), es_api_key=local.key)
        return settings

    @property
    def running_client(self) -> "Elasticsearch | None":
        """As `client`, but `None` rather than start an engine."""
        return self.client if self.settings.es_url or self.local_engine.process() else None

    @cached_property
    def lexicon(self) -> "Lexicon":
        from lexicon import Lexicon, Mirrors

        settings = self.settings
        mirrors = Mirrors(
            settings.pypi_mirror, settings.conda_mirror, settings.model_mirror, self._forked
        )
        return Lexicon(settings.cache, mirrors)

    @cached_property
    def knowledge(self) -> "KnowledgeSettings":
        from indexer.knowledge import KnowledgeSettings

        known: dict[str, Any] = vars(self.settings) | {"lexicon": self.lexicon}
        wanted = {setting.name for setting in fields(KnowledgeSettings)}
        return KnowledgeSettings(**{name: known[name] for name in wanted & known.keys()})

    @cached_property
    def options(self) -> "Options":
        from facetwire.hosts import dask_cluster
        from indexer.options import Options

        return Options(
            lexicon=self.lexicon,
            knowledge=self.knowledge,
            method=self.settings.method,
            extractors=self.settings.extractors,
            resources=self.settings.resources,
            workers=self.settings.workers,
            host=partial(Context, self.settings, silent, forked=True),
            cluster=partial(dask_cluster, self, self.settings.dask) if self.settings.dask else None,
        )

    @cached_property
    def tagger(self) -> "Tagger":
        from indexer.corpus.tagging import Tagger

        return Tagger(self.client, self.options)

    @cached_property
    def query_encoder(self) -> "QueryEncoder":
        from facetwire.query_encoder import QueryEncoder

        return QueryEncoder(self.lexicon)

    def search(self, corpus: Corpus, wanted: "Search") -> dict[str, Any]:
        """What /api/search answers."""
        from search_ui.searching import live, payloads

        answer = partial(payloads.search, encode=self.query_encoder)
        return dict(live.run(self.client, corpus.name, wanted, answer))

    @cached_property
    def namer(self) -> "Namer":
        from naming.namer import Namer
        from naming.ngrams import Ngrams

        return Namer(self.lexicon, Ngrams(self.settings.home / "ngrams.sqlite"))

    def news(self, corpus: Corpus) -> "News | None":
        """What naming knows of a corpus, if an engine is running."""
        if (client := self.running_client) is None:
            return None
        from naming.news import IndexedNews, impatient

        return IndexedNews(impatient(client), corpus)

    def fetch_language_data(self) -> None:
        """Download and compile now what indexing, naming and the demo fetch on first use."""
        import naming
        from indexer.starting import prepare

        self.lexicon.fetch_all()
        self.lexicon.demo_news()
        prepare(self.lexicon, self.progress)
        naming.prepare(self.lexicon)

    @property
    def layout(self) -> "Layout":
        from indexer.corpus.indices import Layout

        return Layout(self.settings.shards, self.settings.replicas)

    def writer(self, corpus: Corpus, *, wait: bool = True) -> "Writer":
        """What changes a corpus. Unless it may `wait`, it fails while another writer works."""
        from indexer.corpus.analyst import Analysis
        from indexer.corpus.operations import Writer

        analysis = Analysis(self.options)
        return Writer(self.client, corpus, analysis, self.layout, self.progress, wait, self._query)

    def _query(self, build: "Published", text: str) -> dict[str, Any]:
        """A saved search, as the site would run it."""
        from search_ui.searching.live import LiveCorpus
        from search_ui.searching.state import Search

        search = Search.parse({"q": [text], "match": ["all"]})
        return LiveCorpus(self.client, build).query(search)


def corpus_option(command: Command) -> Command:
    """Adds --corpus, and gives the command a `corpus: Corpus` argument."""

    def choose(invocation: click.Context, _option: click.Parameter, name: str | None) -> Corpus:
        return Corpus(invocation.obj.settings.corpus if name is None else name)

    return click.option(
        "--corpus", metavar="NAME", callback=choose, help="The corpus.  [default: news]"
    )(command)
