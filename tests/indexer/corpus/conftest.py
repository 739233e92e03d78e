import pytest

from indexer.corpus import transaction
from tests.indexer.corpus.library import Library


@pytest.fixture(autouse=True)
def no_grace(monkeypatch):
    monkeypatch.setattr(transaction, "GRACE_SECONDS", 0)


@pytest.fixture
def library(client, corpus):
    return Library(client, corpus)
