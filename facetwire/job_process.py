"""The detached process that carries out one background job. Its order comes on standard input."""

import shutil
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import orjson

from es_mappings.administration import Job, Report
from es_mappings.indices import Corpus
from facetwire.context import Context
from facetwire.engine.connection import ENGINE_ERRORS
from facetwire.failures import explain
from facetwire.jobs import Jobs, Order
from indexer.progress import Advance
from indexer.reading import ReadOptions, read

_REPORT_SECONDS = 0.5


class _Cancelled(Exception):
    pass


class _Run:
    def __init__(self, order: Order) -> None:
        self._order, self._job = order, order.job
        self._context = Context(progress=self._progress)
        self._jobs = Jobs(self._context.client, Corpus(order.corpus))
        self._cancelled, self._finished = threading.Event(), threading.Event()

    def carry_out(self) -> None:
        job = self._job
        reporter = threading.Thread(target=self._keep_reporting)
        reporter.start()
        try:
            report = self._work()
            job.summary, job.report, job.state = report.summary(), report.id, "done"
        except (_Cancelled, KeyboardInterrupt):
            job.state = "cancelled"
        except Exception as error:
            message = explain(error, self._context)
            job.error, job.state = message or "It failed. The server's log says why.", "failed"
            if message is None:
                raise
        finally:
            self._finished.set()
            reporter.join()
            self._jobs.report(job)

    def _work(self) -> Report:
        file, upload = self._order.file, self._job.upload
        writer = self._context.writer(Corpus(self._order.corpus))
        if file is None or upload is None:
            return writer.reindex()
        entries = read([file], ReadOptions(**upload.options))
        if upload.task == "add":
            return writer.add(entries, readmit=upload.readmit)
        return writer.index(
            entries, replace=upload.replace, readmit=upload.readmit, columns=upload.facet_columns
        )

    def _keep_reporting(self) -> None:
        while not self._finished.is_set():
            with suppress(*ENGINE_ERRORS):
                if self._jobs.report(self._job):
                    self._cancelled.set()
            self._finished.wait(_REPORT_SECONDS)

    @contextmanager
    def _progress(self, stage: str, total: int | None = None) -> Iterator[Advance]:
        job = self._job

        def advance(count: int) -> None:
            if self._cancelled.is_set():
                raise _Cancelled
            job.done += count

        job.stage, job.done, job.total = stage, 0, total
        advance(0)
        yield advance


def main() -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    given = orjson.loads(sys.stdin.buffer.read())
    order = Order(**given | {"job": Job.parse(given["job"])})
    try:
        _Run(order).carry_out()
    finally:
        if order.file:
            shutil.rmtree(Path(order.file).parent)


if __name__ == "__main__":
    main()
