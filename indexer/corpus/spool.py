"""Reading all the input before the corpus is claimed, so that a slow source holds up nobody."""

import pickle
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import IO

from indexer.progress import Progress
from indexer.reading.entries import Entry


@dataclass
class Spool:
    """Entries in a private temporary file. They can be gone through more than once."""

    file: IO[bytes]
    count: int = 0

    def __iter__(self) -> Iterator[Entry]:
        self.file.seek(0)
        return (pickle.load(self.file) for _ in range(self.count))


@contextmanager
def spooled(entries: Iterable[Entry], progress: Progress) -> Iterator[Spool]:
    with tempfile.TemporaryFile() as file:
        spool = Spool(file)
        with progress("Reading articles") as advance:
            for entry in entries:
                pickle.dump(entry, file, pickle.HIGHEST_PROTOCOL)
                spool.count += 1
                advance(1)
        yield spool
