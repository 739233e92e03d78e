"""Deciding what each row of the input means for the store, and accounting for it."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from typing import NamedTuple

import orjson

from es_mappings.administration import LeftOut, Outcome, Report
from es_mappings.records import Article
from indexer.corpus.batches import batches
from indexer.corpus.bulk import BulkWriter
from indexer.corpus.known import Known, KnownKeys
from indexer.corpus.ledger import Ledger
from indexer.corpus.likeness import Likeness, Opening
from indexer.corpus.store import Store, Version, version_id
from indexer.progress import Advance
from indexer.reading.entries import Accepted, Entry, Rejected, Withdrawn

MAX_KEY_LENGTH = 4000
MAX_LEFT_OUT = 10_000
_BATCH = 500
# An article whose key was taken by an unrelated one gets that key, a tilde and part of its digest.
_SECOND_KEY = re.compile(r"(.+)~[0-9a-f]{12}", re.DOTALL)


class _Row(NamedTuple):
    entry: Accepted
    source: bytes
    digest: str
    checksum: str
    unpublished_because: str | None = None  # it serves only to find the version to take down

    @property
    def reusable_key(self) -> bool:
        """Whether the key is a file name and row number, also when it comes from an export."""
        article = self.entry.article
        return self.entry.key_kind == "local" or article.key == f"{article.origin}#{article.id}"

    @property
    def second_key(self) -> str:
        return f"{self.entry.article.key}~{self.digest[:12]}"


@contextmanager
def intake(store: Store, ledger: Ledger, report: Report) -> Iterator["Intake"]:
    """Store versions under the ledger's epoch. They can be read, but do not count, afterwards."""
    with closing(KnownKeys()) as known, store.writer() as bulk:
        yield Intake(store, ledger, report, known, bulk)
    store.refresh()


class Intake:
    def __init__(
        self, store: Store, ledger: Ledger, report: Report, known: KnownKeys, bulk: BulkWriter
    ) -> None:
        self._store, self._ledger, self._report = store, ledger, report
        self._known, self._bulk = known, bulk
        self._store_is_empty = store.count(ledger) == 0
        self._left_out: Counter[str] = Counter()
        self.understood = 0  # rows that were an article or a withdrawal

    def take(self, entries: Iterable[Entry], advance: Advance, *, readmit: bool) -> None:
        """With `readmit`, articles that an admin removed are stored again."""
        for batch in batches(map(_prepare, entries), _BATCH):
            self._look_up(batch)
            for item in batch:
                if isinstance(item, _Row) and item.unpublished_because:
                    entry, key = item.entry, self._settle_key(item)
                    self._withdraw(Withdrawn(key, entry.where, item.unpublished_because))
                elif isinstance(item, _Row):
                    self._accept(item, readmit)
                elif isinstance(item, Withdrawn):
                    self._withdraw(item)
                else:
                    self._leave_out(item.where, "rejected", item.cause)
                self.understood += not isinstance(item, Rejected)
            advance(len(batch))

    def remove(self, versions: Iterable[Version]) -> None:
        """Put a removal in the place of each version. It keeps none of the article's words."""
        for old in versions:
            if old["status"] == "removed":
                continue
            removal = self._version(old["key"], old["epoch"], old["revision"])
            removal.update({"status": "removed", "digest": old["digest"], "clues": old["clues"]})
            if old["status"] == "stored":
                removal["likeness"] = tuple(Likeness.of(Opening.of(Article(**old["article"]))))
                self._report.removed += 1
            self._write(removal)

    def _look_up(self, batch: list[_Row | Withdrawn | Rejected]) -> None:
        if self._store_is_empty:
            return
        rows = [item for item in batch if isinstance(item, _Row)]
        reusable = [row for row in rows if row.reusable_key]
        keys = [item.key for item in batch if isinstance(item, Withdrawn)]
        keys += [row.entry.article.key for row in rows] + [row.second_key for row in reusable]
        clues = [clue for row in reusable for clue in _clues(row.second_key, row.entry.article)]
        digests = [row.digest for row in rows]
        for version in self._store.matching(self._ledger, key=keys, digest=digests, clues=clues):
            self._known.learn(version)

    def _accept(self, row: _Row, readmit: bool) -> None:
        entry, report = row.entry, self._report
        twins = self._known.with_digest(row.digest)
        key = self._settle_key(row)
        old = self._known.get(key)
        stored = old if old and old.status == "stored" else None
        concerned = [old, *twins] if old else twins

        if old and (cause := _outranks(old, entry.revision)):
            self._leave_out(entry.where, "rejected", cause)
        elif not (readmit or stored) and any(known.status == "removed" for known in concerned):
            self._leave_out(entry.where, "rejected", "it was removed (--readmit brings it back)")
        elif stored and stored.checksum == row.checksum:
            if stored.seen:
                self._leave_out(entry.where, "duplicate", f"the same as an earlier row, {key}")
            else:
                report.unchanged += 1
                self._known.mark_seen(key)
            if entry.revision not in (None, stored.revision):
                self._keep(row, key, old)
        elif stored:
            report.updated += 1
            self._keep(row, key, old)
        elif twin := next((known for known in twins if known.status == "stored"), None):
            self._leave_out(entry.where, "duplicate", f"the same title and text as {twin.key}")
        else:
            report.indexed += 1
            self._keep(row, key, old)

    def _settle_key(self, row: _Row) -> str:
        """The key of the article that this row is a version of, or else a free one."""
        article, twins = row.entry.article, self._known.with_digest(row.digest)
        for twin in twins:
            if article.key in (twin.key, _first_key(twin.key)):
                return twin.key
        if not row.reusable_key:
            return article.key
        holder = self._known.get(article.key)
        candidates = [holder] if holder else []
        candidates += self._known.with_clues(_clues(row.second_key, article))
        # A text that is stored already is a duplicate, not a new version of something else.
        if candidates and not twins:
            likeness = Likeness.of(Opening.of(article))
            related = [
                (likeness.overlap(other), known.key)
                for known in candidates
                if (other := known.likeness()) and likeness.is_version_of(other)
            ]
            if related:
                return max(related)[1]
        return row.second_key if holder and holder.status != "withdrawn" else article.key

    def _withdraw(self, entry: Withdrawn) -> None:
        self._leave_out(entry.where, "rejected", entry.cause)
        old = self._known.get(entry.key)
        if old and (old.status == "removed" or _outranks(old, entry.revision)):
            return
        stored = old is not None and old.status == "stored"
        # Without a revision nothing could ever outrank it, so it bars nothing.
        if stored or entry.revision is not None:
            self._report.removed += stored
            withdrawal = self._version(entry.key, old.committed if old else None, entry.revision)
            withdrawal["status"] = "withdrawn"
            self._write(withdrawal)

    def _keep(self, row: _Row, key: str, old: Known | None) -> None:
        article, source = row.entry.article, row.source
        if key != article.key:
            article.key = key
            source = orjson.dumps(article)
        revision = row.entry.revision or (old.revision if old else None)
        version = self._version(key, old.committed if old else None, revision)
        version.update(
            {
                "digest": row.digest,
                "checksum": row.checksum,
                "clues": _clues(key, article),
                "size": len(source),
                "article": orjson.Fragment(source),
            }
        )
        self._write(version, article)
        if row.entry.warning:
            self._leave_out(row.entry.where, "warning", row.entry.warning)

    def _version(self, key: str, replaces: int | None, revision: str | None) -> Version:
        return Version(
            key=key,
            epoch=self._ledger.epoch,
            replaces=replaces,
            status="stored",
            digest=None,
            clues=[],
            revision=revision,
        )

    def _write(self, version: Version, article: Article | None = None) -> None:
        self._known.record(version, article)
        self._bulk.put(version_id(version["key"], version["epoch"]), version)

    def _leave_out(self, where: str, outcome: Outcome, cause: str) -> None:
        self._left_out[outcome] += 1
        self._report.rejected = self._left_out["rejected"]
        self._report.duplicates = self._left_out["duplicate"]
        self._report.warnings = self._left_out["warning"]
        if self._left_out[outcome] <= MAX_LEFT_OUT:
            self._report.left_out.append(LeftOut(_plain(where), outcome, _plain(cause)))


