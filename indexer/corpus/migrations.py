"""From format 1 to format 2, for live corpora and for backups.

The articles and the state are migrated by the first writer. A build is derived data, so one of
format 1 is served as it stands until the next rebuild, and its model is never read.
"""

from typing import Any

from es_mappings.indices import FORMAT_VERSION, article_id
from es_mappings.records import Article
from indexer.corpus.indices import Indices


def migrate(indices: Indices, build: str | None) -> bool:
    """True if there was anything to do. Each step can be repeated after a kill."""
    if all(index.format == FORMAT_VERSION for index in indices.owned() if index.build is None):
        return False
    indices.redefine("articles")
    if build:
        indices.remember_deletions(build)
    # The state index is marked last, so it says whether the migration has finished.
    indices.redefine("state")
    return True


def backup_header(header: dict[str, Any]) -> dict[str, Any]:
    return header | {"build_format": 1, "unfiled": False} if header["format"] == 1 else header


def unfiled_document(article: Article) -> dict[str, Any]:
    """A search document for a build of format 1, whose last `add` was committed but not shown."""
    copied = "key", "id", "title", "text", "date", "url", "source", "authors"
    empty = "columns", "facets", "reasons", "terms", "context"
    return (
        {name: getattr(article, name) for name in copied}
        | {name: [] for name in empty}
        | {"day": article.date and article.date[:10], "story": article_id(article.key)}
    )
