"""Everything that changes a corpus. Each operation happens wholly or not at all."""

import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from elasticsearch import ApiError, Elasticsearch, TransportError

from es_mappings import published
from es_mappings.administration import OUTDATED, Action, ArticleAction, Edit, Report
from es_mappings.errors import FacetwireError, InputError, is_disk_full
from es_mappings.indices import FORMAT_VERSION, Corpus
from es_mappings.paging import PartialAnswerError
from es_mappings.records import Article
from indexer.corpus import backup, decisions, editing, versions
from indexer.corpus.analyst import Analyst
from indexer.corpus.build import Build, CompileQuery
from indexer.corpus.history import save_report
from indexer.corpus.indices import Indices, Layout
from indexer.corpus.intake import Intake, intake, take_all
from indexer.corpus.lease import Lease
from indexer.corpus.ledger import BUILDER, Ledger, read_ledger
from indexer.corpus.rebuild import Rebuild
from indexer.corpus.remote import patient
from indexer.corpus.sources import Sources
from indexer.corpus.spool import Spool, spooled
from indexer.corpus.store import Store, Version, record_of
from indexer.corpus.transaction import Transaction, now
from indexer.progress import Progress, silent
from indexer.reading.entries import Entry
from indexer.results import Filing

# Entries, from which worker processes repay their start.
_MANY_TO_INDEX, _MANY_TO_ADD = 500, 1500


class _NoModelError(FacetwireError):
    """The live build cannot file articles."""


def _words_and_phrases(_build: published.Published, text: str) -> dict[str, Any]:
    how = {"query": text, "fields": ["title", "text"], "default_operator": "and"}
    return {"simple_query_string": how}


