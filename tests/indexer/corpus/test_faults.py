"""Writers that die, stall or compete."""

import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest

from es_mappings.errors import CorpusBusyError, FacetwireError
from indexer.corpus import lease, transaction
from indexer.corpus.health import health
from tests.indexer.corpus.library import ByKeyword, Library, stories
from tests.indexer.corpus.searching import searching

OLD = {"a": "berlin", "b": "france", "c": "soccer"}
NEW = {"a": "turkey", "new": "football"}


def doomed(library, *arguments):
    command = [sys.executable, "-m", "tests.indexer.corpus.doomed", library.corpus.name, *arguments]
    return subprocess.Popen(
        command, cwd=Path(__file__).parents[3], stderr=subprocess.PIPE, text=True
    )


def kill(library, operation, after):
    with doomed(library, operation, "SIGKILL", after) as process:
        assert process.wait() == -signal.SIGKILL, process.stderr.read()


def assert_tidy(library, texts):
    assert library.texts() == texts
    assert len(library.stored_documents()) == len(texts)
    assert library.builds() == {library.live.build}
    assert health(library.client, library.corpus).problems == []


def test_killed_before_the_commit(library):
    library.index(stories(**OLD))
    with searching(library.client, library.corpus) as answers:
        for operation, after in [
            ("replace", "articles/_bulk"),
            ("replace", r"PUT \S+search\.\d+\.data"),
            ("replace", r"search\.\d+/_bulk"),
            ("replace", r"model\.\d+/_refresh"),
            ("add", r"/_doc/model-0"),
        ]:
            kill(library, operation, after)
            assert library.texts() == OLD
        assert "cut short" in health(library.client, library.corpus).problems[0]
        library.add([])
    assert answers == {len(OLD)}
    assert_tidy(library, OLD)


@pytest.mark.parametrize(
    ("operation", "after", "texts"),
    [
        ("replace", '"pending":"build"', NEW),
        ("replace", "/_aliases", NEW),
        ("add", '"pending":"articles"', OLD | NEW),
        ("move", r"search\.\d+/_bulk", OLD),
    ],
)
def test_killed_after_the_commit(library, monkeypatch, operation, after, texts):
    monkeypatch.setattr(transaction, "GRACE_SECONDS", 0.3)
    library.index(stories(**OLD))
    with searching(library.client, library.corpus) as answers:
        kill(library, operation, after)
        library.add([])
    assert answers <= {len(OLD), len(texts)}
    assert library.counts()["asia"] == 1
    assert_tidy(library, texts)


@pytest.mark.parametrize(
    ("operation", "after", "committed"),
    [
        ("replace", r'"writing":\d', False),
        ("replace", r'"building":\d', False),
        ("add", '"pending":"articles"', True),
    ],
)
def test_a_stalled_writer_elsewhere_cannot_undo_its_successor(
    library, monkeypatch, operation, after, committed
):
    library.index(stories(**OLD))
    with doomed(library, operation, "SIGSTOP", after) as stalled:
        try:
            while psutil.Process(stalled.pid).status() != psutil.STATUS_STOPPED:
                with pytest.raises(subprocess.TimeoutExpired):
                    stalled.wait(0.05)
            with pytest.raises(CorpusBusyError, match=f"process {stalled.pid}"):
                Library(library.client, library.corpus, wait=False).edit("pin", "asia")
            monkeypatch.setattr(lease, "LEASE_SECONDS", 0.5)
            monkeypatch.setattr(lease, "_RENEW_SECONDS", 0.2)
            with monkeypatch.context() as patch:
                patch.setattr(lease, "_BUILDER_LEASES", 0)
                library.add(stories(a="germany"))
            monkeypatch.setattr(lease, "LEASE_SECONDS", 20)
        finally:
            stalled.send_signal(signal.SIGCONT)
        assert "Another writer took over" in stalled.stderr.read()
    expected = (OLD | NEW if committed else OLD) | {"a": "germany"}
    assert library.texts() == expected and library.counts()["germany"] == 1
    library.reindex()
    assert library.texts() == expected and library.builds() == {library.live.build}


def test_recovery_needs_nothing_that_filing_needs(library):
    class WithoutVocabulary(ByKeyword):
        def file(self, model, articles):
            if len(articles) == len(NEW):
                raise FacetwireError("The vocabulary is gone. Reindex.")
            return super().file(model, articles)

    library.index(stories(**OLD))
    kill(library, "add", '"pending":"articles"')
    library.analyst = WithoutVocabulary()
    library.remove(["b"])
    assert library.texts() == {"c": "soccer"} | NEW
    assert "no facets" in health(library.client, library.corpus).problems[0]
    library.reindex()
    assert library.counts()["turkey"] == 1 and health(library.client, library.corpus).problems == []


def test_the_engine_remembers_a_deletion_for_as_long_as_a_writer_could_sleep(library):
    library.index(stories(**OLD))
    for index in (library.live.search_index, library.live.terms_index):
        (found,) = library.client.indices.get_settings(index=index).values()
        assert found["settings"]["index"]["gc_deletes"] == "3650d"


def test_writers_at_once_take_turns(library, monkeypatch):
    monkeypatch.setattr(transaction, "GRACE_SECONDS", 0.3)

    def write(name):
        writer = Library(library.client, library.corpus)
        writer.index(stories(**{f"{name}1": f"{name} berlin"}))
        with searching(library.client, library.corpus) as answers:
            writer.add(stories(**{f"{name}2": f"{name} france"}))
            writer.index(stories(**{f"{name}3": f"{name} turkey"}))
        return answers

    with ThreadPoolExecutor() as pool:
        assert set().union(*pool.map(write, "xy")) <= {1, 2, 3, 4, 5, 6}
    assert sorted(library.texts()) == ["x1", "x2", "x3", "y1", "y2", "y3"]
