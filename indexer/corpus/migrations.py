"""From format 1 to format 2, for live corpora and for backups.

The articles and the state are migrated by the first writer. A build is derived data, so one of
format 1 is served as it stands until the next rebuild, and its model is never read.
"""

from collections import Counter
from typing import Any, cast

from es_mappings import paging
from es_mappings.indices import FORMAT_VERSION, article_id
from es_mappings.records import Article
from indexer.corpus import identity
from indexer.corpus.decisions import Record
from indexer.corpus.identity import Evidence
from indexer.corpus.indices import Indices
from indexer.corpus.known import clues_for
from indexer.corpus.ledger import Ledger
from indexer.corpus.minhash import MinHash
from indexer.corpus.revisions import Edition
from indexer.corpus.store import Store, Version, version_of
from indexer.progress import Progress


def migrate(indices: Indices, store: Store, ledger: Ledger, progress: Progress) -> bool:
    """True if there was anything to do. Each step can be repeated after a kill."""
    if all(index.format == FORMAT_VERSION for index in indices.owned() if index.build is None):
        return False
    indices.redefine("articles")  # From here on the earlier release refuses the corpus.
    if ledger.build:
        indices.remember_deletions(ledger.build)
    store.refresh()
    upgrade = Upgrade()
    hits = paging.scan(store.client, store.index, store.page_size(), seq_no_primary_term=True)
    with progress("Migrating") as advance, store.writer() as bulk:
        for hit in hits:
            bulk.put_over(hit, upgrade.version(hit["_source"]))
            advance(1)
    store.refresh()
    indices.redefine("state")  # Its mark says that the migration has finished.
    return True


class Upgrade:
    """Rewrites the stored versions of one corpus. Those of format 2 pass as they are."""

    def __init__(self) -> None:
        self._holders: Counter[str] = Counter()

    def version(self, old: Any) -> Version:
        if "names" in old:
            self._holders.update(old["clues"])
            return cast(Version, old)
        record = _record(old)
        clues = clues_for(record, lambda clue: self._holders[clue])
        self._holders.update(clues)
        new = version_of(record, clues, old["epoch"], old["replaces"])
        return new | {"article": old["article"], "earlier": []} if record.published else new


def _record(old: dict[str, Any]) -> Record:
    key = old["key"]
    if old["status"] == "stored":
        article = Article(**old["article"])
        names = tuple(sorted(identity.names(article)))
        return Record(key, "stored", names, Edition(article, old["revision"]))
    # Format 1 kept a hash of every pair of words, from which the words could be worked out.
    title, day, pairs = old.get("likeness") or (0, None, [])
    # It did not keep the kind of key. A row can have only one of these names.
    first = identity.first_key(key)
    names = identity.row_name(first), identity.name(first)
    remains = Evidence(
        frozenset(names),
        frozenset(filter(None, [old["digest"]])),
        day,
        revision=old["revision"],
        remains=(title, MinHash.of(pairs)),
    )
    return Record(key, old["status"], names, known=remains)


def backup_header(header: dict[str, Any]) -> dict[str, Any]:
    if header["format"] == 1:
        return header | {"build_format": 1, "unfiled": False, "modelless": True}
    return header


def unfiled_document(article: Article) -> dict[str, Any]:
    """A search document for a build of format 1, whose last `add` was committed but not shown."""
    copied = "key", "id", "title", "text", "date", "url", "source", "authors"
    empty = "columns", "facets", "reasons", "terms", "context"
    return (
        {name: getattr(article, name) for name in copied}
        | {name: [] for name in empty}
        | {"day": article.date and article.date[:10], "story": article_id(article.key)}
    )
