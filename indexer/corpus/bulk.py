"""Bulk writes that go on while the caller prepares more, with every item checked."""

import os
import time
from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor
from types import TracebackType
from typing import Any, Self

import orjson
from elasticsearch import ApiError, Elasticsearch

from es_mappings.errors import FacetwireError, describe_refusal, is_disk_full

REQUEST_BYTES = 4 << 20
_REQUEST_ITEMS = 5000
_PAUSES = (0.25, 0.5, 1, 2, 4, 8, 16, 30)
_OVERLOADED = (429, 503)


class WriteError(FacetwireError):
    """The engine would not take a document."""


class BulkWriter:
    """Writes to an alias. When its `with` block ends without error, everything is stored.

    With an `epoch`, a document that was written under a later one is left as it is.
    With `ordered`, requests go one at a time, so the last write of an id wins.
    """

    def __init__(
        self, client: Elasticsearch, alias: str, epoch: int | None = None, *, ordered: bool = False
    ) -> None:
        self._client, self._alias = client, alias
        self._fence = {"version": epoch, "version_type": "external_gte"} if epoch else {}
        self._threads = 1 if ordered else min(4, os.cpu_count() or 1)
        self._pool = ThreadPoolExecutor(self._threads, "bulk")
        self._sent: deque[Future[None]] = deque()
        self._items: list[bytes] = []
        self._size = 0

    def put(self, document_id: str, document: Any) -> None:
        """`document` is JSON as bytes, or anything that orjson can write."""
        source = document if isinstance(document, bytes) else orjson.dumps(document)
        self._queue(b"%b\n%b\n" % (self._action("index", document_id), source))

    def put_over(self, hit: dict[str, Any], document: Any) -> None:
        """Replace a document, unless it has been changed or deleted since this hit was read."""
        unchanged = {"if_seq_no": hit["_seq_no"], "if_primary_term": hit["_primary_term"]}
        action = orjson.dumps({"index": {"_id": hit["_id"], **unchanged}})
        self._queue(b"%b\n%b\n" % (action, orjson.dumps(document)))

    def delete(self, document_id: str) -> None:
        self._queue(self._action("delete", document_id) + b"\n")

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, _error: object, _trace: TracebackType | None
    ) -> None:
        try:
            if kind is None:
                self._flush()
                while self._sent:
                    self._sent.popleft().result()
        finally:
            self._pool.shutdown(cancel_futures=True)

    def _action(self, verb: str, document_id: str) -> bytes:
        return orjson.dumps({verb: {"_id": document_id, **self._fence}})

    def _queue(self, item: bytes) -> None:
        self._items.append(item)
        self._size += len(item)
        if self._size >= REQUEST_BYTES or len(self._items) >= _REQUEST_ITEMS:
            self._flush()

    def _flush(self) -> None:
        if self._items:
            self._sent.append(self._pool.submit(self._send, self._items))
            self._items, self._size = [], 0
        while len(self._sent) > self._threads + 1:
            self._sent.popleft().result()

    def _send(self, items: list[bytes]) -> None:
        for pause in _PAUSES:
            items = self._refused_for_now(items)
            if not items:
                return
            time.sleep(pause)
        raise WriteError(
            f"The engine stayed too busy to write to {self._alias} for a minute. "
            "Check its health and memory, then run the command again."
        )

    def _refused_for_now(self, items: list[bytes]) -> list[bytes]:
        try:
            answer = self._client.bulk(
                index=self._alias,
                operations=items,  # type: ignore[arg-type]
                require_alias=True,
                filter_path="items.*.status,items.*.error",
            )
        except ApiError as error:
            if error.status_code in _OVERLOADED and not is_disk_full(error.body):
                return items
            raise
        again = []
        for item, outcome in zip(items, answer["items"], strict=True):
            (result,) = outcome.values()
            refusal = result.get("error")
            if refusal is None or result["status"] == 409:  # A later write stands.
                continue
            if result["status"] not in _OVERLOADED or is_disk_full(refusal):
                raise WriteError(
                    f"The engine would not write to {self._alias}: {describe_refusal(refusal)}"
                )
            again.append(item)
        return again


def refresh(client: Elasticsearch, alias: str) -> None:
    """Make all that was written searchable. The engine answers 200 even if a shard fails."""
    if client.indices.refresh(index=alias)["_shards"]["failed"]:
        raise WriteError(
            f"Part of the index {alias} did not answer. "
            "Check the cluster's health, then run the command again."
        )
