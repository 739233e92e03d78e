"""What each released format stored must open, whole. `capture.py` made the archives."""

import gzip
import json
import tarfile
from pathlib import Path

import pytest

from es_mappings import paging, published
from es_mappings.indices import FORMAT_VERSION
from indexer.corpus import transaction
from indexer.corpus.health import health
from indexer.corpus.indices import Indices
from tests import sample_news
from tests.released.capture import CORRECTED, KEPT, REMOVED
from tests.residue import backup_lines, places_holding, suggestion

ARCHIVES = sorted(Path(__file__).parent.glob("format-*.tar.xz"))
EDITS = ['Rename "Germany" to "Federal Republic"', 'Move "Kenya" under "Europe"', 'Hide "Spain"']
NEW = {
    "title": "Voters in Munich go to the polls again",
    "text": "Voters in Munich cast their ballots in a second general election. Chancellor Angela "
    "Merkel told parliament that her party had run a fair campaign in Germany.",
    "url": "https://news.example/new",
    "section": "Politics",
}


class Opened:
    """A corpus that a release stored, with the answers that the release gave about it."""

    def __init__(self, archive, client, corpus, run, folder):
        self.client, self.corpus, self._run, self.folder = client, corpus, run, folder
        with tarfile.open(archive) as files:
            self._files = {member.name: files.extractfile(member).read() for member in files}
        self.answers = json.loads(self._files["answers.json"])
        self.indices = json.loads(self._files["indices.json"])

    @property
    def live(self):
        return published.current(self.client, self.corpus)

    def from_indices(self):
        prefix = f"facetwire.{self.corpus.name}."
        for name, index in self.indices.items():
            aliases = {prefix + alias: {} for alias in index["aliases"]}
            self.client.indices.create(
                index=prefix + name,
                aliases=aliases,
                mappings=index["mappings"],
                settings=index["settings"],
            )
            lines = []
            for document_id, version, document in index["documents"]:
                action = {"_id": document_id, "version": version, "version_type": "external"}
                lines += [{"index": action}, document]
            answer = self.client.bulk(index=prefix + name, operations=lines, refresh=True)
            assert not answer["errors"]

    def from_backup(self):
        path = self.folder / "released.gz"
        path.write_bytes(gzip.compress(self._files["backup.jsonl"], compresslevel=1))
        self.command("restore", path)

    def command(self, *arguments):
        return self._run(*arguments, "--corpus", self.corpus.name).stdout

    def json(self, *arguments):
        return json.loads(self.command(*arguments, "--json"))

    def add(self, *rows, options=()):
        return self.json("add", sample_news.write(self.folder / "new.jsonl", rows), *options)

    def export(self):
        return {row["key"]: row for row in map(json.loads, self.command("export").splitlines())}

    def backup(self):
        self.command("backup", self.folder / "today.gz")
        return backup_lines(self.folder / "today.gz")


@pytest.fixture(params=ARCHIVES, ids=lambda path: path.name.partition(".")[0])
def unopened(request, client, corpus, run, tmp_path, monkeypatch):
    monkeypatch.setattr(transaction, "GRACE_SECONDS", 0)
    return Opened(request.param, client, corpus, run, tmp_path)


@pytest.fixture(params=[Opened.from_indices, Opened.from_backup], ids=["indices", "backup"])
def old(request, unopened):
    request.param(unopened)
    return unopened


def cut_to(shape, value):
    """The value without the fields that `shape` lacks, since later releases may add some."""
    if isinstance(shape, dict) and isinstance(value, dict):
        return {key: cut_to(shape[key], value[key]) for key in shape if key in value}
    if isinstance(shape, list) and isinstance(value, list) and len(shape) == len(value):
        return list(map(cut_to, shape, value))
    return value


def labels(row):
    return {label for path in row["facets"] for label in path}


def matches(answer):
    """Not their order, in which deleted documents have a say."""
    return answer["total"], {hit["url"]: (hit["title"], hit["date"]) for hit in answer["hits"]}


def test_every_earlier_format_has_an_archive():
    wanted = {f"format-{version}.tar.xz" for version in {1, *range(1, FORMAT_VERSION)}}
    assert wanted <= {path.name for path in ARCHIVES}


