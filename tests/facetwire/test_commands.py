import json
import socket
import subprocess
import sys

import pytest

from tests import sample_news


def flattened(nodes):
    for node in nodes:
        yield node
        yield from flattened(node["children"])


def test_a_corpus_from_file_to_drop(run, corpus, new_corpus, tmp_path, news, news_file):
    def command(*arguments, name=corpus.name, **options):
        return run(*arguments, "--corpus", name, **options)

    def counts():
        tree = json.loads(command("facets", "--json").stdout)
        return {node["label"]: node["count"] for node in flattened(tree)}

    exported = command("export", name=news.name).stdout
    record = json.loads(exported.splitlines()[0])
    original = next(sample_news.articles())
    assert all(record[name] == original[name] for name in ("id", "title", "text", "date", "url"))
    assert (record["origin"], record["fields"]) == (news_file.name, {"section": "World"})
    assert any({"Europe", "Germany", "Berlin"} <= set(path) for path in record["facets"])

    assert "96 indexed" in command("index", "-", input=exported).stdout
    assert command("export").stdout == exported

    more = sample_news.write(tmp_path / "more.jsonl", [*sample_news.articles(3, 95), {"id": 1}])
    europe = counts()["Europe"]
    added = command("add", more)
    assert "2 indexed, 0 updated, 1 unchanged, 0 duplicates, 1 rejected" in added.stdout
    assert "more.jsonl, line 4: rejected" in added.stderr
    assert "more.jsonl, line 4: rejected" in command("rejected").stdout
    command("remove", record["key"])
    command("edit", "rename", "Europe", "Old World")
    assert counts()["Old World"] == europe + 2 - 1

    copy = new_corpus().name
    command("backup", tmp_path / "backup.gz")
    command("restore", tmp_path / "backup.gz", name=copy)
    assert command("facets", name=copy).stdout == command("facets").stdout
    assert 'Rename "Europe" to "Old World"' in command("edit", "list", name=copy).stdout

    assert "--yes" in command("drop", ok=False).stderr
    command("drop", "--yes")
    listed = {found["name"]: found for found in json.loads(run("corpora", "--json").stdout)}
    assert corpus.name not in listed
    assert (listed[copy]["articles"], listed[copy]["problems"]) == (97, [])


def test_a_dry_run_needs_no_engine(run, tmp_path):
    (tmp_path / "a.csv").write_text("Top;Words;When\nHello;Some text;03/04/2024\n")
    mapping = ["--map", "title=Top", "--map", "text=Words", "--map", "date=When", "--day-first"]
    unusable = {"FACETWIRE_ES_URL": "http://:"}
    shown = run("index", tmp_path / "a.csv", "--dry-run", *mapping, env=unusable).stdout
    assert "title    Hello" in shown and "date     2024-04-03" in shown


@pytest.fixture
def closed_url():
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{unheard.getsockname()[1]}"


def test_failures_are_one_message_and_change_nothing(run, news, news_file, tmp_path, closed_url):
    before = run("export", "--corpus", news.name).stdout
    no_downloads = {"FACETWIRE_CACHE": str(tmp_path), "FACETWIRE_CONDA_MIRROR": closed_url}
    for arguments, env, message in [
        (["index", "--replace", news_file, "missing.csv"], {}, "missing.csv"),
        (["index", "--replace", news_file], no_downloads, "Could not download"),
        (
            ["facets"],
            {"FACETWIRE_ES_URL": closed_url, "FACETWIRE_ES_CA_FILE": ""},
            "cannot be reached",
        ),
        (["restore", news_file, "--replace"], {}, "was not written by `facetwire backup`"),
        (["backup", tmp_path / "no" / "such"], {}, "a folder that exists"),
        (["edit", "hide", "Atlantis"], {}, "no node 'Atlantis'"),
    ]:
        result = run(*arguments, "--corpus", news.name, env=env, ok=False)
        assert result.stderr.count("Error: ") == 1 and message in result.stderr
        assert result.stdout == ""
    assert run("export", "--corpus", news.name).stdout == before
    assert "cannot name a corpus" in run("facets", "--corpus", "*", ok=False).stderr


def test_doctor_reports_a_dead_engine_and_a_misspelt_setting(run, closed_url):
    env = {"FACETWIRE_ES_URL": closed_url, "FACETWIRE_ES_CA_FILE": "", "FACETWIRE_PRIVAT": "1"}
    report = run("doctor", env=env, ok=False).stdout
    assert "cannot be reached" in report and "Did you mean FACETWIRE_PRIVATE?" in report


def test_a_closed_pipe_ends_quietly(news):
    command = [sys.executable, "-m", "facetwire", "export", "--corpus", news.name]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "facetwire", "--help"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    modules = {line.rpartition("|")[2].strip() for line in imports.splitlines()}
    assert "click" in modules and not modules & {"elasticsearch", "flask", "numpy", "spacy"}
