import pytest

from indexer.reading import ReadOptions, read
from indexer.reading.entries import Accepted


@pytest.fixture
def save(tmp_path):
    def save(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return str(path)

    return save


@pytest.fixture
def entries(save):
    """Every entry of a file with this name and content."""
    return lambda name, content, **options: list(
        read([save(name, content)], ReadOptions(**options))
    )


@pytest.fixture
def articles(entries):
    """The articles of a file in which nothing is amiss."""

    def articles(name, content, **options):
        found = entries(name, content, **options)
        assert all(isinstance(entry, Accepted) and not entry.warning for entry in found), found
        return [entry.article for entry in found]

    return articles
