"""Fetching a feed or a file that an admin named by its URL."""

import time
from pathlib import Path, PurePosixPath
from typing import IO
from urllib.parse import unquote, urlsplit

import requests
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
    deadline = time.monotonic() + limits.DOWNLOAD_SECONDS
    try:
        with requests.get(url, headers={"User-Agent": "Facetwire"}, stream=True, timeout=30) as got:
            if not got.ok:
                raise ReadError(f"{public}: the server answered {got.status_code} {got.reason}.")
            for block in got.iter_content(64 * 1024):
                target.write(block)
                if target.tell() > limits.DOWNLOAD_BYTES or time.monotonic() > deadline:
                    raise ReadError(
                        f"{public}: the download is over {limits.DOWNLOAD_BYTES // limits.MB} MB "
                        f"or {limits.DOWNLOAD_SECONDS // 60} minutes. Save it, and name the file."
                    )
    except requests.RequestException as error:
        raise ReadError(
            f"{public}: it could not be fetched ({type(error).__name__}). "
            "Check the address and the network."
        ) from None
    name = PurePosixPath(unquote(parts.path).rpartition("/")[2] or "index")
    charset = parse_options_header(got.headers.get("Content-Type"))[1].get("charset")
    return File(Path(target.name), name, public, options, url=public, charset=charset)
