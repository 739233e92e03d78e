"""One change to a corpus: prepared aside, committed in the ledger, then shown to readers.

A writer may die at any point. The next one discards what was not committed and shows what was.
"""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from elasticsearch import ApiError, Elasticsearch, TransportError

from es_mappings.administration import Edit
from es_mappings.errors import CorpusNotFoundError, FacetwireError
from es_mappings.indices import FORMAT_VERSION, Corpus
from es_mappings.records import Article
from indexer.corpus import changes, migrations, new_names
from indexer.corpus.build import Build, CompileQuery
from indexer.corpus.curation import Curated
from indexer.corpus.forgetting import without_forgotten
from indexer.corpus.indices import Indices, Layout
from indexer.corpus.lease import Lease, LeaseLostError, builder
from indexer.corpus.ledger import Ledger
from indexer.corpus.store import Store
from indexer.progress import Advance, Progress
from indexer.results import Filing

FileArticles = Callable[[Build, Ledger, Sequence[Article]], list[Filing]]

GRACE_SECONDS = 2.0  # for searches that began on the old build
_ABANDONED_KEPT = 1000
_UNFILED = Filing([], [], [], "", english=True)


class Transaction:
    def __init__(
        self,
        client: Elasticsearch,
        corpus: Corpus,
        task: str,
        file_articles: FileArticles,
        compile_query: CompileQuery,
    ) -> None:
        self._client, self._corpus, self._file_articles = client, corpus, file_articles
        self._compile_query = compile_query
        self._lease = Lease(client, corpus, task)
        self.indices = Indices(client, corpus)
        self.store = Store(client, corpus)
        self.migrated = False  # by this writer

    @property
    def ledger(self) -> Ledger:
        return self._lease.ledger

    def exclusively(self, progress: Progress, *, wait: bool) -> AbstractContextManager[None]:
        return self._lease.held(progress, wait=wait)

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

    def reserve_build(self) -> Ledger:
        """Set this epoch aside for a rebuild, which goes on after the claim is released."""
        self.abandon_rebuild()
        self._lease.update(building=self.ledger.epoch)
        return self.ledger

    def abandon_rebuild(self) -> None:
        """For the holder of the builder's lease, since any rebuild that is listed has lost it."""
        if self.ledger.building:
            self._abandon(self.ledger.building, building=None)
            self._delete_other_builds()

    def curated(self) -> Curated:
        return self.live_build().curated(self.ledger.edits)

    def show(self, build: Build, curated: Curated, ledger: Ledger) -> int:
        """Let readers see what has been written to a build. Returns the number of articles."""
        build.fill(curated, ledger, self._compile_query, self.store.page_size)
        return build.show(curated, ledger)

    def commit_build(self, build: Build, ledger: Ledger) -> None:
        """Make a finished build, and the articles and options in `ledger`, the corpus."""
        self._commit_articles(
            build=build.id,
            building=None,
            pending="build",
            abandoned=ledger.abandoned,
            articles_since=ledger.articles_since,
            removals_since=ledger.removals_since,
            purged=ledger.purged,
            **ledger.portable(),
        )
        self._show_build()

    def commit_additions(self, progress: Progress, count: int, *, purged: bool) -> int:
        """File this run's articles under the live build. Returns how many are not in English."""
        # Filing can fail, so it comes before the commit.
        with (
            progress("Filing articles", count) as advance,
            self._filed(self.ledger.epoch, advance) as filed,
        ):
            added, purged = self.ledger.added + count, self.ledger.purged or purged
            self._commit_articles(added=added, purged=purged, pending="articles")
            self._show_articles(filed)
        return filed.not_english

    def commit_edits(self, before: Curated, edits: list[Edit], made: int) -> None:
        self._lease.update(edits=edits, edits_made=made, pending="edits")
        self._show_edits(before)

    def _commit_articles(self, **changes: Any) -> None:
        self._lease.update(committed=self.ledger.epoch, writing=None, **changes)

    def _recover(self) -> None:
        ledger = self.ledger
        if ledger.writing:
            self._abandon(ledger.writing, writing=None)
        if ledger.building and (
            ledger.building in ledger.abandoned or not builder(self._client, self._corpus)
        ):
            self._abandon(ledger.building, building=None)
        if ledger.pending == "build":
            self._show_build()
        elif ledger.pending == "articles":
            with self._filed(ledger.committed, lambda _: None, recovering=True) as filed:
                self._show_articles(filed)
        elif ledger.pending == "edits":
            self._show_edits(None)
        self._delete_other_builds()

    def _abandon(self, epoch: int, **changes: None) -> None:
        # Still listed after their articles are deleted, since a stalled writer may add more.
        abandoned = sorted({*self.ledger.abandoned, epoch})[-_ABANDONED_KEPT:]
        self._lease.update(abandoned=abandoned)  # First, so that a rebuild cannot commit them.
        self.store.discard(abandoned)
        self._lease.update(**changes)

    def _show_build(self) -> None:
        build = self.live_build()
        replaced = self.indices.switch(build.id)
        quiet_at = time.monotonic() + (GRACE_SECONDS if replaced else 0)
        self.store.prune(self.ledger, int(build.id))
        if int(build.id) in self.ledger.abandoned:  # It stored its input again, to catch up.
            self.store.discard([int(build.id)])
        time.sleep(max(0, quiet_at - time.monotonic()))
        self._delete_other_builds()
        self._lease.update(pending=None)

    def _filed(
        self, epoch: int, advance: Advance, *, recovering: bool = False
    ) -> AbstractContextManager[changes.Filed]:
        """Recovery must not fail for want of a model or its knowledge: `reindex` begins with it."""
        build, ledger = self.live_build(), self.ledger

        def file(articles: list[Article]) -> list[Filing]:
            try:
                filings = self._file_articles(build, ledger, articles)
            except FacetwireError:
                if not recovering:
                    raise
                self._lease.update(unfiled=True)
                return [_UNFILED] * len(articles)
            if ledger.purged:
                return without_forgotten(build, articles, filings)
            return filings

        def unfiled(articles: list[Article]) -> list[tuple[changes.Document, Filing]]:
            self._lease.update(unfiled=True)
            return [(migrations.unfiled_document(article), _UNFILED) for article in articles]

        written = (
            (version["key"], Article(**version["article"]) if "article" in version else None)
            for version in self.store.written_in(epoch)
        )
        if ledger.build_format < FORMAT_VERSION:
            return changes.filed(written, unfiled, advance)
        return changes.filed(written, changes.filer(file, self.curated(), ledger.columns), advance)

    def _show_articles(self, filed: changes.Filed) -> None:
        build = self.live_build()
        filed.write(build)
        if filed.articles:
            new_names.adopt(build, filed.names, self.ledger.edits, self.store.page_size)
        self.show(build, self.curated(), self.ledger)
        self.store.prune(self.ledger, self.ledger.committed)
        self._lease.update(pending=None)

    def _show_edits(self, before: Curated | None) -> None:
        build, after = self.live_build(), self.curated()
        build.regroup(before, after, self.store.page_size())
        self.show(build, after, self.ledger)
        self._lease.update(pending=None)

    def _delete_other_builds(self) -> None:
        ledger = self.ledger
        self.indices.delete_builds(up_to=ledger.epoch, keep={ledger.build, str(ledger.building)})


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")
