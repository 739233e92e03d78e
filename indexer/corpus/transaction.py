"""One change to a corpus: prepared aside, committed in the ledger, then shown to readers.

A writer may die at any point. The next one discards what was not committed and shows what was.
"""

import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime
from functools import cache
from typing import IO, Any

import orjson
from elasticsearch import ApiError, Elasticsearch, TransportError

from es_mappings.administration import Edit
from es_mappings.errors import CorpusNotFoundError, FacetwireError
from es_mappings.indices import FORMAT_VERSION, Corpus, article_id
from es_mappings.records import Article
from indexer.corpus import migrations, terms
from indexer.corpus.batches import batches
from indexer.corpus.build import Build
from indexer.corpus.bulk import refresh
from indexer.corpus.curation import Curated
from indexer.corpus.documents import search_document
from indexer.corpus.indices import Indices, Layout
from indexer.corpus.lease import Lease, LeaseLostError
from indexer.corpus.ledger import Ledger
from indexer.corpus.store import Store
from indexer.progress import Progress, silent
from indexer.results import Filing

FileArticles = Callable[[bytes, Sequence[Article]], list[Filing]]
# Gives each article's search document, and whether it is in English.
_Filer = Callable[[list[Article]], Iterator[tuple[dict[str, Any], bool]]]

GRACE_SECONDS = 2.0  # for searches that began on the old build
_FILING_BATCH = 2000
_ABANDONED_KEPT = 1000


