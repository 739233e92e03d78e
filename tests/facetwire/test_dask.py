"""A build on a real Dask cluster, whose workers have homes of their own."""

import os
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import replace

import distributed
import pytest

import facetwire
from es_mappings.errors import FacetwireError
from facetwire import hosts
from facetwire.context import Context
from indexer.corpus.export import export
from indexer.progress import silent
from indexer.reading import read
from tests import sample_news

ARTICLES = [*sample_news.articles(800)]


@pytest.fixture
def cluster(settings, tmp_path):
    """The scheduler's address and two workers. Neither is told where the engine is."""
    with distributed.LocalCluster(
        n_workers=0, host="127.0.0.1", dashboard_address="127.0.0.1:0", scheduler_port=0
    ) as scheduler:
        address, workers = scheduler.scheduler_address, []
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("FACETWIRE_ES_")}
        for name in ("one", "two"):
            command = "-m distributed.cli.dask_worker --no-nanny --no-dashboard --nthreads 1"
            arguments = [*command.split(), "--host", "127.0.0.1", address]
            environment = inherited | {"FACETWIRE_HOME": str(tmp_path / name)}
            workers.append(subprocess.Popen([sys.executable, *arguments], env=environment))
        try:
            scheduler.wait_for_workers(2, 120)
            yield address, workers
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()


def test_dask_with_a_killed_worker_local_workers_and_discover_agree(
    cluster, settings, client, new_corpus, tmp_path
):
    address, workers = cluster
    file = str(sample_news.write(tmp_path / "news.jsonl", ARTICLES))

    @contextmanager
    def killing(stage, total=None):
        def advance(_count):
            if stage == "Finding important terms":
                workers[0].kill()

        yield advance

    local, remote = new_corpus(), new_corpus()
    Context(replace(settings, workers=2), silent).writer(local).index(read([file]))
    Context(replace(settings, dask=address), killing).writer(remote).index(read([file]))

    assert [worker.poll() is None for worker in workers] == [False, True]
    tree = facetwire.Corpus(remote.name).tree
    assert len(tree) > 2
    assert tree == facetwire.Corpus(local.name).tree == facetwire.discover(ARTICLES).tree
    assert [*export(client, remote)] == [*export(client, local)]


def test_credentials_do_not_cross_a_network_unencrypted(
    cluster, settings, corpus, news_file, monkeypatch
):
    monkeypatch.setattr(hosts, "_is_on_this_machine", lambda client: False)
    writer = Context(replace(settings, dask=cluster[0]), silent).writer(corpus)
    with pytest.raises(FacetwireError, match="not sent to another machine unencrypted"):
        writer.index(read([str(news_file)]))


def test_an_address_that_is_no_schedulers_is_named(settings, corpus, news_file):
    writer = Context(replace(settings, dask="nowhere://x"), silent).writer(corpus)
    with pytest.raises(FacetwireError, match="No Dask scheduler.*FACETWIRE_DASK"):
        writer.index(read([str(news_file)]))
