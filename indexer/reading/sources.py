"""From the paths and URLs that an admin names to the files behind them."""

import os
import re
import shutil
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import IO

from indexer.reading.errors import ReadError
from indexer.reading.files import File, on_disk_beside
from indexer.reading.options import ReadOptions


def is_url(source: str) -> bool:
    return source.lower().startswith(("http://", "https://"))


def check(sources: Sequence[str], options: ReadOptions) -> None:
    """Fail before anything is read, where that can be known."""
    if options.uploaded_as is not None:
        if len(sources) != 1 or not os.path.isfile(sources[0]):
            raise ReadError("An upload is one file.")
        return
    for source in sources:
        if source == "-" or is_url(source):
            continue
        if not os.path.exists(source):
            raise ReadError(f"{source}: there is no such file or folder.")
        if not os.access(source, os.R_OK):
            raise ReadError(f"{source}: you have no permission to read it.")


def is_folder(source: str, options: ReadOptions) -> bool:
    return options.uploaded_as is None and source != "-" and os.path.isdir(source)


def is_hidden(name: str) -> bool:
    """Whether a file or folder is the clutter of an operating system or an editor."""
    return name.startswith((".", "~$")) or name in ("__MACOSX", "Thumbs.db", "desktop.ini")


def files_in(folder: str, options: ReadOptions) -> Iterator[File]:
    def fail(error: OSError) -> None:
        raise ReadError(f"{error.filename}: {error.strerror}.")

    for parent, folders, names in os.walk(folder, onerror=fail):
        # A browser saves a page's frames and scripts in NAME_files.
        assets = {f"{Path(name).stem}_files" for name in names if ".htm" in name.lower()}
        folders[:] = sorted(
            (n for n in folders if not is_hidden(n) and n not in assets), key=_by_number
        )
        for name in sorted(names, key=_by_number):
            path = os.path.join(parent, name)
            if not is_hidden(name) and os.path.isfile(path):
                yield _on_disk(path, options)


@contextmanager
def opened(source: str, options: ReadOptions) -> Iterator[File]:
    """The file that a source names. Streams are copied to disk, as some are read twice."""
    if options.uploaded_as is not None:
        name = options.uploaded_as.replace("\\", "/").rpartition("/")[2] or "upload"
        yield File(Path(source), PurePosixPath(name), name, options)
    elif source != "-" and os.path.isfile(source):
        yield _on_disk(source, options)
    else:
        with scratch_file() as copy:
            path = Path(copy.name)
            file = File(path, PurePosixPath("stdin"), "standard input", options)
            if is_url(source):
                from indexer.reading.download import download

                file = download(source, copy, options)
            elif source == "-":
                shutil.copyfileobj(sys.stdin.buffer, copy)
            else:
                with open(source, "rb") as pipe:
                    shutil.copyfileobj(pipe, copy)
            copy.flush()
            yield file


@contextmanager
def scratch_file() -> Iterator[IO[bytes]]:
    with tempfile.NamedTemporaryFile(prefix="facetwire-") as stream:
        yield stream


def _by_number(name: str) -> tuple[str, str]:
    """`dump-9.csv` comes before `dump-10.csv`."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name), name


def _on_disk(path: str, options: ReadOptions) -> File:
    name = PurePosixPath(os.path.abspath(path))
    return File(Path(path), name, path, options, beside=on_disk_beside(Path(name)))
