"""The real commands, as processes that are killed, stopped and started again."""

import json
import os
import signal
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path
from urllib.request import urlopen

import psutil
import pytest

from es_mappings.indices import Corpus
from facetwire.context import Context
from facetwire.engine.local import _is_alive
from indexer.corpus.health import health
from tests import sample_news
from tests.conftest import engine_home
from tests.indexer.corpus.library import Library, stories
from tests.indexer.corpus.searching import searching


def facetwire(*arguments, settings):
    return subprocess.Popen(
        [sys.executable, "-m", "facetwire", *map(str, arguments)],
        env=os.environ | settings.environ(),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )


def test_a_build_killed_in_each_stage(client, corpus, new_corpus, tmp_path):
    library = Library(client, corpus)
    library.index(stories(a="berlin", b="france"))
    log, file = tmp_path / "stages", tmp_path / "news.jsonl"
    log.touch()
    sample_news.write(file, sample_news.articles(12))
    builds = subprocess.Popen(
        [sys.executable, "-m", "tests.facetwire.dying", log, new_corpus().name, corpus.name, file],
        cwd=Path(__file__).parents[2],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        bufsize=0,
    )
    with builds, searching(client, corpus) as answers:
        while builds.stdin.write(b"\n") and (status := int(builds.stdout.readline())) < 0:
            assert library.texts() == {"a": "berlin", "b": "france"}
    assert status == 0 and answers <= {2, 14}
    assert {"Reading articles", "Counting terms", "Publishing"} < set(log.read_text().splitlines())
    assert len(library.texts()) == len(library.stored_documents()) == 14
    assert len(library.builds()) == 1 and health(client, corpus).problems == []


def test_the_engine_is_killed_during_a_build(base_settings, news_file):
    if base_settings.es_url:
        pytest.skip("needs an engine of its own, and FACETWIRE_ES_URL is set")
    with engine_home() as home:
        settings = replace(base_settings, home=home, engine_heap_mb=512)
        context = Context(settings)
        engine = context.local_engine
        with engine.running():
            library = Library(context.client, Corpus(settings.corpus))
            library.index(stories(a="berlin", b="france"))
            with facetwire("index", news_file, settings=settings) as build:
                while len(library.builds()) < 2:
                    assert build.poll() is None
                    time.sleep(0.05)
                engine.process().kill()
                said = build.communicate()[0]
            assert build.returncode == 1 and "cannot be reached" in said and "Traceback" not in said

            engine.start()
            assert library.texts() == {"a": "berlin", "b": "france"}
            build = facetwire("index", news_file, settings=settings)
            with searching(context.client, library.corpus) as answers, build:
                assert "96 indexed" in build.communicate()[0]
            assert answers <= {2, 98} and len(library.texts()) == 98 and len(library.builds()) == 1
            process = engine.process()
        assert engine.endpoint() is None and not _is_alive(process)


def test_serve_answers_and_stops_on_ctrl_c(settings, news):
    with facetwire(
        "serve", "--bind", "127.0.0.1:0", "--corpus", news.name, settings=settings
    ) as site:
        try:
            # With an empty cache, it first reports its downloads.
            url = next(line for line in site.stdout if line.startswith("Serving http")).split()[1]
            with urlopen(f"{url}api/search?q=berlin") as response:
                assert json.load(response)["total"] == 12
            with facetwire("serve", "--bind", url[7:-1], settings=settings) as second:
                assert second.communicate()[0].startswith("Error: Cannot listen on")
            workers = [c for c in psutil.Process(site.pid).children() if "serve" in c.cmdline()]
        finally:
            site.send_signal(signal.SIGINT)
        assert site.wait() == 0
    assert workers and not any(worker.is_running() for worker in workers)
