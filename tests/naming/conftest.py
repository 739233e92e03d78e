import pytest

from es_mappings.records import Article, Node
from facetwire.app import create_app
from indexer.results import Filing
from naming.language.dictionary import Dictionary
from naming.namer import Namer
from naming.request import Request
from tests.search_ui.browsing import browser, open_page, serve  # noqa: F401


@pytest.fixture(scope="session")
def dictionary(lexicon):
    return Dictionary(lexicon)


@pytest.fixture(scope="session")
def namer(lexicon):
    return Namer(lexicon)


@pytest.fixture(scope="session")
def suggest(namer):
    """The candidates chosen for a description, best first."""

    def suggest(description, **controls):
        return [name.candidate for name in namer.names(Request(description, **controls)).names]

    return suggest


@pytest.fixture(scope="session")
def stories(publish):
    """Twelve months of one story each, and a few whose wording the tests count on."""
    texts = [(f"2020-{month:02}-10", "The council met again.", []) for month in range(1, 13)]
    texts += [
        ("2020-01-20", "The Oldbeam company opened, by the housing files.", []),
        ("2020-12-20", "Newbeam’s founder, as brave as a lion, spoke of a sea-change.", []),
        ("2020-06-20", "The university said that the house filed nothing at Café Lumo.", []),
        ("2020-06-21", "On Fox & Friends, 60 Minutes and M*A*S*H, he praised McDonald’s.", []),
        ("2020-06-22", "It took ten minutes.", []),
        (None, "An undated note on TideWatch.", []),
    ]
    texts += [
        ("2020-07-01", f"Anglers land a trout, day {n}.", ["trout", "Anglers"]) for n in range(4)
    ]
    filed = [
        (
            Article(f"story:{n}", "test", None, f"Story {n}", text, date),
            Filing([], terms, [], f"story{n}", True),
        )
        for n, (date, text, terms) in enumerate(texts)
    ]
    return publish([Node("topics", "Topics", None)], filed)


@pytest.fixture(scope="session")
def app(context):
    return create_app(context)
