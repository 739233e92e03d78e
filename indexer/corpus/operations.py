"""Everything that changes a corpus. Each operation happens wholly or not at all."""

import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from elasticsearch import ApiError, Elasticsearch

from es_mappings import published
from es_mappings.administration import OUTDATED, Action, Edit, Report
from es_mappings.errors import EditError, InputError, is_disk_full
from es_mappings.indices import FORMAT_VERSION, Corpus, article_id
from es_mappings.records import Article
from indexer.corpus import backup, decisions, documents, versions
from indexer.corpus.analyst import Analyst
from indexer.corpus.bulk import WriteError, refresh
from indexer.corpus.curation import Curated
from indexer.corpus.history import save_report
from indexer.corpus.indices import Indices, Layout
from indexer.corpus.intake import Intake, intake
from indexer.corpus.ledger import Ledger
from indexer.corpus.spool import spooled
from indexer.corpus.store import Version, record_of
from indexer.corpus.transaction import Transaction, now
from indexer.progress import Progress, silent
from indexer.reading.entries import Entry


@dataclass
class Writer:
    client: Elasticsearch
    corpus: Corpus
    analyst: Analyst
    layout: Layout = Layout()
    progress: Progress = silent
    wait: bool = True  # for another writer, rather than raise CorpusBusyError

    def __post_init__(self) -> None:
        # Long enough for a cluster to promote a replica.
        self.client = self.client.options(
            max_retries=5, retry_backoff_base=0.2, retry_backoff_cap=2, request_timeout=300
        )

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
        with (
            spooled(entries, self.progress) as rows,
            self._run("index", create=True) as (transaction, report),
        ):
            since = transaction.ledger.epoch if replace else transaction.ledger.articles_since
            ledger = transaction.begin(articles_since=since)
            self._take(transaction, ledger, rows, report, readmit)
            self._rebuild(transaction, ledger, report, columns)
        return report

    def reindex(self, *, columns: Sequence[str] | None = None) -> Report:
        with self._run("reindex") as (transaction, report):
            self.analyst.prepare()
            self._rebuild(transaction, transaction.ledger, report, columns)
        return report

    def add(self, entries: Iterable[Entry], *, readmit: bool = False) -> Report:
        """Store the entries under the current facets."""
        Indices(self.client, self.corpus).require()
        with spooled(entries, self.progress) as rows, self._run("add") as (transaction, report):
            ledger = transaction.begin()
            self._take(transaction, ledger, rows, report, readmit)
            self._publish_changes(transaction, ledger, report)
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
                taker.replace(version, record.taken_down("held", None))
            report.notes.append("Add the file or feed again, since a removal keeps no text.")
        return report

    def restore_version(self, name: str, version_id: str) -> Report:
        """Publish one of the earlier versions that `versions.versions` lists."""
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

    def edit(self, action: Action, node: str, value: str | None = None) -> Edit:
        """Change the tree. Nodes may be named as `Curated.find` allows."""
        with self._transaction("an edit") as transaction:
            curated, ledger = transaction.curated(), transaction.ledger
            node = curated.find(node)
            if action == "rename":
                value = " ".join((value or "").split())
            else:
                value = curated.find(value) if value and action in ("merge", "move") else None
            description = curated.describe(action, node, value)
            edit = Edit(ledger.edits_made + 1, action, node, value, description, now())
            transaction.commit_edits(curated, [*ledger.edits, edit], edit.id)
        return edit

    def undo(self, edit_id: int | None = None) -> Edit:
        """Take back one edit, by default the latest."""
        with self._transaction("an edit") as transaction:
            ledger = transaction.ledger
            chosen = [edit for edit in ledger.edits if edit_id in (None, edit.id)]
            if not chosen:
                which = "edit" if edit_id is None else f"edit {edit_id}"
                raise EditError(f"The corpus {self.corpus.name!r} has no {which} to undo.")
            rest = [edit for edit in ledger.edits if edit != chosen[-1]]
            transaction.commit_edits(transaction.curated(), rest, ledger.edits_made)
        return chosen[-1]

    def backup(self, path: Path, *, overwrite: bool = False) -> None:
        """Only with `overwrite` may it replace a file that is not a backup."""
        backup.check_target(path, overwrite)
        with self._transaction("backup") as transaction:
            backup.write(transaction, path, self.progress)

    def restore(self, path: Path, *, replace: bool = False) -> Report:
        backup.read_header(path)
        with self._run("restore", create=True) as (transaction, report):
            if transaction.ledger.build and not replace:
                raise InputError(
                    f"The corpus {self.corpus.name!r} exists. "
                    "Restore to another with --corpus, or over this one with --replace."
                )
            backup.restore(transaction, path, self.layout, self.progress, report)
        return report

    def drop(self) -> None:
        indices = Indices(self.client, self.corpus)
        indices.require()
        try:
            indices.create_durable(self.layout)
            transaction = Transaction(self.client, self.corpus, "drop", self.analyst.file)
            with transaction.exclusively(self.progress, wait=self.wait):
                indices.delete_all()
        except ApiError as error:
            if not is_disk_full(error.body):
                raise
            indices.delete_all()  # No claim can be written, but then no writer can work either.

    @contextmanager
    def _transaction(self, task: str, *, create: bool = False) -> Iterator[Transaction]:
        transaction = Transaction(self.client, self.corpus, task, self.analyst.file)
        if create:
            transaction.indices.create_durable(self.layout)
        else:
            transaction.indices.require()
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
            live = published.current(self.client, self.corpus)
            report.articles, report.needs_reindex = live.articles, live.needs_reindex
            report.nodes = sum(node.count > 0 for node in live.tree.nodes.values())
            if live.outdated and (transaction.migrated or task == "restore"):
                report.notes.append(OUTDATED)
            report.seconds = round(time.monotonic() - started, 1)
            if task in ("index", "add") and report.rows:
                save_report(self.client, self.corpus, report)

    @contextmanager
    def _changing(
        self, task: str, names: Sequence[str]
    ) -> Iterator[tuple[Intake, Iterator[Version], Report]]:
        with self._run(task) as (transaction, report):
            ledger = transaction.begin()
            with intake(transaction.store, ledger, report) as taker:
                yield taker, versions.find(transaction.store, ledger, names), report
            self._publish_changes(transaction, ledger, report)

    def _take(
        self,
        transaction: Transaction,
        ledger: Ledger,
        rows: tuple[Iterable[Entry], int],
        report: Report,
        readmit: bool,
    ) -> None:
        entries, count = rows
        with (
            self.progress("Storing articles", count) as advance,
            intake(transaction.store, ledger, report) as taker,
        ):
            taker.take(entries, advance, readmit=readmit)
        if report.rejected and not taker.understood:
            save_report(self.client, self.corpus, report)
            first = report.left_out[0]
            raise InputError(
                f"Nothing was changed, because no row could be used ({report.rejected:,} "
                f"rejected). The first is {first.where}: {first.cause}"
            )

    def _publish_changes(self, transaction: Transaction, ledger: Ledger, report: Report) -> None:
        written = transaction.store.articles_written_in(ledger.epoch)
        if written and not ledger.can_file:
            old = ledger.build_format < FORMAT_VERSION
            cause = "An earlier release had made the build" if old else "The backup had no model"
            self.analyst.prepare()
            self._rebuild(transaction, ledger, report, None)
            report.notes.append(f"{cause}, so the corpus was rebuilt.")
        else:
            report.not_english = transaction.commit_additions(
                self.progress if written else silent,
                report.indexed + report.updated,
                purged=report.removed > 0,
            )

    def _rebuild(
        self,
        transaction: Transaction,
        ledger: Ledger,
        report: Report,
        columns: Sequence[str] | None,
    ) -> None:
        ledger = replace(ledger, committed=ledger.epoch, built=now(), added=0, unfiled=False)
        ledger = replace(ledger, build_format=FORMAT_VERSION, purged=False, modelless=False)
        if columns is not None:
            ledger = replace(ledger, columns=list(dict.fromkeys(columns)))
        articles = _Census(transaction.store.articles(ledger), columns or [])
        build = transaction.new_build(self.layout)
        terms = build.index("terms")
        with self.analyst.discover(articles, self.client, terms, self.progress) as discovery:
            curated = Curated(discovery.nodes, ledger.edits)
            with (
                self.progress("Publishing", articles.count) as advance,
                build.writer("search") as bulk,
            ):
                for article, filing in discovery.filings:
                    document = documents.search_document(article, filing, curated, ledger.columns)
                    bulk.put(article_id(article.key), document)
                    report.not_english += not filing.english
                    advance(1)
            build.save(discovery)
        refresh(self.client, terms)
        if (shown := build.show(curated, ledger)) != articles.count:
            raise WriteError(
                f"The new build holds {shown:,} of {articles.count:,} articles, so it was not "
                "published. Check the engine's health, then run the command again."
            )
        transaction.commit_build(build, ledger)


class _Census:
    """Counts the articles that pass, and checks that there are some, with the columns named."""

    def __init__(self, articles: Iterable[Article], columns: Sequence[str]) -> None:
        self._articles, self._unseen = articles, list(columns)
        self.count = 0

    def __iter__(self) -> Iterator[Article]:
        names: set[str] = set()
        for article in self._articles:
            self.count += 1
            if self._unseen:
                names.update(islice(article.fields, 50 - min(50, len(names))))
                self._unseen = [c for c in self._unseen if not any(documents.values(article, c))]
            yield article
        if not self.count:
            raise InputError("Nothing was changed, because there would be no articles to publish.")
        if self._unseen:
            raise InputError(
                f"No article has anything in a column named {self._unseen[0]!r}. "
                f"The columns that can be facets are: {', '.join(sorted(names)) or 'none'}."
            )