@dataclass
class Writer:
    client: Elasticsearch
    corpus: Corpus
    analyst: Analyst
    layout: Layout = Layout()
    progress: Progress = silent
    wait: bool = True  # for another writer, rather than raise CorpusBusyError
    compile_query: CompileQuery = _words_and_phrases  # the site has a fuller language

    def __post_init__(self) -> None:
        self.client = patient(self.client)
        self._model: tuple[object, bytes] = None, b""

    def index(
        self,
        entries: Iterable[Entry],
        *,
        replace: bool = False,
        readmit: bool = False,
        columns: Sequence[str] | None = None,
    ) -> Report:
        """Store the entries, then discover the facets afresh.

        `columns` names the input's columns that readers may filter by; `None` keeps the choice.
        """
        self.analyst.prepare()
        with self._spooled(entries, _MANY_TO_INDEX) as rows:
            report = self._rebuild(
                "index", rows=rows, replacing=replace, readmit=readmit, columns=columns
            )
        if replace:
            Sources(self.client, self.corpus).read_feeds_again()
        return report

    def reindex(self, *, columns: Sequence[str] | None = None, fresh: bool = False) -> Report:
        """Discover the facets again, keeping to the last tree unless `fresh`."""
        Indices(self.client, self.corpus).require()
        self.analyst.prepare()
        return self._rebuild("reindex", columns=columns, fresh=fresh)

    def add(self, entries: Iterable[Entry], *, readmit: bool = False) -> Report:
        """Store the entries under the current facets."""
        Indices(self.client, self.corpus).require()
        with self._spooled(entries, _MANY_TO_ADD) as rows:
            try:
                with self._run("add") as (transaction, report):
                    ledger = transaction.begin()
                    take_all(transaction.store, ledger, rows, report, self.progress, readmit)
                    self._publish_changes(transaction, report)
            except _NoModelError as cause:
                self.analyst.prepare()
                report = self._rebuild("add", rows=rows, readmit=readmit)
                report.notes.append(f"{cause}, so the corpus was rebuilt.")
        return report

    def remove(self, names: Sequence[str]) -> Report:
        """Remove the articles with these keys, or these ids from the site."""
        with self._changing("remove", names) as (taker, found, report):
            taker.remove(found)
        return report

    def readmit(self, names: Sequence[str]) -> Report:
        """Let removed articles in again, the next time that they are read."""
        with self._changing("readmit", names) as (taker, found, report):
            for version in found:
                if (record := record_of(version)).status != "removed":
                    raise InputError(f"The article {record.key!r} has not been removed.")
                taker.replace(version, record.taken_down("readmitted", None))
            report.notes.append("Add the file or feed again, since a removal keeps no text.")
        Sources(self.client, self.corpus).read_feeds_again()
        return report

    def restore_version(self, name: str, version_id: str) -> Report:
        """Publish one of the earlier versions that `versions.versions` lists."""
        kept = [version.id for version in versions.versions(self.client, self.corpus, name)[1:]]
        if version_id in kept and not read_ledger(self.client, self.corpus).ledger.can_file:
            self.reindex()
        with self._changing("restore a version", [name]) as (taker, (version,), report):
            record = record_of(version)
            chosen = [e for e in record.earlier if versions.version_name(e) == version_id]
            if not chosen:
                raise InputError(
                    f"The article {record.key!r} has no earlier version {version_id!r}. "
                    "`facetwire versions` lists those that are kept."
                )
            taker.replace(version, decisions.restore(record, chosen[0]))
            report.updated = 1
        return report

    def edit(self, action: Action | ArticleAction, node: str, value: str | None = None) -> Edit:
        """Change the tree or, given its key or id, where one article is filed.

        Nodes may be named as `Curated.find` allows.
        """
        with self._transaction("an edit") as transaction:
            return editing.edit(transaction, action, node, value)

    def make(self, label: str, parent: str, query: str | None = None) -> Edit:
        """Make a node for the articles that a search finds, by default those with the label."""
        with self._transaction("an edit") as transaction:
            return editing.make(transaction, label, parent, query, self.compile_query)

    def undo(self, edit_id: int | None = None) -> Edit:
        """Take back one edit, by default the latest."""
        with self._transaction("an edit") as transaction:
            return editing.undo(transaction, edit_id)

    def backup(self, path: Path, *, overwrite: bool = False) -> None:
        """Only with `overwrite` may it replace a file that is not a backup."""
        backup.check_target(path, overwrite)
        while True:
            with self._transaction("backup") as transaction:
                snapshot = backup.Snapshot(transaction)
            try:
                return snapshot.write(path, self.progress)
            except (ApiError, PartialAnswerError):
                if read_ledger(self.client, self.corpus).ledger.build == snapshot.build.id:
                    raise  # Otherwise a rebuild has deleted the build that was being read.

    def restore(self, path: Path, *, replace: bool = False) -> Report:
        backup.read_header(path)
        with self._building("restore"), self._run("restore", create=True) as (transaction, report):
            if transaction.ledger.build and not replace:
                raise InputError(
                    f"The corpus {self.corpus.name!r} exists. "
                    "Restore to another with --corpus, or over this one with --replace."
                )
            transaction.abandon_rebuild()
            backup.restore(transaction, path, self.layout, self.progress, report)
        return report

    def drop(self) -> None:
        indices = Indices(self.client, self.corpus)
        indices.require()
        try:
            lease = Lease(self.client, self.corpus, "drop")
            with self._building("drop"), lease.held(self.progress, wait=self.wait):
                indices.delete_all()
        except ApiError as error:
            if not is_disk_full(error.body):
                raise
            indices.delete_all()  # No claim can be written, but then no writer can work either.

    @contextmanager
    def _spooled(self, entries: Iterable[Entry], many: int) -> Iterator[Spool]:
        def read() -> Iterator[Entry]:
            for count, entry in enumerate(entries):
                if count == many:
                    self.analyst.start_workers()
                yield entry

        try:
            with spooled(read(), self.progress) as rows:
                yield rows
        finally:
            self.analyst.stop_workers()

    def _file(self, build: Build, ledger: Ledger, articles: Sequence[Article]) -> list[Filing]:
        name = build.id, ledger.built  # A corpus that is dropped and made again reuses its ids.
        if self._model[0] != name:
            self._model = name, build.model()
        return self.analyst.file(self._model[1], articles)

    def _building(self, task: str) -> AbstractContextManager[None]:
        """One at a time may make a new build. Other writers need not wait for it."""
        Indices(self.client, self.corpus).create_durable(self.layout)
        return Lease(self.client, self.corpus, task, BUILDER).held(self.progress, wait=self.wait)

    def _rebuild(self, task: str, **order: Any) -> Report:
        started, report = time.monotonic(), Report(task, now())
        # Only another rebuild makes the corpus too busy: an `add` is always worth waiting for.
        claim = partial(replace(self, wait=True)._transaction, task, create=task == "index")
        store = Store(self.client, self.corpus)
        try:
            with self._building(task):
                Rebuild(
                    store, self.analyst, self.layout, self.progress, claim, report, **order
                ).run()
        except BaseException:
            # Recovery clears up, now that the builder has gone. Else the next writer will.
            quick = replace(self, wait=False, progress=silent)
            with (
                suppress(FacetwireError, ApiError, TransportError),
                quick._transaction(task, create=True),
            ):
                pass
            raise
        self._complete(report, started, advise=False)
        return report

    @contextmanager
    def _transaction(self, task: str, *, create: bool = False) -> Iterator[Transaction]:
        transaction = Transaction(self.client, self.corpus, task, self._file, self.compile_query)
        transaction.indices.require()
        if not (create or task == "reindex" or read_ledger(self.client, self.corpus).ledger.build):
            with self._building(task):
                pass  # The first build is worth waiting for.
        with (
            transaction.exclusively(self.progress, wait=self.wait),
            transaction.recovering(self.progress),
        ):
            if not create:
                transaction.live_build()
            yield transaction

    @contextmanager
    def _run(self, task: str, *, create: bool = False) -> Iterator[tuple[Transaction, Report]]:
        started, report = time.monotonic(), Report(task, now())
        with self._transaction(task, create=create) as transaction:
            report.id = str(transaction.ledger.epoch)
            yield transaction, report
            self._complete(report, started, advise=transaction.migrated or task == "restore")

    def _complete(self, report: Report, started: float, *, advise: bool) -> None:
        live = published.current(self.client, self.corpus)
        report.articles, report.needs_reindex = live.articles, live.needs_reindex
        report.nodes = sum(node.count > 0 for node in live.tree.nodes.values())
        if live.outdated and advise:
            report.notes.append(OUTDATED)
        report.seconds = round(time.monotonic() - started, 1)
        if report.task in ("index", "add") and report.rows:
            save_report(self.client, self.corpus, report)

    @contextmanager
    def _changing(
        self, task: str, names: Sequence[str]
    ) -> Iterator[tuple[Intake, Iterator[Version], Report]]:
        with self._run(task) as (transaction, report):
            ledger = transaction.begin()
            with intake(transaction.store, ledger, report) as taker:
                yield taker, versions.find(transaction.store, ledger, names), report
            self._publish_changes(transaction, report)

    def _publish_changes(self, transaction: Transaction, report: Report) -> None:
        ledger = transaction.ledger
        written = transaction.store.articles_written_in(ledger.epoch)
        if written and not ledger.can_file:
            old = ledger.build_format < FORMAT_VERSION
            raise _NoModelError(
                "An earlier release had made the build" if old else "The backup had no model"
            )
        report.not_english = transaction.commit_additions(
            self.progress if written else silent,
            report.indexed + report.updated,
            purged=report.removed > 0,
        )