class Transaction:
    def __init__(
        self, client: Elasticsearch, corpus: Corpus, task: str, file_articles: FileArticles
    ) -> None:
        self._client, self._corpus, self._file_articles = client, corpus, file_articles
        self._lease = Lease(client, corpus, task)
        self.indices = Indices(client, corpus)
        self.store = Store(client, corpus)
        self.migrated = False  # by this writer

    @property
    def ledger(self) -> Ledger:
        return self._lease.ledger

    @contextmanager
    def exclusively(self, progress: Progress, *, wait: bool) -> Iterator[None]:
        self._lease.claim(progress, wait=wait)
        try:
            yield
        finally:
            self._lease.release()

    @contextmanager
    def recovering(self, progress: Progress) -> Iterator[None]:
        """Clear up after the last writer first, and after this one if it fails."""
        self._recover()
        self.migrated = migrations.migrate(self.indices, self.store, self.ledger, progress)
        try:
            yield
        except BaseException:
            try:
                self._lease.update()  # Only the engine knows whether a commit got through.
                self._recover()
            except LeaseLostError as cause:
                raise cause from None
            except (FacetwireError, ApiError, TransportError):
                pass  # The next writer will.
            raise

    def begin(self, **changes: Any) -> Ledger:
        """Announce that articles will be stored. Returns the ledger with these changes."""
        self._lease.update(writing=self.ledger.epoch)
        return replace(self.ledger, **changes)

    def live_build(self) -> Build:
        if self.ledger.build is None:
            raise CorpusNotFoundError(self._corpus.name)
        return Build(self._client, self._corpus, self.ledger.build, self.ledger.epoch)

    def new_build(self, layout: Layout, version: int = FORMAT_VERSION) -> Build:
        build = Build(self._client, self._corpus, str(self.ledger.epoch), self.ledger.epoch)
        self.indices.create_build(build.id, layout, version)
        return build

    def curated(self) -> Curated:
        return Curated(self.live_build().discovered(), self.ledger.edits)

    def commit_build(self, build: Build, ledger: Ledger) -> None:
        """Make a finished build, and the articles and options in `ledger`, the corpus."""
        self._commit_articles(
            build=build.id,
            pending="build",
            articles_since=ledger.articles_since,
            removals_since=ledger.removals_since,
            purged=ledger.purged,
            **ledger.portable(),
        )
        self._show_build()

    def commit_additions(self, progress: Progress, count: int, *, purged: bool) -> int:
        """File this run's articles under the live build. Returns how many are not in English."""
        # Filing can fail, so it comes before the commit.
        with tempfile.TemporaryFile() as changes:
            foreign = self._file(self.ledger.epoch, changes, progress, count, self._filer())
            added, purged = self.ledger.added + count, self.ledger.purged or purged
            self._commit_articles(added=added, purged=purged, pending="articles")
            self._show_articles(changes)
        return foreign

    def commit_edits(self, before: Curated, edits: list[Edit], made: int) -> None:
        self._lease.update(edits=edits, edits_made=made, pending="edits")
        self._show_edits(before)

    def _commit_articles(self, **changes: Any) -> None:
        self._lease.update(committed=self.ledger.epoch, writing=None, **changes)

    def _recover(self) -> None:
        ledger = self.ledger
        if ledger.writing is not None:
            # Still listed after their articles are deleted, since a stalled writer may add more.
            abandoned = sorted({*ledger.abandoned, ledger.writing})[-_ABANDONED_KEPT:]
            self.store.discard(abandoned)
            self._lease.update(abandoned=abandoned, writing=None)
        if ledger.pending == "build":
            self._show_build()
        elif ledger.pending == "articles":
            with tempfile.TemporaryFile() as changes:
                self._file(ledger.committed, changes, silent, None, self._filer(recovering=True))
                self._show_articles(changes)
        elif ledger.pending == "edits":
            self._show_edits(None)
        self._delete_other_builds()

    def _show_build(self) -> None:
        replaced = self.indices.switch(self.live_build().id)
        quiet_at = time.monotonic() + (GRACE_SECONDS if replaced else 0)
        self.store.prune(self.ledger)
        time.sleep(max(0, quiet_at - time.monotonic()))
        self._delete_other_builds()
        self._lease.update(pending=None)

    def _filer(self, *, recovering: bool = False) -> _Filer:
        """Recovery must not fail for want of a model or its knowledge: `reindex` begins with it."""
        curated, model, ledger = self.curated(), cache(self.live_build().model), self.ledger

        def file(articles: list[Article]) -> Iterator[tuple[dict[str, Any], bool]]:
            if ledger.build_format < FORMAT_VERSION:
                self._lease.update(unfiled=True)
                yield from ((migrations.unfiled_document(article), True) for article in articles)
                return
            try:
                filings = self._file_articles(model(), articles)
            except FacetwireError:
                if not recovering:
                    raise
                self._lease.update(unfiled=True)
                filings = [Filing([], [], [], "", english=True)] * len(articles)
            for article, filing in zip(articles, filings, strict=True):
                yield search_document(article, filing, curated, ledger.columns), filing.english

        return file

    def _file(
        self, epoch: int, changes: IO[bytes], progress: Progress, count: int | None, file: _Filer
    ) -> int:
        """Write a line for each article of an epoch: its id, then any search document."""
        foreign = 0
        with progress("Filing articles", count) as advance:
            for versions in batches(
                self.store.written_in(epoch), _FILING_BATCH, lambda v: v.get("size", 0)
            ):
                articles = [Article(**v["article"]) for v in versions if v["status"] == "stored"]
                filed = list(file(articles)) if articles else []
                documents = {document["key"]: document for document, _ in filed}
                for key in (version["key"] for version in versions):
                    document = orjson.dumps(documents[key]) if key in documents else b""
                    changes.write(b"%b %b\n" % (article_id(key).encode(), document))
                foreign += sum(not english for _, english in filed)
                advance(len(articles))
        changes.seek(0)
        return foreign

    def _show_articles(self, changes: IO[bytes]) -> None:
        build = self.live_build()
        with build.writer("search") as searched, build.writer("terms") as counted:
            for line in changes:
                document_id, _, document = line.rstrip(b"\n").partition(b" ")
                if document:
                    searched.put(document_id.decode(), document)
                    counted.put(document_id.decode(), terms.own_terms(orjson.loads(document)))
                else:
                    searched.delete(document_id.decode())
                    counted.delete(document_id.decode())
        refresh(self._client, build.index("terms"))
        build.show(self.curated(), self.ledger)
        self.store.prune(self.ledger)
        self._lease.update(pending=None)

    def _show_edits(self, before: Curated | None) -> None:
        build, after = self.live_build(), self.curated()
        build.regroup(before, after, self.store.page_size())
        build.show(after, self.ledger)
        self._lease.update(pending=None)

    def _delete_other_builds(self) -> None:
        self.indices.delete_builds(up_to=self.ledger.epoch, keep=self.ledger.build)


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")
