"""Saving a server's answer, within limits of size and time."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import dataclass, field
from typing import IO

import requests
import urllib3

from indexer.reading import limits


class TransferError(Exception):
    """The message is the cause. It never shows the URL, which may hold a secret."""


class TooLarge(TransferError):
    pass


@dataclass
class Transfer:
    """Runs in a thread, since a socket's timeout starts again with each byte, of headers too."""

    send: Callable[[], requests.Response]  # with `stream=True`
    target: IO[bytes]
    most_bytes: int
    most_seconds: float
    _received: int = 0
    _abandoned: bool = False
    _answer: Future[requests.Response] = field(default_factory=Future)

    def finish(self) -> requests.Response:
        """The body of a redirect or an error is not saved."""
        threading.Thread(target=self._run, name="download", daemon=True).start()
        deadline = time.monotonic() + self.most_seconds
        try:
            while True:
                before, left = self._received, deadline - time.monotonic()
                if wait([self._answer], max(0, min(limits.STALL_SECONDS, left))).done:
                    return self._answer.result()
                if time.monotonic() >= deadline:
                    raise TransferError(
                        f"the download takes over {self.most_seconds // 60} minutes"
                    )
                if self._received - before < limits.STALL_BYTES:
                    raise TransferError(
                        f"the server sent under {limits.STALL_BYTES // 1024} kB "
                        f"in {limits.STALL_SECONDS} seconds"
                    )
        except (requests.RequestException, urllib3.exceptions.HTTPError, ValueError) as error:
            raise TransferError(f"it could not be fetched ({type(error).__name__})") from None
        finally:
            self._abandoned = True

    def _run(self) -> None:
        try:
            with self.send() as got:
                while got.status_code < 300 and not self._abandoned:
                    if not (block := got.raw.read1(64 * 1024, decode_content=True)):
                        break
                    self._received += self.target.write(block)
                    if self._received > self.most_bytes:
                        raise TooLarge(f"the download is over {self.most_bytes // limits.MB} MB")
            self.target.flush()
            self._answer.set_result(got)
        except Exception as error:
            self._answer.set_exception(error)
