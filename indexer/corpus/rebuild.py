"""Discovering the facets afresh while other writers go on.

The corpus is claimed twice, briefly: to reserve an epoch, and at the end to catch up and switch.
In between, the input is stored under that epoch, where it counts for nobody else, and the build is
made from the store as it was.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from functools import partial
from operator import itemgetter

from es_mappings.administration import Report
from es_mappings.errors import InputError
from es_mappings.indices import FORMAT_VERSION
from es_mappings.records import Article
from indexer.corpus import changes, events, new_names, steady
from indexer.corpus.analyst import Analyst
from indexer.corpus.batches import batches
from indexer.corpus.build import Build
from indexer.corpus.bulk import WriteError, refresh
from indexer.corpus.curation import Curated
from indexer.corpus.indices import Indices, Layout
from indexer.corpus.intake import take_all
from indexer.corpus.known import clues_to
from indexer.corpus.lease import LeaseLostError
from indexer.corpus.ledger import Ledger, read_ledger
from indexer.corpus.publishing import Publisher, check_columns
from indexer.corpus.spool import Spool
from indexer.corpus.store import Store, record_of
from indexer.corpus.transaction import Transaction, now
from indexer.progress import Progress
from indexer.results import Discovery, Previous
from indexer.sampling import DRIFT


@dataclass
class Rebuild:
    """One run of `index` or `reindex`. Its caller holds the builder's lease."""

    store: Store
    analyst: Analyst
    layout: Layout
    progress: Progress
    claim: Callable[[], AbstractContextManager[Transaction]]
    report: Report
    rows: Spool | None = None
    replacing: bool = False
    readmit: bool = False
    fresh: bool = False  # whether to forget the last tree
    columns: Sequence[str] | None = None

    def run(self) -> None:
        with self.claim() as transaction:
            previous = self._previous(transaction)
            live = transaction.live_build() if transaction.ledger.build else None
            before = transaction.reserve_build()
        client, corpus, epoch = self.store.client, self.store.corpus, before.epoch
        self.report.id = str(epoch)
        ledger = replace(before, committed=epoch, building=None, built=now())
        if self.replacing:
            ledger = replace(ledger, articles_since=epoch)
        if self.columns is not None:
            ledger = replace(ledger, columns=list(dict.fromkeys(self.columns)))
        build = Build(client, corpus, str(epoch), epoch)
        try:
            if self.rows is not None:
                earlier = replace(ledger, committed=before.committed)
                take_all(
                    self.store,
                    earlier,
                    self.rows,
                    self.report,
                    self.progress,
                    self.readmit,
                    replaced=self.store.count(before, "stored") if self.replacing else 0,
                )
            Indices(client, corpus).create_build(build.id, self.layout, FORMAT_VERSION)
            if live and not (self.fresh or self.replacing):
                previous = previous._replace(events=events.every_event(live))
                if self._has_changed_little(before, live):
                    previous = previous._replace(model=live.model())
            discovery, curated = self._discover(build, ledger, previous)
        except Exception:
            if read_ledger(client, corpus).ledger.building != epoch:
                raise LeaseLostError(corpus) from None
            raise
        with self.claim() as transaction:
            if transaction.ledger.building != epoch:
                raise LeaseLostError(corpus)
            self._finish(transaction, build, ledger, discovery, curated)

    def _previous(self, transaction: Transaction) -> Previous:
        if not transaction.ledger.build:
            return Previous()
        old = transaction.curated()
        nodes = () if self.fresh else old.discovered
        return Previous(nodes, transaction.live_build().recipe(), old.edited)

    def _has_changed_little(self, before: Ledger, live: Build) -> bool:
        """After a takedown all is learnt again, since a model may hold that article's words."""
        if before.purged or self.report.removed or not before.can_file:
            return False
        changed = before.added + self.report.indexed + self.report.updated
        return changed <= DRIFT * live.published().articles

    def _discover(
        self, build: Build, ledger: Ledger, previous: Previous
    ) -> tuple[Discovery, Curated]:
        """Fill the build from the articles that count for this ledger."""
        articles, terms = self.store.articles(ledger), build.index("terms")
        if not articles:
            raise InputError("Nothing was changed, because there would be no articles to publish.")
        check_columns(articles, self.columns or [])
        with self.analyst.discover(articles, terms, self.progress, previous) as discovery:
            curated = Curated(discovery.nodes, ledger.edits)
            search = build.index("search")
            publisher = Publisher(articles.engine, search, build.epoch, curated, ledger.columns)
            english = sum(discovery.map(publisher), Counter[bool]())
            build.save(discovery)
        self.report.not_english += english[False]
        refresh(build.client, terms)
        refresh(build.client, build.index("search"))
        if (held := build.client.count(index=build.index("search"))["count"]) != english.total():
            raise WriteError(
                f"The new build holds {held:,} of {english.total():,} articles, so it was not "
                "published. Check the engine's health, then run the command again."
            )
        return discovery, curated

    def _finish(
        self,
        transaction: Transaction,
        build: Build,
        built: Ledger,
        discovery: Discovery,
        curated: Curated,
    ) -> None:
        build = replace(build, epoch=transaction.ledger.epoch)
        ledger = transaction.begin(
            articles_since=built.articles_since,
            columns=built.columns,
            built=built.built,
            build_format=FORMAT_VERSION,
            added=0,
            unfiled=False,
            purged=False,
            modelless=False,
        )
        previous = transaction.live_build() if ledger.build else None
        names = new_names.Sightings()
        if self.store.count_after(ledger, built.epoch):
            ledger, names = self._catch_up(build, previous, ledger, built, discovery, curated)
        size = self.store.page_size()
        after, carried = steady.continued(previous, build, discovery.nodes, ledger.edits, size)
        build.save_tree(after)
        build.regroup(curated, after, size)
        build.add_reasons(carried, after, size)
        new_names.adopt(build, names, ledger.edits, self.store.page_size)
        after = build.curated(ledger.edits)
        transaction.show(build, after, ledger)
        if previous:
            steady.report_changes(previous, build, after, self.report)
        transaction.commit_build(build, ledger)

    def _catch_up(
        self,
        build: Build,
        live: Build | None,
        ledger: Ledger,
        built: Ledger,
        discovery: Discovery,
        curated: Curated,
    ) -> tuple[Ledger, new_names.Sightings]:
        """File what others have changed meanwhile. If it bears on the input, that goes after it."""
        since = built.epoch + 1
        if self.rows is not None and self._collides(ledger, built.epoch):
            again = Report(self.report.task, self.report.started, id=self.report.id)
            take_all(self.store, ledger, self.rows, again, self.progress, self.readmit, built.epoch)
            vars(self.report).update(vars(again), not_english=self.report.not_english)
            since, ledger = built.epoch, replace(ledger, abandoned=[*ledger.abandoned, built.epoch])
        differences = self._differences(replace(ledger, committed=ledger.epoch), built.epoch, since)
        file = changes.filer(partial(self.analyst.file, discovery.model), curated, ledger.columns)
        with (
            self.progress("Catching up") as advance,
            changes.filed(differences, file, advance) as filed,
        ):
            filed.write(build, live)
        added, purged = filed.articles, filed.deletions > 0
        return replace(ledger, added=added, purged=purged), filed.names

    def _collides(self, ledger: Ledger, epoch: int) -> bool:
        """Whether others have written what may be a version of an article that this run stored."""
        for versions in batches(self.store.written_after(ledger, epoch), 200, itemgetter("size")):
            if any(version["status"] == "removed" for version in versions):
                return True  # It bars copies, which no clue leads to.
            known = [record_of(version).evidence for version in versions]
            clues = [clue for each in known for clue in clues_to(each, removals=False)]
            keys = [version["key"] for version in versions]
            if self.store.count_matching(epoch, key=keys, digest=clues, clues=clues):
                return True
        return False

    def _differences(self, ledger: Ledger, epoch: int, since: int) -> Iterator[changes.Change]:
        """Between the articles that count now and those that the build was made from."""
        for keys in batches(self.store.keys_since(since), min(500, self.store.page_size())):
            ours = {v["key"]: v.get("article") for v in self.store.written_in(epoch, keys)}
            versions = sorted(self.store.matching(ledger, key=keys), key=lambda v: v["epoch"])
            counting = {version["key"]: version.get("article") for version in versions}
            for key in keys:
                article = counting.get(key)
                if key not in ours or article != ours[key]:
                    yield key, Article(**article) if article else None
