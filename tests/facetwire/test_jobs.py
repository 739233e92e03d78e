import time

import pytest

from es_mappings.administration import Job, Upload
from facetwire import jobs
from facetwire.administration import Administrator
from indexer.corpus.history import History
from indexer.corpus.lease import Lease
from indexer.progress import silent
from tests import sample_news


@pytest.fixture
def admin(context):
    return Administrator(context)


@pytest.fixture
def copy(context, news, corpus, tmp_path):
    context.writer(news).backup(tmp_path / "backup")
    context.writer(corpus).restore(tmp_path / "backup")
    return corpus


def until(admin, corpus, job, reached=lambda job: job.state != "running"):
    while not reached(job := admin.job(corpus, job.id)):
        assert job.state == "running", job
        time.sleep(0.1)
    return job


def test_jobs_finish_fail_and_can_be_cancelled(admin, client, copy, tmp_path):
    upload = sample_news.write(tmp_path / "upload", sample_news.articles(2, start=200))
    done = until(
        admin, copy, admin.start_upload(copy, upload, Upload("add", {"uploaded_as": "a.jsonl"}))
    )
    assert done.state == "done" and "2 indexed" in done.summary[0] and not upload.exists()

    upload.write_text("colour,size\nred,1\n")
    failed = until(
        admin, copy, admin.start_upload(copy, upload, Upload("add", {"uploaded_as": "b.csv"}))
    )
    assert failed.state == "failed" and "b.csv" in failed.error

    other_writer = Lease(client, copy, "a test")
    other_writer.claim(silent, wait=False)
    waiting = until(admin, copy, admin.start_reindex(copy), lambda job: "a test" in job.stage)
    admin.cancel(copy, waiting.id)
    assert until(admin, copy, waiting).state == "cancelled"
    other_writer.release()

    assert [job.state for job in admin.jobs(copy)] == ["cancelled", "failed", "done"]
    assert admin.health(copy).articles == 98 and admin.job(copy, "unknown") is None


def test_a_job_that_falls_silent_has_failed(admin, client, copy):
    heard = time.time() - jobs.SILENT_SECONDS - 1
    History(client, copy, "job").add("1", {"job": Job("1", "reindex", None, ""), "heard": heard})
    assert admin.job(copy, "1").state == "failed"
