"""Runs a build for each line of input, killing it in a stage that no run has yet died in.

Usage: python -m tests.facetwire.dying LOG SPARE_CORPUS CORPUS FILE
Prints each run's exit status. Runs are forks of a process that has loaded the language data.
"""

import os
import signal
import sys
from contextlib import contextmanager
from pathlib import Path

from es_mappings.indices import Corpus
from facetwire.context import Context
from indexer.progress import silent
from indexer.reading import read

log, spare, corpus, file = sys.argv[1:]


@contextmanager
def deadly(stage, total=None):
    yield lambda _count: None
    stages = Path(log).read_text().splitlines()
    if stage not in stages:
        Path(log).write_text("\n".join([*stages, stage]))
        os.kill(os.getpid(), signal.SIGKILL)


def index(name, progress):
    Context(progress=progress).writer(Corpus(name)).index(read([file]))


index(spare, silent)
for _line in sys.stdin:
    if os.fork() == 0:
        index(corpus, deadly)
        os._exit(0)
    print(os.waitstatus_to_exitcode(os.wait()[1]), flush=True)
