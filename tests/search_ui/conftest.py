import pytest

from tests.search_ui import sample
from tests.search_ui.browsing import browser, open_page, serve  # noqa: F401
from tests.search_ui.reader import Reader, site_app


@pytest.fixture(scope="session")
def sample_corpus(publish):
    return publish(sample.nodes(), sample.articles(), columns=("section",))


@pytest.fixture(scope="session")
def sample_app(client, sample_corpus):
    return site_app(client, sample_corpus)


@pytest.fixture(scope="session")
def reader(sample_app):
    return Reader(sample_app)
