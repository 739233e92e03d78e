"""The engine and the stored articles, in forms that can be sent to a worker."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from elasticsearch import Elasticsearch

from es_mappings.errors import FacetwireError
from es_mappings.records import Article


def patient(client: Elasticsearch) -> Elasticsearch:
    """For writers. It retries long enough for a cluster to promote a replica."""
    return client.options(
        max_retries=5, retry_backoff_base=0.2, retry_backoff_cap=2, request_timeout=300
    )


class Engine:
    """This process's client. Sent to a worker, it is that worker's own."""

    def __init__(self, client: Elasticsearch | None = None) -> None:
        self._client = client

    def __reduce__(self) -> tuple[Any, ...]:
        return Engine, ()

    @cached_property
    def client(self) -> Elasticsearch:
        from indexer.workers import host

        return self._client or patient(host().client)


@dataclass(frozen=True)
class StoredArticles:
    """These versions of the durable index, which are fetched only where they are used."""

    engine: Engine
    index: str
    ids: Sequence[str]
    page_size: int

    def __len__(self) -> int:
        return len(self.ids)

    def __iter__(self) -> Iterator[Article]:
        for page in self.split(self.page_size):
            # Whole, since the engine would have to parse a source to filter it.
            found = self.engine.client.mget(index=self.index, ids=page.ids)
            for document in found["docs"]:
                if "error" in document:
                    raise FacetwireError(
                        f"An article could not be read from {self.index}. Check the engine's "
                        "health, and that every worker uses it, then run the command again."
                    )
                if document["found"]:  # Another writer may have replaced it since it was listed.
                    yield Article(**document["_source"]["article"])

    def load(self) -> list[Article]:
        return [*self]

    def split(self, size: int) -> list["StoredArticles"]:
        return [
            StoredArticles(self.engine, self.index, self.ids[start : start + size], self.page_size)
            for start in range(0, len(self.ids), size)
        ]
