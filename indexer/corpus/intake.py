"""Storing what is decided for each row of the input, and accounting for it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from typing import NamedTuple

import orjson

from es_mappings.administration import LeftOut, Outcome, Report
from es_mappings.errors import InputError
from indexer.corpus import decisions, identity
from indexer.corpus.batches import batches
from indexer.corpus.bulk import BulkWriter
from indexer.corpus.decisions import Decision, Record
from indexer.corpus.history import save_report
from indexer.corpus.identity import Evidence
from indexer.corpus.known import KnownRecords, clues_to
from indexer.corpus.ledger import Ledger
from indexer.corpus.revisions import is_later
from indexer.corpus.spool import Spool
from indexer.corpus.store import Store, Version, record_of, version_id, version_of
from indexer.progress import Advance, Progress
from indexer.reading.entries import Accepted, Entry, Rejected, Withdrawn, size_of

MAX_KEY_LENGTH = 4000
MAX_LEFT_OUT = 10_000
_MAX_FILES, _MAX_NOTES = 10, 20
_BATCH = 500
_PLACE_IN_FILE = re.compile(r", (?:line|item|record|row|sheet) .*")


class _Row(NamedTuple):
    entry: Accepted | Withdrawn
    evidence: Evidence
    clues: list[str]

    @property
    def keys(self) -> tuple[str, str]:
        """Its own, and the one for when an unrelated article has that."""
        return self.entry.key, identity.second_key(self.entry.key, min(self.evidence.digests))


def take_all(
    store: Store,
    ledger: Ledger,
    rows: Spool,
    report: Report,
    progress: Progress,
    readmit: bool,
    read_at: int | None = None,
    *,
    replaced: int = 0,
) -> None:
    """`read_at` is an epoch, if others may have stored newer text since the rows were read.

    `replaced` counts the articles that are to give way to these rows.
    """
    with (
        progress("Storing articles", rows.count) as advance,
        intake(store, ledger, report) as taker,
    ):
        taker.read_at = read_at
        taker.take(rows, advance, readmit=readmit)
    if not (first := taker.first_unreadable):
        return
    unreadable = rows.count - taker.understood
    if not taker.understood:
        cause = f"no row could be used ({unreadable:,} rejected)"
    elif taker.understood < min(unreadable, replaced / 2):
        cause = (
            f"{unreadable:,} of {rows.count:,} rows could not be read, "
            f"and the rest would have replaced {replaced:,} articles"
        )
    else:
        return
    save_report(store.client, store.corpus, report)
    raise InputError(
        f"Nothing was changed, because {cause}. "
        f"The first is {_plain(first.where)}: {_plain(first.cause)}"
    )


@contextmanager
def intake(store: Store, ledger: Ledger, report: Report) -> Iterator["Intake"]:
    """Store versions under the ledger's epoch. They can be read, but do not count, afterwards."""
    with closing(KnownRecords()) as known, store.writer() as bulk:
        yield Intake(store, ledger, report, known, bulk)
    store.refresh()


