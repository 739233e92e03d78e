"""Fetching a feed or a file that an admin named by its URL."""

import threading
import time
from concurrent.futures import Future, wait
from pathlib import Path, PurePosixPath
from typing import IO
from urllib.parse import unquote, urlsplit

import requests
import urllib3
from werkzeug.http import parse_options_header

from indexer.reading import limits
from indexer.reading.errors import ReadError
from indexer.reading.files import File
from indexer.reading.options import ReadOptions


def download(url: str, target: IO[bytes], options: ReadOptions) -> File:
    try:
        parts = urlsplit(url)
    except ValueError as error:
        raise ReadError(f"That is not a URL: {error}.") from None
    # A password or a query may be a secret, so neither is stored or shown.
    public = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"
    try:
        got = _Transfer(url, public, target).finish()
    except (requests.RequestException, urllib3.exceptions.HTTPError) as error:
        raise ReadError(
            f"{public}: it could not be fetched ({type(error).__name__}). "
            "Check the address and the network."
        ) from None
    if not got.ok:
        raise ReadError(f"{public}: the server answered {got.status_code} {got.reason}.")
    name = PurePosixPath(unquote(parts.path).rpartition("/")[2] or "index")
    charset = parse_options_header(got.headers.get("Content-Type"))[1].get("charset")
    return File(Path(target.name), name, public, options, url=public, charset=charset)


class _Transfer:
    """Runs in a thread, since a socket's timeout starts again with each byte, of headers too."""

    def __init__(self, url: str, public: str, target: IO[bytes]) -> None:
        self._url, self._public, self._target = url, public, target
        self._received = 0
        self._abandoned = False
        self._answer: Future[requests.Response] = Future()

    def finish(self) -> requests.Response:
        threading.Thread(target=self._run, name="download", daemon=True).start()
        deadline = time.monotonic() + limits.DOWNLOAD_SECONDS
        try:
            while True:
                before, left = self._received, deadline - time.monotonic()
                if wait([self._answer], max(0, min(limits.STALL_SECONDS, left))).done:
                    return self._answer.result()
                if time.monotonic() >= deadline:
                    raise self._too_much(f"takes over {limits.DOWNLOAD_SECONDS // 60} minutes")
                if self._received - before < limits.STALL_BYTES:
                    raise ReadError(
                        f"{self._public}: the server sent under {limits.STALL_BYTES // 1024} kB "
                        f"in {limits.STALL_SECONDS} seconds. Try again later."
                    )
        finally:
            self._abandoned = True

    def _run(self) -> None:
        headers = {"User-Agent": "Facetwire"}
        try:
            with requests.get(self._url, headers=headers, stream=True, timeout=30) as got:
                while got.ok and not self._abandoned:
                    if not (block := got.raw.read1(64 * 1024, decode_content=True)):
                        break
                    self._received += self._target.write(block)
                    if self._received > limits.DOWNLOAD_BYTES:
                        raise self._too_much(f"is over {limits.DOWNLOAD_BYTES // limits.MB} MB")
            self._answer.set_result(got)
        except Exception as error:
            self._answer.set_exception(error)

    def _too_much(self, how: str) -> ReadError:
        return ReadError(f"{self._public}: the download {how}. Save it, and name the file.")
