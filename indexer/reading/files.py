"""One file of input, and its text."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import IO, TYPE_CHECKING, TextIO

from indexer.decoding import encoding_of
from indexer.reading import limits
from indexer.reading.errors import UnreadableFile

if TYPE_CHECKING:
    from indexer.reading.options import ReadOptions

HEAD = 64 * 1024
Opener = Callable[[str], IO[bytes] | None]  # opens a file by its relative path, if it exists
_DECLARATION = re.compile(rb"""<(?:\?xml[^>]*encoding|meta[^>]*charset) ?= ?["']?([\w-]+)""", re.I)


@dataclass
class File:
    path: Path  # where its bytes are now, which may be a temporary file
    name: PurePosixPath  # what its owner calls it, with any folders
    label: str  # how messages name it
    options: ReadOptions
    url: str | None = None  # where it was fetched from
    charset: str | None = None  # as its web server declared
    beside: Opener = field(default=lambda _path: None)  # in the same folder or bundle

    @property
    def suffix(self) -> str:
        return self.name.suffix.lower()

    @property
    def origin(self) -> str:
        return self.options.origin or self.url or self.name.name

    @property
    def own_id(self) -> str:
        """The id of a file that is one article: the same however the file was reached."""
        return "/".join(self.name.parts[-2:]).lstrip("/")

    @cached_property
    def first_bytes(self) -> bytes:
        with self.path.open("rb") as stream:
            return stream.read(4096)

    @cached_property
    def head(self) -> str:
        with self.open() as stream:
            return stream.read(HEAD)

    @cached_property
    def encoding(self) -> str:
        if self.options.encoding:
            return self.options.encoding
        with self.path.open("rb") as stream:
            # ASCII fits every encoding, so the sample begins where it ends.
            blocks = iter(lambda: stream.read(HEAD), b"")
            sample = next((block for block in blocks if not block.isascii()), self.first_bytes)
            sample += stream.read(HEAD)
        return encoding_of(sample, self.charset or declared_encoding(self.first_bytes))

    def open(self) -> TextIO:
        """The text, with its line ends as they are. Bytes that make no sense become surrogates."""
        errors = "replace" if "16" in self.encoding or "32" in self.encoding else "surrogateescape"
        stream = self.path.open(encoding=self.encoding, errors=errors, newline="")
        if stream.read(1) != "\ufeff":
            stream.seek(0)
        return stream

    def text(self, most_bytes: int) -> str:
        if self.path.stat().st_size > most_bytes:
            raise self.too_large(most_bytes)
        with self.open() as stream:
            return stream.read()

    def error(self, cause: str) -> UnreadableFile:
        return UnreadableFile(self.label, cause)

    def too_large(self, most_bytes: int) -> UnreadableFile:
        return self.error(f"it is over {most_bytes // limits.MB} MB, the limit for this format")


def on_disk_beside(path: Path) -> Opener:
    return lambda other: found.open("rb") if (found := path.parent / other).is_file() else None


def declared_encoding(markup: bytes) -> str | None:
    """What an XML document or a web page says that it is in."""
    start = markup[:4096].lstrip()
    match = _DECLARATION.search(start) if start.startswith(b"<") else None
    # A declaration that can be read as ASCII is not in UTF-16, whatever it says.
    return match[1].decode() if match and b"16" not in match[1] else None
