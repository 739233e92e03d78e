"""Fetching a feed or a file that an admin named by its URL."""

from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO
from urllib.parse import unquote, urlsplit

import requests
from werkzeug.http import parse_options_header

from indexer.reading import limits
from indexer.reading.errors import ReadError
from indexer.reading.files import File
from indexer.reading.options import ReadOptions
from indexer.reading.transfer import TooLarge, Transfer, TransferError

AGENT = "Facetwire"


def download(url: str, target: IO[bytes], options: ReadOptions) -> File:
    public = _public(url)
    send = partial(requests.get, url, headers={"User-Agent": AGENT}, stream=True, timeout=30)
    try:
        got = Transfer(send, target, limits.DOWNLOAD_BYTES, limits.DOWNLOAD_SECONDS).finish()
    except TooLarge as error:
        raise ReadError(f"{public}: {error}. Save it, and name the file.") from None
    except TransferError as error:
        raise ReadError(f"{public}: {error}. Check the address and the network.") from None
    if not got.ok:
        raise ReadError(f"{public}: the server answered {got.status_code} {got.reason}.")
    return downloaded(url, got, target, options)


def downloaded(url: str, got: requests.Response, saved: IO[bytes], options: ReadOptions) -> File:
    name = PurePosixPath(unquote(urlsplit(url).path).rpartition("/")[2] or "index")
    charset = parse_options_header(got.headers.get("Content-Type"))[1].get("charset")
    return File(Path(saved.name), name, _public(url), options, url=_public(url), charset=charset)


def _public(url: str) -> str:
    """A password or a query may be a secret, so neither is stored or shown."""
    try:
        parts = urlsplit(url)
    except ValueError as error:
        raise ReadError(f"That is not a URL: {error}.") from None
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"
