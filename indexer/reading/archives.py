"""Compressed files and archives. No name inside one is ever used as a path."""

import bz2
import gzip
import lzma
import posixpath
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Any

from indexer.reading import limits
from indexer.reading.errors import ReadError
from indexer.reading.files import File
from indexer.reading.sources import is_hidden, scratch_file

_COMPRESSIONS: dict[tuple[bytes, ...], Callable[[Path], Any]] = {
    (b"\x1f\x8b",): gzip.open,
    tuple(b"BZh%d1AY" % level for level in range(1, 10)): bz2.open,
    (b"\xfd7zXZ\0",): lzma.open,
}
_DAMAGE = (
    EOFError,
    OSError,
    RuntimeError,  # zipfile's word for an encrypted member or an unknown method
    ValueError,
    lzma.LZMAError,
    tarfile.TarError,
    zipfile.BadZipFile,
    zlib.error,
)


class Allowance:
    """How much one file may unpack to, with all the archives inside it."""

    def __init__(self, file: File) -> None:
        self._label = file.label
        self._most = max(limits.UNPACKED_BYTES, limits.UNPACKED_RATIO * file.path.stat().st_size)
        self._left = self._most

    def check(self, size: int) -> None:
        if size > self._left:
            raise ReadError(
                f"{self._label}: it unpacks to more than {self._most // limits.MB} MB, the limit "
                "for a file of its size. If you trust it, unpack it yourself."
            )

    def spend(self, size: int) -> None:
        self.check(size)
        self._left -= size


def is_compressed(file: File) -> bool:
    return any(file.first_bytes.startswith(marks) for marks in _COMPRESSIONS)


def is_archive(file: File, allowance: Allowance) -> bool:
    """Whether this is a bundle of files. A workbook is a zip file too, but is not a bundle."""
    if not file.first_bytes.startswith((b"PK\3\4", b"PK\5\6")):
        return file.first_bytes[257:263] in (b"ustar\0", b"ustar ") and b"\0" in file.first_bytes
    try:
        with zipfile.ZipFile(file.path) as archive:
            allowance.check(sum(member.file_size for member in archive.infolist()))
            return not {"[Content_Types].xml", "mimetype"} & set(archive.namelist())
    except _DAMAGE as error:
        raise file.error(f"it could not be unpacked ({error})") from None


def unpack(file: File, allowance: Allowance) -> Iterator[File]:
    """The files inside, each of which lasts until the next is asked for."""
    try:
        for inner, stream in _contents(file):
            with stream, scratch_file() as copy:
                while block := stream.read(limits.MB):
                    allowance.spend(len(block))
                    copy.write(block)
                copy.flush()
                yield replace(inner, path=Path(copy.name))
    except _DAMAGE as error:
        raise file.error(f"it could not be unpacked ({error})") from None


def _contents(file: File) -> Iterator[tuple[File, IO[bytes]]]:
    for marks, open_compressed in _COMPRESSIONS.items():
        if file.first_bytes.startswith(marks):
            plain = file.suffix in (".gz", ".gzip", ".bz2", ".xz")
            name = file.name.with_suffix("") if plain else file.name
            yield replace(file, name=name), open_compressed(file.path)
            return
    with _members(file) as members:
        by_name = {posixpath.normpath(path): opener for path, opener in members}

        def beside(folder: PurePosixPath, path: str) -> IO[bytes] | None:
            opener = by_name.get(posixpath.normpath(folder / path))
            return opener() if opener else None

        for path, opener in members:
            name = PurePosixPath(path)
            if not any(is_hidden(part) for part in name.parts if part != ".."):
                inner = File(file.path, name, f"{file.label}/{path}", file.options)
                inner.beside = partial(beside, name.parent)
                yield inner, opener()


@contextmanager
def _members(file: File) -> Iterator[list[tuple[str, Callable[[], Any]]]]:
    """The path of each file in a bundle, and a function that opens it."""
    if file.first_bytes.startswith(b"PK"):
        with zipfile.ZipFile(file.path) as archive:
            files = [member for member in archive.infolist() if not member.is_dir()]
            yield [(member.filename, partial(archive.open, member)) for member in files]
    else:
        with tarfile.open(file.path, "r:") as tape:
            yield [(each.name, partial(tape.extractfile, each)) for each in tape if each.isfile()]
