"""One writer at a time.

Safety does not rest on timing. A writer that was taken over, however wrongly, can no longer
rewrite the ledger, so nothing that it stores afterwards ever counts.
"""

import os
import secrets
import socket
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import psutil
from elasticsearch import ApiError, Elasticsearch, TransportError

from es_mappings.errors import CorpusBusyError, FacetwireError
from es_mappings.indices import Corpus
from indexer.corpus.ledger import BUILDER, LEDGER, Holder, Ledger, read_ledger, write_ledger
from indexer.progress import Progress

LEASE_SECONDS = 20.0
_BUILDER_LEASES = 15
_RENEW_SECONDS = 2.0
_POLL_SECONDS = 0.25


class LeaseLostError(FacetwireError):
    def __init__(self, corpus: Corpus) -> None:
        super().__init__(
            f"Another writer took over the corpus {corpus.name!r} while this one was stalled. "
            "Run the command again."
        )


class Lease:
    """The right to change a corpus, renewed in the background from `claim` to `release`."""

    def __init__(
        self, client: Elasticsearch, corpus: Corpus, task: str, name: str = LEDGER
    ) -> None:
        self._client, self._corpus, self._name = client, corpus, name
        token = secrets.token_hex(8)
        self._holder = Holder(task, socket.gethostname(), _machine(), os.getpid(), token)
        self._lock = threading.Lock()
        self._released = threading.Event()
        self.ledger = Ledger()

    @property
    def epoch(self) -> int:
        return self.ledger.epoch

    @contextmanager
    def held(self, progress: Progress, *, wait: bool) -> Iterator[None]:
        self.claim(progress, wait=wait)
        try:
            yield
        finally:
            self.release()

    def claim(self, progress: Progress, *, wait: bool) -> None:
        version, unchanged_since, advance = None, 0.0, None
        with ExitStack() as waiting:
            while True:
                reading = read_ledger(self._client, self._corpus, self._name)
                ledger = reading.ledger
                if ledger.holder == self._holder:
                    break
                if reading.version != version:
                    version, unchanged_since = reading.version, time.monotonic()
                # Clocks may disagree, so a claim that looks old is still watched for a while.
                patience = LEASE_SECONDS if is_held(ledger) else _RENEW_SECONDS * 2
                if _is_free(ledger) or time.monotonic() - unchanged_since > patience:
                    # From the clock, so that epochs still rise after a corpus is made anew.
                    epoch = max(ledger.epoch + 1, time.time_ns() // 1_000_000)
                    ours = replace(ledger, epoch=epoch, holder=self._holder, renewed=time.time())
                    write_ledger(self._client, self._corpus, ours, reading, self._name)
                    continue
                if not wait and is_held(ledger):
                    raise CorpusBusyError(
                        f"The corpus {self._corpus.name!r} is busy with {ledger.holder}. "
                        "Try again when that has finished."
                    )
                if advance is None:
                    stage = f"Waiting for {ledger.holder}"
                    advance = waiting.enter_context(progress(stage))
                advance(0)
                time.sleep(_POLL_SECONDS)
        self.ledger = ledger
        threading.Thread(target=self._renew, name="lease", daemon=True).start()

    def update(self, **changes: Any) -> None:
        """Rewrite the ledger, all at once, if this writer still holds the lease."""
        with self._lock:
            while True:
                reading = read_ledger(self._client, self._corpus, self._name)
                if reading.ledger.holder != self._holder:
                    raise LeaseLostError(self._corpus)
                ledger = replace(reading.ledger, renewed=time.time(), **changes)
                if write_ledger(self._client, self._corpus, ledger, reading, self._name):
                    self.ledger = ledger
                    return

    def release(self) -> None:
        self._released.set()
        with suppress(LeaseLostError, ApiError, TransportError):  # It would lapse by itself.
            self.update(holder=None)

    def _renew(self) -> None:
        with suppress(LeaseLostError):
            while not self._released.wait(_RENEW_SECONDS):
                with suppress(ApiError, TransportError):
                    self.update()


def is_held(ledger: Ledger) -> bool:
    """Whether a writer seems to be at work."""
    return not _is_free(ledger) and time.time() - ledger.renewed < LEASE_SECONDS


def builder(client: Elasticsearch, corpus: Corpus) -> Holder | None:
    """Who is rebuilding the corpus. Much work is lost if it is given up, so it has longer."""
    lease = read_ledger(client, corpus, BUILDER).ledger
    if lease.holder is None or _is_free(lease):
        return None
    heard = time.time() - lease.renewed < _BUILDER_LEASES * LEASE_SECONDS
    return lease.holder if heard else None


def _is_free(ledger: Ledger) -> bool:
    holder = ledger.holder
    if holder is None:
        return True
    if holder.machine != _machine():
        return False
    try:
        return bool(psutil.Process(holder.pid).status() == psutil.STATUS_ZOMBIE)
    except psutil.NoSuchProcess:
        return True


def _machine() -> str:
    """Containers can share a host's name but not its process numbers."""
    namespace = Path("/proc/self/ns/pid")
    return f"{socket.gethostname()} {namespace.readlink() if namespace.exists() else ''}"