def test_it_gives_the_answers_that_the_release_gave(old):
    facets, export = old.answers["facets"], old.answers["export"]
    assert cut_to(facets, old.json("facets")) == facets
    assert cut_to(export, list(old.export().values())) == export
    assert len(export) == 51
    for query, then in old.answers["search"].items():
        now = old.json("search", query)
        assert now["total"] == then["total"], query
        assert then["next_page"] or matches(now) == matches(then), query
    assert old.json("search", "", "--facet", "places:germany")["total"] == 13
    assert old.json("search", "", "--facet", "@column:section=World")["total"] == 17
    assert [edit["description"] for edit in old.json("edit", "list")] == EDITS
    assert suggestion(old.client, old.corpus, "goalkeper") == "goalkeeper"


def test_the_first_new_article_rebuilds_it(old):
    assert old.add(KEPT, REMOVED)["rejected"] == 1 and old.live.format == 1
    report = old.add(NEW, KEPT, REMOVED, REMOVED | {"url": "https://news.example/reprint"})
    assert (report["indexed"], report["unchanged"], report["rejected"]) == (1, 1, 2)
    assert "rebuilt" in report["notes"][0] and old.live.format == FORMAT_VERSION
    after = old.export()
    assert {"Federal Republic", "Munich"} <= labels(after[NEW["url"]]) and len(after) == 52
    assert old.json("search", "", "--facet", "@column:section=Politics")["total"] == 1

    old.command("edit", "undo", 1)
    assert "Germany" in labels(old.export()[NEW["url"]])
    assert old.add(REMOVED, options=["--readmit"])["indexed"] == 1


def test_articles_edits_and_removals_survive_a_reindex(old):
    old.command("reindex")
    rows = old.export()
    stored = [{k: v for k, v in row.items() if k != "facets"} for row in old.answers["export"]]
    assert cut_to(stored, list(rows.values())) == stored
    berlin, madrid, nairobi = (labels(rows[f"https://news.example/{n}"]) for n in (0, 18, 36))
    assert "Federal Republic" in berlin and "Germany" not in berlin
    assert {"Spain", "Madrid"}.isdisjoint(madrid) and "Europe" in madrid
    assert {"Kenya", "Europe"} <= nairobi and "Africa" not in nairobi
    assert old.json("search", "", "--facet", "@column:section=World")["total"] == 17
    copy = REMOVED | {"url": "https://news.example/copy", "text": REMOVED["text"][:-1]}
    assert old.add(REMOVED, copy)["rejected"] == 2
    assert places_holding(old.backup(), "marzipan") == set()


def test_it_is_edited_removed_from_and_backed_up_as_it_stands(old, new_corpus):
    old.command("remove", KEPT["url"])
    old.command("edit", "undo", 2)
    assert old.json("search", "harpsichord")["total"] == 0
    assert suggestion(old.client, old.corpus, "harpsicord") is None
    rows = old.export()
    assert "Africa" in labels(rows["https://news.example/36"]) and old.live.format == 1

    assert "terms" in places_holding(old.backup(), "lighthouse")
    old.corpus = new_corpus()
    assert "new search" in old.json("restore", old.folder / "today.gz")["notes"][0]
    assert old.export() == rows and old.live.format == 1


def test_a_killed_migration_starts_again_and_advises_once(unopened, run, monkeypatch):
    def redefine(indices, kind, redefine=Indices.redefine):
        if kind == "state":
            raise KeyboardInterrupt
        redefine(indices, kind)

    unopened.from_indices()
    before = unopened.export()
    assert health(unopened.client, unopened.corpus).outdated
    with monkeypatch.context() as patch:
        patch.setattr(Indices, "redefine", redefine)
        run("remove", KEPT["url"], "--corpus", unopened.corpus.name, ok=False)
    assert unopened.export() == before
    assert "new search" in unopened.add(KEPT)["notes"][0]
    assert unopened.add(KEPT)["notes"] == [] and unopened.export() == before


def test_an_add_that_the_release_committed_but_did_not_show_is_finished(unopened):
    unopened.from_indices()
    client, corpus = unopened.client, unopened.corpus
    hits = paging.scan(client, corpus.index("articles"))
    (epoch,) = (h["_source"]["epoch"] for h in hits if h["_source"]["key"] == CORRECTED["url"])
    changes = {"body": {"pending": "articles", "committed": epoch}}
    client.update(index=corpus.index("state"), id="ledger", doc=changes)
    unopened.command("edit", "pin", "Europe")
    assert unopened.json("search", "lighthouse")["total"] == 1
    assert "no facets" in health(client, corpus).problems[0]
