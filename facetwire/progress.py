"""Progress on standard error: bars on a terminal, one line a stage in a log."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from indexer.progress import Advance


@contextmanager
def show_progress(stage: str, total: int | None = None) -> Iterator[Advance]:
    if sys.stderr.isatty():
        from tqdm import tqdm

        with tqdm(desc=stage, total=total, unit="", dynamic_ncols=True) as bar:
            yield bar.update
    else:
        started = time.monotonic()
        yield lambda _count: None
        print(f"{stage}: {time.monotonic() - started:.1f} s", file=sys.stderr)
