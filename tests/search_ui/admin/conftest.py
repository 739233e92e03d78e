import re
import secrets
from dataclasses import replace

import pytest

from es_mappings.records import Article, Node, Reason, TermScore
from facetwire.app import create_app
from facetwire.context import Context
from indexer.results import Filing
from search_ui.admin import ledger
from tests.search_ui.browsing import browser, open_page, serve  # noqa: F401

NODES = [
    Node("place", "Places", None),
    Node("place:europe", "Europe", "place"),
    Node("place:georgia", "Georgia", "place:europe"),
    Node("place:america", "America", "place"),
    Node("place:georgia-us", "Georgia", "place:america"),
    Node("place:turkey", "Turkey <b>", "place"),
]


@pytest.fixture(scope="session", autouse=True)
def own_sessions(client):
    """A site on the same cluster keeps its sessions in the usual index, which tests leave alone."""
    index = f"{ledger.INDEX}-test-{secrets.token_hex(6)}"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(ledger, "INDEX", index)
        yield
    client.indices.delete(index=index, ignore_unavailable=True)


@pytest.fixture
def password():
    """New for each test, which gives it an allowance of log-in attempts of its own."""
    return secrets.token_urlsafe()


@pytest.fixture
def make_app(settings, password):
    def make_app(**changes):
        return create_app(Context(replace(settings, **{"admin_password": password, **changes})))

    return make_app


@pytest.fixture(scope="session")
def publish_places(publish):
    def publish_places():
        filed = [
            (
                Article(node.id, "test", None, f"News of {node.id}", "Words."),
                Filing([Reason(node.id, [node.label], "places")], [], [], node.id, True),
            )
            for node in NODES[1:]
        ]
        scores = [
            TermScore(f"term {n:03}", n, 2 * n, n, 1, 500.0 - n, n % 2 == 0) for n in range(150)
        ]
        return publish([replace(node) for node in NODES], filed, scores=scores)

    return publish_places


@pytest.fixture(scope="session")
def places(publish_places):
    """Shared, so not to be edited."""
    return publish_places()


@pytest.fixture
def submit():
    """Posts a form as a browser would, with the token of the page that holds it."""

    def submit(visitor, address, form_at="/login", **fields):
        token = re.search(r'name="csrf" value="(\w+)"', visitor.get(form_at).text)[1]
        return visitor.post(address, data={"csrf": token, **fields})

    return submit


@pytest.fixture
def admin(make_app, submit, password):
    visitor = make_app().test_client()
    assert submit(visitor, "/login", password=password).status_code == 303
    return visitor
