"""Keeping a corpus's removals and withdrawals in force while a backup takes its place."""

from collections.abc import Iterator

from es_mappings.indices import article_id
from indexer.corpus import identity
from indexer.corpus.decisions import Record, Status, bars
from indexer.corpus.known import KnownRecords, clues_to
from indexer.corpus.ledger import Ledger
from indexer.corpus.revisions import is_later
from indexer.corpus.store import Store, Version, record_of

_DOWN: tuple[Status, ...] = ("removed", "withdrawn", "held", "draft")


class Takedowns:
    def __init__(self, store: Store, ledger: Ledger, backed_up: str) -> None:
        self._known = KnownRecords()
        self._versions = {version["key"]: version for version in store.having(ledger, *_DOWN)}
        for version in self._versions.values():
            self._known.learn(version)
        self._same_corpus = backed_up == store.corpus.name
        self._taken: set[str] = set()  # keys that the backup uses for other articles
        self.left_out: set[str] = set()  # ids of the backup's articles

    def close(self) -> None:
        self._known.close()

    def admit(self, version: Version) -> bool:
        """Whether this version from the backup may be restored."""
        if not self._versions:
            return True
        key, record = version["key"], record_of(version)
        if record.published is None:
            ours = self._versions.get(key)
            if ours and (ours["status"] == "removed" or record.status != "removed"):
                return False
            self._versions.pop(key, None)
            return True
        related = self._known.related(key, clues_to(record.evidence, removals=True))
        if any(self._keeps_out(tombstone, record) for tombstone in related):
            self.left_out.add(article_id(key))
            return False
        if key in self._versions:
            self._taken.add(key)
        return True

    def carried_over(self) -> Iterator[Version]:
        for key, version in self._versions.items():
            if key not in self._taken:
                yield version
            elif version["status"] == "removed":
                yield version | {"key": identity.second_key(key, identity.hashed(version))}

    def _keeps_out(self, tombstone: Record, record: Record) -> bool:
        down, stored = tombstone.evidence, record.evidence
        # Within one corpus a key means one article, but `index --replace` frees row numbers.
        named = any(not name.startswith(identity.ROW_NUMBER) for name in record.names)
        if tombstone.key == record.key and (
            down.digests & stored.digests or (self._same_corpus and named)
        ):
            return tombstone.status == "removed" or not is_later(stored.revision, down.revision)
        return bars(tombstone, stored)
