"""Fixtures on a real engine: FACETWIRE_ES_URL's, or else a local one that lasts for the session.

Every corpus has a random name and is dropped afterwards, so a cluster's own indices are safe.
"""

import os
import secrets
import tempfile
from contextlib import contextmanager
from dataclasses import dataclass, fields, replace
from pathlib import Path

import pytest
from click.testing import CliRunner

from es_mappings.indices import Corpus
from facetwire.cli import cli
from facetwire.context import Context
from facetwire.engine.local import LocalEngine
from facetwire.settings import CONFIG_VARIABLE, Settings, variable
from indexer.corpus.analyst import Analyst
from indexer.corpus.indices import Indices
from indexer.corpus.operations import Writer
from indexer.progress import silent
from indexer.reading import read
from indexer.reading.entries import Accepted
from indexer.results import Discovery
from tests import sample_news


@contextmanager
def engine_home():
    """Not one of pytest's folders, which the engine's user cannot enter when tests run as root."""
    with tempfile.TemporaryDirectory(prefix="facetwire-test-") as folder:
        os.chmod(folder, 0o755)
        yield Path(folder)


@pytest.fixture(scope="session", autouse=True)
def base_settings():
    """The user's cluster and downloads, with a home of the tests' own and no other setting."""
    user = vars(Settings.load())
    kept = {n: user[n] for n in user if n.startswith("es_") or n.endswith(("cache", "mirror"))}
    with engine_home() as home, pytest.MonkeyPatch.context() as patch:
        settings = Settings(home=home, **kept)
        (home / "config.toml").touch()
        patch.setenv(CONFIG_VARIABLE, str(home / "config.toml"))
        for setting in fields(settings):
            patch.delenv(variable(setting.name), raising=False)
        for name in [*kept, "home"]:
            if getattr(settings, name):
                patch.setenv(variable(name), settings.environ()[variable(name)])
        yield settings


@pytest.fixture(scope="session")
def settings(base_settings):
    """Settings that name a running engine. Processes that tests start inherit them."""
    if base_settings.es_url:
        yield base_settings
        return
    engine = LocalEngine(base_settings)
    with engine.running(), pytest.MonkeyPatch.context() as patch:
        url, key = engine.wait()
        patch.setenv(variable("es_url"), url)
        patch.setenv(variable("es_api_key"), key)
        yield replace(base_settings, es_url=(url,), es_api_key=key)


@pytest.fixture(scope="session")
def context(settings):
    return Context(settings, silent)


@pytest.fixture(scope="session")
def client(context):
    return context.client


@pytest.fixture(scope="session")
def lexicon(base_settings):
    return Context(base_settings).lexicon


@contextmanager
def _new_corpora(client):
    made = []

    def new_corpus():
        made.append(Corpus(f"test-{secrets.token_hex(6)}"))
        return made[-1]

    yield new_corpus
    for corpus in made:
        Indices(client, corpus).delete_all()


@pytest.fixture
def new_corpus(client):
    """A function that gives an unused corpus."""
    with _new_corpora(client) as new:
        yield new


@pytest.fixture
def corpus(new_corpus):
    return new_corpus()


@pytest.fixture(scope="session")
def run(settings):
    """Runs a command in this process, and checks that it succeeds or, with ok=False, fails."""

    def run(*arguments, ok=True, **options):
        result = CliRunner().invoke(
            cli, list(map(str, arguments)), catch_exceptions=False, **options
        )
        assert (result.exit_code == 0) == ok, result.output
        return result

    return run


@pytest.fixture(scope="session")
def news_file(tmp_path_factory):
    return sample_news.write(tmp_path_factory.mktemp("news") / "news.jsonl", sample_news.articles())


@pytest.fixture(scope="session")
def news(context, news_file):
    """The sample, indexed in full. Tests share it, so they must not change it."""
    with _new_corpora(context.client) as new:
        corpus = new()
        context.writer(corpus).index(read([str(news_file)]))
        yield corpus


@dataclass
class GivenFacets(Analyst):
    """An analyst whose answers a test has chosen."""

    nodes: list
    filings: dict  # by article key
    scores: tuple = ()

    @contextmanager
    def discover(self, articles, index, progress, previous):
        filed = [(article, self.filings[article.key]) for article in articles]
        yield Discovery(self.nodes, b"model", list(self.scores), iter(filed))

    def file(self, model, articles):
        return [self.filings[article.key] for article in articles]


@pytest.fixture(scope="session")
def publish(client):
    """Publishes exactly these nodes and (article, filing) pairs, and returns the corpus."""

    def publish(nodes, filed, columns=(), scores=()):
        filed = list(filed)
        analyst = GivenFacets(nodes, {article.key: filing for article, filing in filed}, scores)
        entries = [Accepted(article, article.key) for article, _ in filed]
        corpus = new()
        Writer(client, corpus, analyst).index(entries, columns=columns)
        return corpus

    with _new_corpora(client) as new:
        yield publish
