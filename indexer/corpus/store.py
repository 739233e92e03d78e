"""The durable articles and removals.

A writer never overwrites what counts. It stores new versions beside the old, marked with its
epoch, and they count once the ledger says so. What no longer counts is deleted afterwards.
"""

from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import groupby
from typing import Any, NotRequired, TypedDict

import orjson
from elasticsearch import Elasticsearch

from es_mappings import paging
from es_mappings.indices import Corpus, article_id
from es_mappings.records import Article
from indexer.corpus.bulk import BulkWriter, refresh
from indexer.corpus.decisions import Record, Status
from indexer.corpus.identity import Evidence
from indexer.corpus.ledger import Ledger
from indexer.corpus.minhash import MinHash
from indexer.corpus.remote import Engine, StoredArticles
from indexer.corpus.revisions import Edition

Query = dict[str, Any]

_PAGE_BYTES = 8 << 20
_OVERHEAD_BYTES = 1000
_STORED = {"term": {"status": "stored"}}


class Version(TypedDict):
    """A record as the engine holds it."""

    key: str
    epoch: int
    replaces: int | None  # the epoch of the version that this one takes over from
    status: Status
    digest: list[str]
    clues: list[str]
    names: list[str]
    revision: str | None
    size: int  # in bytes, roughly
    article: NotRequired[Any]
    summary: NotRequired[bool]
    earlier: NotRequired[Any]
    likeness: NotRequired[Any]  # in place of an article that was taken down


def version_of(record: Record, clues: list[str], epoch: int, replaces: int | None) -> Version:
    known = record.evidence
    version = Version(
        key=record.key,
        epoch=epoch,
        replaces=replaces,
        status=record.status,
        digest=sorted(known.digests),
        clues=list(dict.fromkeys(clues)),
        names=list(record.names),
        revision=known.revision,
        size=_OVERHEAD_BYTES,
    )
    if record.published is None:
        version["likeness"] = [known.date, known.title_hash, *known.sketch]
        return version
    article = orjson.dumps(record.published.article)
    earlier = orjson.dumps([edition._asdict() for edition in record.earlier])
    version["article"], version["earlier"] = orjson.Fragment(article), orjson.Fragment(earlier)
    version["summary"] = record.published.summary
    version["size"] += len(article) + len(earlier)
    return version


def record_of(version: Version) -> Record:
    key, status, names = version["key"], version["status"], tuple(version["names"])
    if status == "stored":
        published = Edition(Article(**version["article"]), version["revision"], version["summary"])
        return Record(key, status, names, published, tuple(map(Edition.load, version["earlier"])))
    date, title, *sketch = version["likeness"]
    remains = Evidence(
        frozenset(names),
        frozenset(version["digest"]),
        date,
        revision=version["revision"],
        taken_down=True,
        remains=(title, MinHash(*sketch)),
    )
    return Record(key, status, names, known=remains)


