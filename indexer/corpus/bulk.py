"""Bulk writes that go on while the caller prepares more, with every item checked."""

import os
from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor
from types import TracebackType
from typing import Any, Self

import orjson
from elasticsearch import ApiError, Elasticsearch
from elasticsearch.helpers import streaming_bulk

from es_mappings.errors import FacetwireError, describe_refusal, is_disk_full

REQUEST_BYTES = 4 << 20
_REQUEST_ITEMS = 5000
_RETRIES, _FIRST_PAUSE = 8, 0.25  # Doubling pauses add up to a minute.
_OVERLOADED = (429, 503)
_CONFLICT = 409  # A later write stands.

Item = tuple[dict[str, Any], bytes | None]  # an action and its document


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
        self._items: list[Item] = []
        self._size = 0

    def put(self, document_id: str, document: Any) -> None:
        """`document` is JSON as bytes, or anything that orjson can write."""
        source = document if isinstance(document, bytes) else orjson.dumps(document)
        self._queue({"index": {"_id": document_id, **self._fence}}, source)

    def put_over(self, hit: dict[str, Any], document: Any) -> None:
        """Replace a document, unless it has been changed or deleted since this hit was read."""
        unchanged = {"if_seq_no": hit["_seq_no"], "if_primary_term": hit["_primary_term"]}
        self._queue({"index": {"_id": hit["_id"], **unchanged}}, orjson.dumps(document))

    def delete(self, document_id: str) -> None:
        self._queue({"delete": {"_id": document_id, **self._fence}})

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

    def _queue(self, action: dict[str, Any], source: bytes | None = None) -> None:
        self._items.append((action, source))
        self._size += len(source or b"")
        if self._size >= REQUEST_BYTES or len(self._items) >= _REQUEST_ITEMS:
            self._flush()

    def _flush(self) -> None:
        if self._items:
            self._sent.append(self._pool.submit(self._send, self._items))
            self._items, self._size = [], 0
        while len(self._sent) > self._threads + 1:
            self._sent.popleft().result()

    def _send(self, items: list[Item]) -> None:
        # A full disk is refused with the status of overload, so look before retrying.
        if not (self._write(items, retries=0) or self._write(items, _RETRIES)):
            raise WriteError(
                f"The engine stayed too busy to write to {self._alias} for a minute. "
                "Check its health and memory, then run the command again."
            )

    def _write(self, items: list[Item], retries: int) -> bool:
        """False if the engine was too busy for some. Writing an item again changes nothing."""
        failures = streaming_bulk(
            self._client,
            items,  # type: ignore[arg-type]
            chunk_size=len(items),
            expand_action_callback=lambda item: item,  # type: ignore[arg-type,return-value]
            max_retries=retries,
            initial_backoff=_FIRST_PAUSE,
            retry_on_status=_OVERLOADED,
            raise_on_error=False,
            yield_ok=False,
            index=self._alias,
            require_alias=True,
            filter_path="items.*.status,items.*.error",
        )
        try:
            results = [result for _, outcome in failures for result in outcome.values()]
        except ApiError as error:
            if error.status_code in _OVERLOADED and not is_disk_full(error.body):
                return False
            raise
        refused = [r for r in results if "error" in r and r["status"] != _CONFLICT]
        for result in refused:
            if result["status"] not in _OVERLOADED or is_disk_full(result["error"]):
                cause = describe_refusal(result["error"])
                raise WriteError(f"The engine would not write to {self._alias}: {cause}")
        return not refused


def refresh(client: Elasticsearch, alias: str) -> None:
    """Make all that was written searchable. The engine answers 200 even if a shard fails."""
    if client.indices.refresh(index=alias)["_shards"]["failed"]:
        raise WriteError(
            f"Part of the index {alias} did not answer. "
            "Check the cluster's health, then run the command again."
        )
