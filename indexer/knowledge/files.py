"""Opening compressed files, and replacing installed ones in one step."""

import gzip
import lzma
import os
import shutil
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any

from filelock import FileLock, Timeout

from indexer.knowledge.errors import KnowledgeFileError

COMPRESSED_SUFFIXES = (".bz2", ".gz", ".xz")
# indexed_bzip2 reports damage as RuntimeError or ValueError.
DAMAGE = (OSError, EOFError, RuntimeError, ValueError, lzma.LZMAError, zlib.error)


@contextmanager
def unpacked(path: Path, threads: int = 1) -> Iterator[tuple[IO[bytes], Any]]:
    """The file's content, and a function that tells how many of its bytes are behind."""
    with ExitStack() as stack:
        raw = stack.enter_context(path.open("rb"))
        magic = raw.peek(6)
        if magic.startswith(b"BZh"):
            import indexed_bzip2

            blocks = stack.enter_context(indexed_bzip2.open(str(path), parallelization=threads))
            yield blocks, lambda: blocks.tell_compressed() // 8
        else:
            openers: dict[bytes, Any] = {b"\x1f\x8b": gzip.open, b"\xfd7": lzma.open}
            opener = openers.get(magic[:2])
            yield stack.enter_context(opener(raw)) if opener else raw, raw.tell


@contextmanager
def sole_use(path: Path, activity: str) -> Iterator[None]:
    """Refuse at once if another process is working on `path`."""
    path.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(path.with_name(f".{path.name}.lock"))
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise KnowledgeFileError(f"Another {activity} is running. Wait for it to end.") from None
    try:
        yield
    finally:
        lock.release()


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """A path in an empty scratch folder. It becomes `target` only if the block succeeds."""
    scratch = target.with_name(f".{target.name}.scratch")
    with sole_use(target, f"import of {target.stem}"):
        shutil.rmtree(scratch, ignore_errors=True)  # left by a killed import
        scratch.mkdir()
        try:
            draft = scratch / target.name
            yield draft
            with draft.open("rb+") as written:
                os.fsync(written.fileno())
            draft.replace(target)
        finally:
            shutil.rmtree(scratch, ignore_errors=True)