def _prepare(entry: Entry) -> _Row | Withdrawn | Rejected:
    if isinstance(entry, Rejected):
        draft = entry.unpublished and _prepare(Accepted(entry.unpublished, entry.where, "local"))
        return draft._replace(unpublished_because=entry.cause) if isinstance(draft, _Row) else entry
    key = entry.key if isinstance(entry, Withdrawn) else entry.article.key
    if len(key) > MAX_KEY_LENGTH:
        return Rejected(entry.where, f"its URL or id is over {MAX_KEY_LENGTH:,} characters long")
    if isinstance(entry, Withdrawn):
        return entry
    article = entry.article
    try:
        source = orjson.dumps(article)
    except orjson.JSONEncodeError as error:
        return Rejected(entry.where, f"it cannot be stored as JSON: {error}")
    digest = _hash(article.title, article.text)
    # Not the origin: the same article in a file of another name has not changed.
    rest = article.id, article.date, article.url, article.source, article.authors, article.fields
    return _Row(entry, source, digest, _hash(digest, *rest))


def _outranks(known: Known, revision: str | None) -> str | None:
    """Why what is known of a key wins over this revision of it, if it does."""
    if known.revision is None:
        return None
    if known.status == "withdrawn" and (revision is None or revision <= known.revision):
        return "its publisher has withdrawn it"
    if known.status == "stored" and revision is not None and revision < known.revision:
        return "a later version is stored"
    return None


def _first_key(key: str) -> str | None:
    match = _SECOND_KEY.fullmatch(key)
    return match[1] if match else None


def _clues(key: str, article: Article) -> list[str]:
    """A correction is unlikely to change both the headline and the first words."""
    if (first := _first_key(key)) is None:
        return []
    title, start = article.title, article.text[:80]
    return [_hash(first, title or start), _hash(first, start or title)]


def _hash(*parts: object) -> str:
    return hashlib.sha256(orjson.dumps(parts, option=orjson.OPT_SORT_KEYS)).hexdigest()[:32]


def _plain(text: str) -> str:
    """Bounded, and fit for JSON even if it quotes a file name that is not valid Unicode."""
    return text[:500].encode(errors="replace").decode()
