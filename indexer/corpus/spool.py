"""Reading all the input before the corpus is claimed, so that a slow source holds up nobody."""

import pickle
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import IO

from indexer.corpus.batches import batches
from indexer.progress import Progress
from indexer.reading.entries import Entry, size_of


@dataclass
class Spool:
    """Entries in a private temporary file. They can be gone through more than once."""

    file: IO[bytes]
    count: int = 0
    batches: int = 0

    def __iter__(self) -> Iterator[Entry]:
        self.file.seek(0)
        return (entry for _ in range(self.batches) for entry in pickle.load(self.file))


@contextmanager
def spooled(entries: Iterable[Entry], progress: Progress) -> Iterator[Spool]:
    with tempfile.TemporaryFile() as file:
        spool = Spool(file)
        with progress("Reading articles") as advance:
            for batch in batches(entries, 100, size_of):
                pickle.dump(batch, file, pickle.HIGHEST_PROTOCOL)
                spool.count += len(batch)
                spool.batches += 1
                advance(len(batch))
        yield spool
