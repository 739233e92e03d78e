"""Reading all the input before the corpus is claimed, so that a slow source holds up nobody."""

import pickle
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from indexer.progress import Progress
from indexer.reading.entries import Entry


@contextmanager
def spooled(entries: Iterable[Entry], progress: Progress) -> Iterator[tuple[Iterator[Entry], int]]:
    """The entries, from a private temporary file, and their number."""
    with tempfile.TemporaryFile() as file:
        count = 0
        with progress("Reading articles") as advance:
            for entry in entries:
                pickle.dump(entry, file, pickle.HIGHEST_PROTOCOL)
                count += 1
                advance(1)
        file.seek(0)
        yield (pickle.load(file) for _ in range(count)), count
