"""Keeping a corpus fed from its feeds and drop folders."""

import os
import re
from collections.abc import Sequence
from typing import Any
from urllib.parse import urlsplit

from es_mappings.sources import Source
from indexer.corpus.sources import SourceError
from indexer.reading import ReadOptions, limits

FEED_SECONDS, FOLDER_SECONDS = 300, 5
_LONGEST_INTERVAL = 30 * 86_400
_HOST = re.compile(r"(?:[\w.-]+|\[[\da-f:.]+\])(?::\d{1,5})?")


def new_source(
    location: str,
    every: int | None = None,
    fetch_pages: bool = False,
    hosts: Sequence[str] = (),
    *,
    trusted: bool,
    **reading: Any,
) -> Source:
    """Only a `trusted` caller, who could read them anyway, may name a folder or a private host."""
    ReadOptions(**reading)
    source = Source(location.strip(), every or FEED_SECONDS, fetch_pages, [], reading)
    if every is not None and not 1 <= every <= _LONGEST_INTERVAL:
        raise SourceError("The time between polls must be from 1 second to 30 days.")
    if not all(_HOST.fullmatch(host.lower()) for host in hosts):
        raise SourceError("Write a host as NAME or NAME:PORT, with no scheme or path.")
    if trusted:
        source.hosts = [host.lower() for host in hosts]
    if source.is_feed:
        own = _host_and_ports(source.location)
        source.hosts += own if trusted else []
    elif not trusted:
        raise SourceError("Give a feed's http or https address.")
    elif os.path.isdir(location):
        source.location, source.every = os.path.abspath(location), every or FOLDER_SECONDS
    else:
        raise SourceError(
            "A source is an http or https URL, or a folder that exists. "
            "To read one file once, use `facetwire add`."
        )
    return source


def _host_and_ports(url: str) -> list[str]:
    """Naming a feed names its web server, and not the other services on its machine."""
    try:
        parts = urlsplit(url)
        if not parts.hostname or len(url) > limits.NAME_CHARACTERS or not url.isprintable():
            raise ValueError
        host = f"[{parts.hostname}]" if ":" in parts.hostname else parts.hostname
        return [f"{host}:{port}" for port in ([parts.port] if parts.port else [80, 443])]
    except ValueError:
        raise SourceError("That is not a usable URL. Check its host and port.") from None
