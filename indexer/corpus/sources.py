"""A corpus's sources, and the articles of theirs that wait for an embargo to end.

Both are in the state index, and are written without the lease, so that no run holds them up.
"""

import hashlib
import time
from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from typing import Any

from elasticsearch import Elasticsearch

from es_mappings.errors import FacetwireError
from es_mappings.indices import Corpus
from es_mappings.records import Article
from es_mappings.sources import Source

MOST_SOURCES = 1000
MOST_HELD = 10_000


class SourceError(FacetwireError):
    """A source cannot be added, found or read."""


@dataclass
class Held:
    source: str  # its id
    due: float  # Unix time
    article: Article
    where: str
    permanent: bool
    revision: str | None


@dataclass(frozen=True)
class Sources:
    client: Elasticsearch
    corpus: Corpus

    def all(self) -> list[Source]:
        """Oldest first."""
        found = self._search("source", MOST_SOURCES, source_excludes=["body.seen"])
        return [Source(**body) for body in found]

    def add(self, source: Source) -> None:
        """Adding a source again replaces its options, and has it read afresh."""
        if len({source.id, *(each.id for each in self.all())}) > MOST_SOURCES:
            raise SourceError(f"A corpus has at most {MOST_SOURCES:,} sources.")
        self._put("source", source.id, time.time(), asdict(source))

    def remove(self, *names: str) -> Source:
        """The source that has one of these as its id or location. Its articles stay."""
        sources = self.all()
        found = [each for each in sources if {each.id, each.location}.intersection(names)]
        found = found or [each for each in sources if each.name in names]
        if len(found) != 1:
            raise SourceError(
                f"The corpus {self.corpus.name!r} has {'several' if found else 'no'} such "
                f"source{'s' * bool(found)}. Give an id that `facetwire sources list` shows."
            )
        self._delete("source", found[0].id)
        for held in self.held():
            if held.source == found[0].id:
                self.release(held)
        return found[0]

    def seen(self, source: Source) -> set[str]:
        """Digests of the items or files that the source had when it was last read."""
        answer = self._lenient.get(index=self._index, id=f"source-{source.id}")
        return set(answer["_source"]["body"].get("seen", ())) if answer.get("found") else set()

    def update(self, source: Source, **changes: Any) -> None:
        """A source that was removed meanwhile stays removed."""
        self._lenient.update(
            index=self._index,
            id=f"source-{source.id}",
            doc={"body": changes},
            require_alias=True,
            refresh=True,
            retry_on_conflict=5,
        )

    def read_feeds_again(self) -> None:
        """Not folders, whose older files could overwrite the corrections in newer ones."""
        for source in self.all():
            if source.is_feed:
                self.update(source, seen=[], etag=None, last_modified=None)

    def held(self, due_by: float | None = None) -> list[Held]:
        return list(map(_held, self._search("held", MOST_HELD, due_by)))

    def hold(self, held: Held) -> None:
        self._put("held", _held_id(held), held.due, asdict(held))

    def release(self, held: Held) -> None:
        self._delete("held", _held_id(held))

    def for_backup(self) -> Iterator[dict[str, Any]]:
        yield from ({"source": source.chosen()} for source in self.all())
        yield from ({"held": asdict(held)} for held in self.held())

    def restore(self, records: list[dict[str, Any]]) -> None:
        """Add those of a backup. Every source is then read afresh."""
        for record in [*({"source": source.chosen()} for source in self.all()), *records]:
            if "source" in record:
                self.add(Source(**record["source"]))
            else:
                self.hold(_held(record["held"]))

    @property
    def _index(self) -> str:
        return self.corpus.index("state")

    @property
    def _lenient(self) -> Elasticsearch:
        return self.client.options(ignore_status=404)

    def _put(self, kind: str, name: str, moment: float, body: dict[str, Any]) -> None:
        self.client.index(
            index=self._index,
            id=f"{kind}-{name}",
            document={"kind": kind, "created": int(moment * 1e6), "body": body},
            require_alias=True,
            refresh=True,
        )

    def _delete(self, kind: str, name: str) -> None:
        self._lenient.delete(index=self._index, id=f"{kind}-{name}", refresh=True)

    def _search(
        self, kind: str, size: int, until: float | None = None, **options: Any
    ) -> list[dict[str, Any]]:
        filters: list[dict[str, Any]] = [{"term": {"kind": kind}}]
        if until is not None:
            filters.append({"range": {"created": {"lte": int(until * 1e6)}}})
        answer = self.client.search(
            index=self._index,
            query={"bool": {"filter": filters}},
            sort=[{"created": "asc"}],
            size=size,
            ignore_unavailable=True,
            **options,
        )
        return [hit["_source"]["body"] for hit in answer["hits"]["hits"]]


def _held(body: dict[str, Any]) -> Held:
    return replace(Held(**body), article=Article(**body["article"]))


def _held_id(held: Held) -> str:
    return hashlib.sha256(held.article.key.encode()).hexdigest()[:32]
