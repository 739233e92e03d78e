"""One file of input, and its text."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, TextIO

from charset_normalizer import from_bytes
from w3lib.encoding import html_body_declared_encoding, read_bom

from indexer.reading import limits
from indexer.reading.errors import UnreadableFile

if TYPE_CHECKING:
    from indexer.reading.options import ReadOptions

HEAD = 64 * 1024


@dataclass
class File:
    path: Path  # where its bytes are now, which may be a temporary file
    name: PurePosixPath  # what its owner calls it, with any folders
    label: str  # how messages name it
    options: ReadOptions
    url: str | None = None  # where it was fetched from
    charset: str | None = None  # as its web server declared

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
        is_markup = self.first_bytes.lstrip().startswith(b"<")
        return (
            self.options.encoding
            or read_bom(self.first_bytes)[0]
            or self.charset
            or (html_body_declared_encoding(self.first_bytes) if is_markup else None)
            or guess_encoding(self._telling_bytes())
        )

    def _telling_bytes(self) -> bytes:
        """The first stretch that is not ASCII, ending on a whole character."""
        with self.path.open("rb") as stream:
            for block in iter(lambda: stream.read(HEAD), b""):
                if not block.isascii():
                    more = stream.read(HEAD)
                    whole = next((at for at, byte in enumerate(more) if byte < 0x80), len(more))
                    return block + more[:whole]
        return b""

    def open(self) -> TextIO:
        """The text, with its line ends as they are. Bytes that make no sense become surrogates."""
        errors = "replace" if "16" in self.encoding or "32" in self.encoding else "surrogateescape"
        stream = self.path.open(encoding=self.encoding, errors=errors, newline="")
        if stream.read(1) != "\ufeff":
            stream.seek(0)
        return stream

    def text(self, most_bytes: int) -> str:
        if self.path.stat().st_size > most_bytes:
            raise self.error(f"it is over {most_bytes // limits.MB} MB, the limit for this format")
        with self.open() as stream:
            return stream.read()

    def error(self, cause: str) -> UnreadableFile:
        return UnreadableFile(self.label, cause)


def guess_encoding(sample: bytes) -> str:
    # Given a free choice, the library takes Western names for Central European ones.
    matches = from_bytes(
        sample, cp_isolation=["utf_8", "cp1252"], threshold=100, preemptive_behaviour=False
    )
    return "cp1252" if [match.encoding for match in matches] == ["cp1252"] else "utf_8"
