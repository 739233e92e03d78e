"""What is new in a feed or a drop folder. Nothing here touches the corpus."""

import hashlib
import os
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from es_mappings.sources import Source
from indexer.corpus.sources import SourceError
from indexer.reading import EMPTY, ReadError, ReadOptions, limits, read_file
from indexer.reading.download import downloaded
from indexer.reading.entries import Accepted, Entry, Rejected
from indexer.reading.files import File
from indexer.reading.formats import substack
from indexer.reading.sources import files_in, scratch_file
from indexer.reading.text import safe
from indexer.watching.fetching import fetch
from indexer.watching.teasers import Pages

SETTLE_SECONDS = 1.0  # for which a dropped file must have been left alone
_PAGES_SECONDS = 60  # in one poll; the other pages wait for the next
_UNFINISHED = (".tmp", ".part", ".partial", ".filepart", ".crdownload", "~")


@dataclass
class Poll:
    entries: Iterable[Entry] = ()
    # To record in the source, once the entries are stored.
    changes: dict[str, Any] = field(default_factory=dict)


def poll(source: Source, seen: set[str], pages: Pages) -> Poll:
    options = ReadOptions(**source.reading)
    return _feed(source, options, seen, pages) if source.is_feed else _folder(source, options, seen)


def _feed(source: Source, options: ReadOptions, seen: set[str], pages: Pages) -> Poll:
    conditions = {"If-None-Match": source.etag, "If-Modified-Since": source.last_modified}
    with scratch_file() as copy:
        answer = fetch(source.location, copy, limits.DOCUMENT_BYTES, source.hosts, conditions)
        if answer.status_code == 304:
            return Poll()
        file = downloaded(source.location, answer, copy, options)
        entries = {_digest(entry): entry for entry in read_file(file)}
    if all(isinstance(entry, Rejected) for entry in entries.values()):
        causes = [entry.cause for entry in entries.values() if isinstance(entry, Rejected)]
        if causes != [EMPTY]:  # a feed may be empty
            raise SourceError(causes[0])
        entries = {}
    new = {digest: entry for digest, entry in entries.items() if digest not in seen}
    deadline = time.time() + _PAGES_SECONDS
    again = {
        digest
        for digest, entry in new.items()
        if source.fetch_pages
        and isinstance(entry, Accepted)
        and not pages.complete(entry, source.hosts, deadline)
    }
    changes = {
        "seen": sorted(entries.keys() - again),
        # A 304 would hide the items whose pages are still to be fetched.
        "etag": None if again else answer.headers.get("ETag"),
        "last_modified": None if again else answer.headers.get("Last-Modified"),
    }
    return Poll(list(new.values()), changes)


def _digest(entry: Entry) -> str:
    """Not of `where`, since an item moves down its feed."""
    values = [getattr(entry, name, None) for name in ("article", "key", "revision", "cause", "due")]
    return _hashed(values)


def _folder(source: Source, options: ReadOptions, seen: set[str]) -> Poll:
    if not os.path.isdir(source.location):
        raise SourceError("the folder is not there")
    files = _files(source.location, options)
    if files.keys() - seen:
        time.sleep(SETTLE_SECONDS)
        settled = _files(source.location, options)
        files = {digest: file for digest, file in files.items() if digest in settled}
    if files.keys() == seen:
        return Poll()
    new = [file for digest, file in reversed(files.items()) if digest not in seen]
    if any(map(substack.is_part, new)):  # A post's file may come after the row that names it.
        new += [f for f in files.values() if f.name.name == "posts.csv" and f not in new]
    return Poll(_entries(new), {"seen": sorted(files)})


def _files(folder: str, options: ReadOptions) -> dict[str, File]:
    """Each file by a digest that changes with it."""
    found = {}
    for file in files_in(folder, options):
        # A link would let whoever can drop a file publish any file that this process can read.
        if not (file.path.is_symlink() or file.path.name.lower().endswith(_UNFINISHED)):
            try:
                status = file.path.stat()
            except FileNotFoundError:
                continue
            found[_hashed([file.label, status.st_size, status.st_ctime_ns])] = file
    return found


def _entries(files: list[File]) -> Iterator[Entry]:
    while files:
        file = files.pop()  # A file keeps its first lines in memory.
        label = safe(file.label)
        try:
            yield from () if substack.is_part(file) else read_file(file)
        except ReadError as error:
            yield Rejected(label, safe(str(error)).removeprefix(f"{label}: ").rstrip("."))
        except Exception as error:  # One odd file must not hold up all that come after it.
            yield Rejected(label, f"it could not be read ({type(error).__name__})")


def _hashed(values: list[Any]) -> str:
    return hashlib.sha256(ascii(values).encode()).hexdigest()[:16]
