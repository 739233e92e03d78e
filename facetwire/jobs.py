"""Background jobs. Their progress is kept in the engine, so any web worker can show or stop one."""

import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import orjson
from elasticsearch import Elasticsearch, NotFoundError

from es_mappings.administration import Job
from es_mappings.indices import Corpus
from facetwire.settings import Settings
from indexer.corpus.history import History

SILENT_SECONDS = 60  # after which a job is taken to have died


@dataclass(frozen=True)
class Order:
    """What a job's process is to do."""

    corpus: str
    job: Job
    file: str | None = None  # in a folder of its own, which the process deletes


@dataclass(frozen=True)
class Jobs:
    client: Elasticsearch
    corpus: Corpus

    def start(self, settings: Settings, job: Job, file: Path | None = None) -> Job:
        self._history.add(job.id, {"job": job, "heard": time.time(), "cancel": False})
        kept = None
        if file:
            kept = str(shutil.move(file, Path(tempfile.mkdtemp(prefix="facetwire-")) / "file"))
        order = Order(self.corpus.name, job, kept)
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", "facetwire.job_process"],
            env=os.environ | settings.environ(),
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            start_new_session=True,
        )
        assert process.stdin is not None
        with process.stdin:
            process.stdin.write(orjson.dumps(order))
        threading.Thread(target=process.wait, name="reaper", daemon=True).start()
        return job

    def get(self, job_id: str) -> Job | None:
        record = self._history.get(job_id)
        return record and _job(record)

    def latest(self) -> list[Job]:
        # A search lags behind updates, which would make a finished job seem to be running.
        jobs = [_job(record) for record in self._history.latest()]
        return [job if job.state == "done" else self.get(job.id) or job for job in jobs]

    def cancel(self, job_id: str) -> None:
        self._update(job_id, {"cancel": True})

    def report(self, job: Job) -> bool:
        """Store the job's progress. True if it has been asked to stop."""
        return bool(self._update(job.id, {"job": job, "heard": time.time()}).get("cancel"))

    def _update(self, job_id: str, changes: dict[str, Any]) -> Any:
        try:
            return self._history.update(job_id, changes)
        except NotFoundError:
            return {}

    @property
    def _history(self) -> History:
        return History(self.client, self.corpus, "job")


def _job(record: Mapping[str, Any]) -> Job:
    job = Job.parse(record["job"] | {"cancel_asked": record.get("cancel", False)})
    if job.state == "running" and time.time() - record["heard"] > SILENT_SECONDS:
        error = "The job's process was killed, or lost the engine. Nothing was lost: run it again."
        return replace(job, state="failed", error=error)
    return job