class Intake:
    def __init__(
        self, store: Store, ledger: Ledger, report: Report, known: KnownRecords, bulk: BulkWriter
    ) -> None:
        self._store, self._ledger, self._report = store, ledger, report
        self._known, self._bulk = known, bulk
        self._store_is_empty = store.count(ledger) == 0
        self._has_removals = store.count(ledger, "removed") > 0
        self._left_out: Counter[str] = Counter()
        self.read_at: int | None = None
        self.understood = 0  # rows that were an article or a withdrawal
        self.first_unreadable: Rejected | None = None

    def take(self, entries: Iterable[Entry], advance: Advance, *, readmit: bool) -> None:
        """With `readmit`, articles that an admin removed are stored again."""
        for batch in batches(entries, _BATCH, size_of):
            items = [self._prepare(entry) for entry in batch]
            self._look_up([item for item in items if isinstance(item, _Row)])
            for item in items:
                if isinstance(item, _Row):
                    self._settle(item, self._decide(item, readmit))
                    self.understood += 1
                else:
                    self._leave_out(item.where, "rejected", item.cause)
                    self.first_unreadable = self.first_unreadable or item
            advance(len(batch))

    def replace(self, version: Version, record: Record) -> None:
        """Put a record in the place of a version that counts."""
        self._known.learn(version)
        self._write(record, also_clues=version["clues"])

    def remove(self, versions: Iterable[Version]) -> None:
        """A removal keeps none of the article's words, and none of its versions."""
        for version in versions:
            if (old := record_of(version)).status != "removed":
                self._report.removed += old.status == "stored"
                self.replace(version, old.taken_down("removed", old.evidence.revision))

    def _prepare(self, entry: Entry) -> _Row | Rejected:
        files, file = self._report.files, _plain(_PLACE_IN_FILE.sub("", entry.where))
        if len(files) < _MAX_FILES and file not in files:
            files.append(file)
        if isinstance(entry, Rejected):
            return entry
        if isinstance(entry, Accepted) and entry.note and len(self._report.notes) < _MAX_NOTES:
            self._report.notes.append(entry.note)
        if len(entry.key) > MAX_KEY_LENGTH:
            cause = f"its URL or id is over {MAX_KEY_LENGTH:,} characters long"
            return Rejected(entry.where, cause)
        try:
            orjson.dumps(entry.article)
        except orjson.JSONEncodeError as error:
            return Rejected(entry.where, f"it cannot be stored as JSON: {error}")
        evidence = decisions.evidence_of(entry)
        return _Row(entry, evidence, clues_to(evidence, removals=self._has_removals))

    def _look_up(self, rows: list[_Row]) -> None:
        if self._store_is_empty or not rows:
            return
        keys = list({key for row in rows for key in row.keys})
        clues = list({clue for row in rows for clue in row.clues})
        digests = [digest for row in rows for digest in row.evidence.digests]
        for version in self._store.matching(self._ledger, key=keys, digest=digests, clues=clues):
            self._known.learn(version)

    def _decide(self, row: _Row, readmit: bool) -> Decision:
        related = self._known.related(row.entry.key, row.clues)
        if isinstance(row.entry, Accepted):
            decision = decisions.accept(row.entry, row.evidence, related, readmit)
        else:
            decision = decisions.withdraw(row.entry, row.evidence, related, self._seen)
        old = decision.about
        if self.read_at and old and decision.record and decision.result != "unchanged":
            stamp = self._known.stamp(old.key)
            newer = stamp and (stamp.committed or 0) > self.read_at
            if newer and not is_later(row.evidence.revision, old.evidence.revision):
                return Decision("rejected", f"{old.key} was changed while this run was at work")
        return decision

    def _settle(self, row: _Row, decision: Decision) -> None:
        result, cause, record, old = decision
        entry, report = row.entry, self._report
        if result == "unchanged" and old and self._seen(old):
            result, cause = "duplicate", f"the same as an earlier row, {old.key}"
        if record:
            if old is None and record.status != "draft":
                record = record.under(self._free_key(row))
            report.removed += bool(old and old.published and not record.published)
            self._write(record, also_clues=[])
        elif old:
            self._known.mark_seen(old.key)

        if result == "rejected" or result == "duplicate":
            self._leave_out(entry.where, result, str(cause))
            return
        setattr(report, result, getattr(report, result) + 1)
        if result != "unchanged" and isinstance(entry, Accepted) and (entry.warning or cause):
            self._leave_out(entry.where, "warning", "; ".join(filter(None, [entry.warning, cause])))

    def _seen(self, record: Record) -> bool:
        stamp = self._known.stamp(record.key)
        return bool(stamp and stamp.seen)

    def _free_key(self, row: _Row) -> str:
        for key in row.keys:
            if self._known.stamp(key) is None:
                return key
        return identity.second_key(key, identity.hashed(key, self._ledger.epoch, self.understood))

    def _write(self, record: Record, also_clues: list[str]) -> None:
        stamp = self._known.stamp(record.key)
        clues = [*also_clues, *self._known.clues_for(record)]
        version = version_of(record, clues, self._ledger.epoch, stamp and stamp.committed)
        source = orjson.dumps(version)
        self._known.record(version, source, seen=record.status == "stored")
        self._bulk.put(version_id(record.key, self._ledger.epoch), source)

    def _leave_out(self, where: str, outcome: Outcome, cause: str) -> None:
        self._left_out[outcome] += 1
        self._report.rejected = self._left_out["rejected"]
        self._report.duplicates = self._left_out["duplicate"]
        self._report.warnings = self._left_out["warning"]
        if self._left_out[outcome] <= MAX_LEFT_OUT:
            self._report.left_out.append(LeftOut(_plain(where), outcome, _plain(cause)))


def _plain(text: str) -> str:
    """Bounded, and fit for JSON even if it quotes a file name that is not valid Unicode."""
    return text[:500].encode(errors="replace").decode()
