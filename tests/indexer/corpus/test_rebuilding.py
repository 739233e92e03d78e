"""Writers and backups while a rebuild or a backup is at work."""

import signal
import time
from contextlib import contextmanager

import psutil
import pytest

from es_mappings.errors import CorpusBusyError
from indexer.corpus.build import Build
from indexer.corpus.health import health
from indexer.progress import silent
from tests.indexer.corpus.library import Library, stories
from tests.indexer.corpus.test_faults import NEW, OLD, doomed, kill

DISCOVERED = r"model\.\d+/_bulk"


def during(stage, work):
    """A progress that does some work, once, as the stage begins."""
    pending = [work]

    def progress(name, total=None):
        if name == stage and pending:
            pending.pop()()
        return silent(name, total)

    return progress


def impatient(library):
    return Library(library.client, library.corpus, wait=False)


@pytest.mark.parametrize("replace", [False, True])
def test_what_others_do_during_an_index_is_in_force_after_it(library, replace):
    def meanwhile():
        other = impatient(library)
        assert "index" in health(library.client, library.corpus).writer
        other.add(stories(a="germany corrected", late="turkey late"))
        other.remove(["b"])
        other.edit("move", "turkey", "europe")
        assert other.texts() == {"a": "germany corrected", "c": "soccer", "late": "turkey late"}
        with pytest.raises(CorpusBusyError):
            other.reindex()

    library.index(stories(**OLD))
    library.progress = during("Publishing", meanwhile)
    rows = stories(a="berlin stale", b="france", copy="france", d="football")
    report = library.index(rows, replace=replace)
    expected = {"a": "germany corrected", "late": "turkey late", "d": "football"}
    assert library.texts() == expected | ({} if replace else {"c": "soccer"})
    assert (report.indexed, report.rejected) == (1, 3)
    assert library.counts()["europe"] == 2 and library.builds() == {library.live.build}
    assert len(library.stored_documents()) == len(library.texts()) + 1
    assert health(library.client, library.corpus).problems == []


@pytest.mark.parametrize("replace", [False, True])
@pytest.mark.parametrize(("late", "times_stored"), [("turkey late", 1), ("football", 2)])
def test_an_index_stores_its_input_again_only_if_others_wrote_some_of_it(
    library, replace, late, times_stored
):
    stages = []
    meanwhile = during("Publishing", lambda: impatient(library).add(stories(c="asia", late=late)))
    library.index(stories(**OLD))
    library.progress = lambda name, total=None: stages.append(name) or meanwhile(name, total)
    library.index(stories(a="berlin new", d="football"), replace=replace)
    expected = {"a": "berlin new", "c": "asia", "late": late}
    expected |= ({} if replace else {"b": OLD["b"]}) | (
        {} if late == "football" else {"d": "football"}
    )
    assert library.texts() == expected and len(library.stored_documents()) == len(expected)
    assert stages.count("Storing articles") == times_stored
    assert health(library.client, library.corpus).problems == []


def test_a_writer_fetches_each_model_once(library, monkeypatch):
    fetched, model = [], Build.model
    monkeypatch.setattr(Build, "model", lambda build: fetched.append(build.id) or model(build))
    for text in ("berlin", "france"):
        library.index(stories(**OLD))
        library.add(stories(first=f"{text} one"))
        library.add(stories(second=f"{text} two"))
    assert len(fetched) == len(set(fetched)) == 2


@contextmanager
def paused_reindex(library):
    with doomed(library, "reindex", "SIGSTOP", DISCOVERED) as process:
        try:
            while psutil.Process(process.pid).status() != psutil.STATUS_STOPPED:
                assert process.poll() is None, process.stderr.read()
                time.sleep(0.05)
            yield process
        finally:
            process.send_signal(signal.SIGCONT)


def test_writers_that_are_killed_during_a_rebuild(library):
    library.index(stories(**OLD))
    first = library.live.build
    with paused_reindex(library) as rebuild:
        kill(library, "remove", '"pending":"articles"')
        kill(library, "add", r"search\.\d+/_bulk.*football")
    assert rebuild.returncode == 0
    assert library.texts() == {"c": "soccer"} | NEW and library.builds() != {first}
    assert health(library.client, library.corpus).problems == []


def test_a_rebuild_that_is_killed_loses_no_other_writers_work(library):
    library.index(stories(**OLD))
    with paused_reindex(library) as rebuild:
        impatient(library).add(stories(**NEW))
        impatient(library).remove(["b"])
        rebuild.kill()
    assert library.texts() == {"c": "soccer"} | NEW
    library.reindex()
    assert library.texts() == {"c": "soccer"} | NEW and library.builds() == {library.live.build}


def test_a_backup_blocks_nobody_and_is_of_one_moment(library, new_corpus, tmp_path):
    library.index(stories(**OLD))
    library.progress = during("Backing up", lambda: impatient(library).add(stories(**NEW)))
    library.backup(tmp_path / "backup")
    copy = Library(library.client, new_corpus())
    copy.restore(tmp_path / "backup")
    assert (copy.texts(), library.texts()) == (OLD, OLD | NEW)