@dataclass(frozen=True)
class Store:
    client: Elasticsearch
    corpus: Corpus

    @property
    def index(self) -> str:
        return self.corpus.index("articles")

    def writer(self) -> BulkWriter:
        return BulkWriter(self.client, self.index, ordered=True)

    def refresh(self) -> None:
        refresh(self.client, self.index)

    def versions(self, ledger: Ledger) -> Iterator[Version]:
        """The version that counts of every key, in key order."""
        order = [{"key": "asc"}, {"epoch": "desc"}]
        pages = paging.pages(
            self.client, self.index, self.page_size(), query=_counting(ledger), sort=order
        )
        versions = (hit["_source"] for page in _ahead(pages) for hit in page)
        for _key, newest_first in groupby(versions, lambda version: version["key"]):
            yield next(newest_first)

    def articles(self, ledger: Ledger) -> StoredArticles:
        """Those that count, in key order. Only their ids are fetched now."""
        hits = paging.scan(
            self.client,
            self.index,
            5000,
            query=_counting(ledger),
            sort=[{"key": "asc"}, {"epoch": "desc"}],
            stored_fields="_none_",  # A hit's id is stored, and compressed, with its text.
            docvalue_fields=["status"],
        )
        newest = (next(versions) for _, versions in groupby(hits, lambda hit: hit["sort"][0]))
        ids = [version_id(*hit["sort"]) for hit in newest if hit["fields"]["status"] == ["stored"]]
        return StoredArticles(Engine(self.client), self.index, ids, self.page_size())

    def written_in(self, epoch: int, keys: list[str] | None = None) -> Iterator[Version]:
        chosen = [{"terms": {"key": keys}}] if keys else []
        return self._find({"bool": {"filter": [{"term": {"epoch": epoch}}, *chosen]}})

    def keys_since(self, epoch: int) -> Iterator[str]:
        """Each key that has been written in this epoch or a later one, once."""
        hits = paging.scan(
            self.client,
            self.index,
            5000,
            query={"range": {"epoch": {"gte": epoch}}},
            sort=["key"],
            stored_fields="_none_",
        )
        return (key for key, _ in groupby(hit["sort"][0] for hit in hits))

    def matching(self, ledger: Ledger, **values: list[str]) -> Iterator[Version]:
        """The versions that count and have any of these values of `key`, `digest` or `clues`."""
        return self._find({"bool": {"filter": [_counting(ledger), _any_of(values)]}})

    def written_after(self, ledger: Ledger, epoch: int) -> Iterator[Version]:
        return self._find({"bool": {"filter": _after(ledger, epoch)}})

    def count_matching(self, epoch: int, **values: list[str]) -> int:
        return self._count([{"term": {"epoch": epoch}}, _any_of(values)])

    def having(self, ledger: Ledger, *statuses: Status) -> Iterator[Version]:
        return self._find(
            {"bool": {"filter": [_counting(ledger), {"terms": {"status": statuses}}]}}
        )

    def count(self, ledger: Ledger, status: Status | None = None) -> int:
        """Versions that count, which is one a key once the store has been pruned."""
        return self._count([_counting(ledger), *([{"term": {"status": status}}] if status else [])])

    def count_after(self, ledger: Ledger, epoch: int) -> int:
        return self._count(_after(ledger, epoch))

    def articles_written_in(self, epoch: int) -> int:
        return self._count([{"term": {"epoch": epoch}}, _STORED])

    def page_size(self, query: Query | None = None) -> int:
        """How many articles to ask for at once, so that long ones cannot swamp the engine."""
        return paging.page_size(self.client, self.index, query, _PAGE_BYTES)

    def discard(self, epochs: list[int]) -> None:
        """Delete what writers stored that never committed."""
        self.refresh()
        self._delete(self._ids({"terms": {"epoch": epochs}}))

    def prune(self, ledger: Ledger, since: int) -> None:
        """Delete the versions that those of this epoch, or later ones, have taken over from."""
        recent = {"range": {"epoch": {"gte": since}}}
        latest = [_counting(ledger), recent, {"exists": {"field": "replaces"}}]
        successors = paging.scan(
            self.client,
            self.index,
            5000,
            query={"bool": {"filter": latest}},
            source=["key", "replaces"],
        )
        self._delete(
            version_id(hit["_source"]["key"], hit["_source"]["replaces"]) for hit in successors
        )
        if ledger.articles_since >= since:
            self._delete(self._ids({"bool": {"should": _outdated(ledger)}}))

    def _count(self, filters: list[Query]) -> int:
        return int(
            self.client.count(index=self.index, query={"bool": {"filter": filters}})["count"]
        )

    def _find(self, query: Query) -> Iterator[Version]:
        for hit in paging.scan(self.client, self.index, self.page_size(query), query=query):
            yield hit["_source"]

    def _ids(self, query: Query) -> Iterator[str]:
        for hit in paging.scan(self.client, self.index, 5000, query=query, source=False):
            yield hit["_id"]

    def _delete(self, ids: Iterable[str]) -> None:
        with BulkWriter(self.client, self.index) as bulk:
            for document_id in ids:
                bulk.delete(document_id)
        self.refresh()


def version_id(key: str, epoch: int) -> str:
    return f"{epoch}-{article_id(key)}"


def _any_of(values: dict[str, list[str]]) -> Query:
    return {"bool": {"should": [{"terms": {field: terms}} for field, terms in values.items()]}}


def _after(ledger: Ledger, epoch: int) -> list[Query]:
    return [_counting(ledger), {"range": {"epoch": {"gt": epoch}}}]


def _outdated(ledger: Ledger) -> list[Query]:
    def before(epoch: int) -> Query:
        return {"range": {"epoch": {"lt": epoch}}}

    return [
        {"bool": {"filter": [_STORED, before(ledger.articles_since)]}},
        before(ledger.removals_since),
    ]


def _counting(ledger: Ledger) -> Query:
    uncommitted = [*ledger.abandoned, *filter(None, [ledger.building])]
    return {
        "bool": {
            "filter": [{"range": {"epoch": {"lte": ledger.committed}}}],
            "must_not": [{"terms": {"epoch": uncommitted}}, *_outdated(ledger)],
        }
    }


def _ahead(pages: Iterator[list[paging.Hit]]) -> Iterator[list[paging.Hit]]:
    """Fetch each page while the caller works on the one before."""
    with ThreadPoolExecutor(1, "prefetch") as pool:
        coming = pool.submit(next, pages, None)
        while page := coming.result():
            coming = pool.submit(next, pages, None)
            yield page
