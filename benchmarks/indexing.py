"""`facetwire index` against spaCy's NER, BERTopic and plain bulk indexing, on the same cores."""

import os
import re
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import orjson
import psutil

from benchmarks.growing import Row
from es_mappings.indices import FORMAT_VERSION, Corpus
from facetwire.context import Context
from indexer.corpus.bulk import BulkWriter, refresh
from indexer.corpus.indices import Indices, Layout
from indexer.reading import read
from indexer.reading.entries import Accepted
from indexer.workers import available_cores

PEERS = str(Path(__file__).with_name("peers.py"))


@dataclass
class Run:
    seconds: float
    megabytes: float  # the peak, summed over the process and its children
    output: str

    def stages(self) -> dict[str, float]:
        seconds = defaultdict[str, float](float)
        for stage, taken in re.findall(r"^(.+): ([\d.]+) s$", self.output, re.M):
            seconds[stage] += float(taken)
        return seconds


def timed(*command: object, env: dict[str, str] | None = None) -> Run:
    with tempfile.TemporaryFile("w+") as output:
        started, peak = time.perf_counter(), 0
        process = psutil.Popen(
            list(map(str, command)), stdout=output, stderr=output, env=os.environ | (env or {})
        )
        while process.poll() is None:
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))
                process.wait(0.5)
        seconds = time.perf_counter() - started
        output.seek(0)
        run = Run(seconds, peak / 2**20, output.read())
    if process.returncode:
        raise SystemExit(f"{command} failed:\n{run.output}")
    return run


def rows(files: Sequence[str]) -> Iterator[Row]:
    for entry in read(files):
        if isinstance(entry, Accepted):
            article = entry.article
            yield {"title": article.title, "text": article.text, "date": article.date}


def write(path: Path, articles: Iterable[Row]) -> int:
    with path.open("wb") as file:
        return sum(bool(file.write(orjson.dumps(row) + b"\n")) for row in articles)


def index(corpus: Corpus, *files: object) -> Run:
    return timed(sys.executable, "-m", "facetwire", "index", "--corpus", corpus.name, *files)


def discover(file: Path) -> Run:
    program = "import facetwire, json, sys; facetwire.discover(map(json.loads, open(sys.argv[1])))"
    return timed(sys.executable, "-c", program, file)


def spacy_ner(context: Context, file: Path) -> Run:
    model = context.lexicon.spacy_folder()
    # Each process gets a core, so threads within it would only contend.
    one_thread = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    return timed(
        sys.executable, "-P", PEERS, "spacy", file, model, available_cores(), env=one_thread
    )


def bertopic(python: str, file: Path) -> Run:
    return timed(python, "-P", PEERS, "bertopic", file)


def working_seconds(peer: Run) -> float:
    return float(re.findall(r"^[\d.]+$", peer.output, re.M)[-1])


def plain_bulk(context: Context, corpus: Corpus, files: Sequence[str]) -> float:
    """The same text under the same mapping, with no analysis and no durable copy."""
    indices, search = Indices(context.client, corpus), corpus.build_index("search", "1")
    indices.create_build("1", Layout(), FORMAT_VERSION)
    try:
        started = time.perf_counter()
        with BulkWriter(context.client, search) as bulk:
            for number, row in enumerate(rows(files)):
                bulk.put(str(number), row)
        refresh(context.client, search)
        return time.perf_counter() - started
    finally:
        indices.delete_all()


def head(path: Path, files: Sequence[str], count: int) -> int:
    return write(path, islice(rows(files), count))
