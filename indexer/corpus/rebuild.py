"""Discovering the facets afresh while other writers go on.

The corpus is claimed twice, briefly: to reserve an epoch, and at the end to catch up and switch.
In between, the input is stored under that epoch, where it counts for nobody else, and the build is
made from the store as it was.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice

from es_mappings.administration import Report
from es_mappings.errors import InputError
from es_mappings.indices import FORMAT_VERSION, article_id
from es_mappings.records import Article
from indexer.corpus import changes, documents, steady
from indexer.corpus.analyst import Analyst
from indexer.corpus.batches import batches
from indexer.corpus.build import Build
from indexer.corpus.bulk import WriteError, refresh
from indexer.corpus.curation import Curated
from indexer.corpus.indices import Indices, Layout
from indexer.corpus.intake import take_all
from indexer.corpus.lease import LeaseLostError
from indexer.corpus.ledger import Ledger, read_ledger
from indexer.corpus.spool import Spool
from indexer.corpus.store import Store
from indexer.corpus.transaction import Transaction, now
from indexer.progress import Progress
from indexer.results import Discovery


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
    columns: Sequence[str] | None = None

    def run(self) -> None:
        with self.claim() as transaction:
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
                take_all(self.store, earlier, self.rows, self.report, self.progress, self.readmit)
            Indices(client, corpus).create_build(build.id, self.layout, FORMAT_VERSION)
            discovery, curated = self._discover(build, ledger)
        except Exception:
            if read_ledger(client, corpus).ledger.building != epoch:
                raise LeaseLostError(corpus) from None
            raise
        with self.claim() as transaction:
            if transaction.ledger.building != epoch:
                raise LeaseLostError(corpus)
            self._finish(transaction, build, ledger, discovery, curated)

    def _discover(self, build: Build, ledger: Ledger) -> tuple[Discovery, Curated]:
        """Fill the build from the articles that count for this ledger."""
        articles = _Census(self.store.articles(ledger), self.columns or [])
        terms = build.index("terms")
        with self.analyst.discover(articles, build.client, terms, self.progress) as discovery:
            curated = Curated(discovery.nodes, ledger.edits)
            with (
                self.progress("Publishing", articles.count) as advance,
                build.writer("search") as bulk,
            ):
                for article, filing in discovery.filings:
                    document = documents.search_document(article, filing, curated, ledger.columns)
                    bulk.put(article_id(article.key), document)
                    self.report.not_english += not filing.english
                    advance(1)
            build.save(discovery)
        refresh(build.client, terms)
        refresh(build.client, build.index("search"))
        if (held := build.client.count(index=build.index("search"))["count"]) != articles.count:
            raise WriteError(
                f"The new build holds {held:,} of {articles.count:,} articles, so it was not "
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
        if self.store.count_after(ledger, built.epoch):
            ledger = self._catch_up(build, ledger, built, discovery, curated)
        previous = transaction.live_build() if ledger.build else None
        size = self.store.page_size()
        after, carried = steady.continued(previous, build, discovery.nodes, ledger.edits, size)
        build.save_tree(after)
        build.regroup(curated, after, size)
        build.add_reasons(carried, after, size)
        transaction.show(build, after, ledger)
        if previous:
            steady.report_changes(previous, build, after, self.report)
        transaction.commit_build(build, ledger)

    def _catch_up(
        self, build: Build, ledger: Ledger, built: Ledger, discovery: Discovery, curated: Curated
    ) -> Ledger:
        """Others have changed articles meanwhile, so the input is decided again, after theirs."""
        if self.rows is not None:
            again = Report(self.report.task, self.report.started, id=self.report.id)
            take_all(self.store, ledger, self.rows, again, self.progress, self.readmit, built.epoch)
            vars(self.report).update(vars(again), not_english=self.report.not_english)
        differences = self._differences(replace(ledger, committed=ledger.epoch), built.epoch)
        file = changes.filer(partial(self.analyst.file, discovery.model), curated, ledger.columns)
        with (
            self.progress("Catching up") as advance,
            changes.filed(differences, file, advance) as filed,
        ):
            filed.write(build)
        abandoned = [*ledger.abandoned, built.epoch]
        return replace(
            ledger, abandoned=abandoned, added=filed.articles, purged=filed.deletions > 0
        )

    def _differences(self, ledger: Ledger, epoch: int) -> Iterator[changes.Change]:
        """Between the articles that count now and those that the build was made from."""
        for keys in batches(self.store.keys_since(epoch), min(500, self.store.page_size())):
            ours = {v["key"]: v.get("article") for v in self.store.written_in(epoch, keys)}
            versions = sorted(self.store.matching(ledger, key=keys), key=lambda v: v["epoch"])
            counting = {version["key"]: version.get("article") for version in versions}
            for key in keys:
                article = counting.get(key)
                if key not in ours or article != ours[key]:
                    yield key, Article(**article) if article else None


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
