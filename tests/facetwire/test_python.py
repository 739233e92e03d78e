"""The Python API, and the examples of its page."""

import json
import re
import subprocess
import sys
from datetime import date
from pathlib import Path

import pandas
import pytest

import facetwire
from tests import sample_news

PAGE = Path(__file__).parents[2] / "docs" / "python.md"
DRAFT = "Voters in Hamburg went to the polls in Germany's election."


class Named(facetwire.Extractor):
    name = "named"
    label_: str

    def fit(self, sample):
        self.label_ = "Ada Quillfeather"

    def transform(self, batch):
        term = facetwire.Term("person", self.label_.lower(), self.label_)
        return [[facetwire.Mention(term, ("she",), 1)] for _ in batch.documents]


@pytest.fixture(scope="module")
def frame():
    rows = pandas.DataFrame(sample_news.articles())
    return rows.assign(date=pandas.to_datetime(rows["date"]).where(rows.index > 0))


@pytest.fixture(scope="module")
def model(frame):
    return facetwire.discover(frame)


def test_the_pages_examples_run_as_a_script_with_workers(corpus, tmp_path, monkeypatch):
    """With no guard for `__main__`, and with classes that no worker can import."""
    code = "\n".join(re.findall(r"```python\n(.*?)```", PAGE.read_text(), re.DOTALL))
    articles = [*sample_news.articles(263)]
    given = f"articles = {articles[:260]}\nmore = {articles[260:]}\n"
    (tmp_path / "script.py").write_text(given + code.replace('"news")', f"{corpus.name!r})"))
    monkeypatch.setenv("FACETWIRE_WORKERS", "2")
    done = subprocess.run(
        [sys.executable, "script.py"], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    assert done.stdout.count("Places (") == 1
    assert re.search(r"^3 [1-9]\d* .*goal", done.stdout, re.MULTILINE)


def test_a_data_frame_gives_the_tree_of_the_same_file_on_the_engine(model, news, run):
    assert model.tree == json.loads(run("facets", "--json", "--corpus", news.name).stdout)
    assert model.tree == facetwire.Corpus(news.name).tree


def test_search_takes_dates_and_refuses_an_unknown_option(news):
    corpus = facetwire.Corpus(news.name)
    day = corpus.search(sort="newest")["hits"][0]["date"][:10]
    total = corpus.search(from_=day)["total"]
    assert 0 < total < corpus.search()["total"]
    assert corpus.search(from_=date.fromisoformat(day), undated=False)["total"] == total
    with pytest.raises(TypeError, match="'sise'"):
        corpus.search(sise=3)


def test_every_article_given_has_its_paths_in_order(model, news):
    drafts = ["", DRAFT, None, {"headline": "Tokyo votes", "body": "<p>People in Tokyo voted.</p>"}]
    empty, hamburg, missing, tokyo = found = model.tag(drafts)
    assert empty == missing == []
    assert "Germany" in sum(hamburg, []) and "Tokyo" in sum(tokyo, [])
    assert facetwire.Corpus(news.name).tag(drafts) == found
    assert model.tag([]) == []


def test_a_saved_model_is_the_same_model(model, frame, tmp_path):
    model.save(tmp_path / "news.facetwire")
    loaded = facetwire.load(tmp_path / "news.facetwire")
    assert (loaded.tree, loaded.tag(frame)) == (model.tree, model.tag(frame))
    assert [path.name for path in tmp_path.iterdir()] == ["news.facetwire"]


@pytest.mark.parametrize(
    "content", [b"", b"title,text", b"PK\x03\x04 cut short", b"\x80\x04K\x01."]
)
def test_another_file_is_no_model(tmp_path, content):
    (tmp_path / "other").write_bytes(content)
    with pytest.raises(facetwire.FacetwireError, match="not a model"):
        facetwire.load(tmp_path / "other")


def test_a_new_extractors_person_gets_a_node_and_its_state_is_saved(frame, tmp_path):
    own = Named()
    model = facetwire.discover(frame.head(20), components=[own])
    assert vars(own) == {}
    model.save(tmp_path / "model")
    [paths] = facetwire.load(tmp_path / "model", components=[own]).tag([DRAFT])
    assert ("People", "Ada Quillfeather") in [(path[0], path[-1]) for path in paths]
    with pytest.raises(facetwire.FacetwireError, match="'named'.*components"):
        facetwire.load(tmp_path / "model")


def test_a_label_is_text_in_a_notebook(model):
    tree = model.tree
    tree[0]["label"] = "<b>Bold</b>"
    assert "&lt;b&gt;Bold" in tree._repr_html_()


@pytest.mark.parametrize(
    ("articles", "error"),
    [("One text", TypeError), ([7], TypeError), ([], facetwire.FacetwireError)],
)
def test_what_is_not_articles_is_refused(articles, error):
    with pytest.raises(error):
        facetwire.discover(articles)


def test_a_component_that_needs_an_unknown_one_is_refused():
    class Needy(Named):
        needs = ("parser",)

    with pytest.raises(facetwire.FacetwireError, match="needs 'parser'.*embedding"):
        facetwire.discover([DRAFT], components=[Needy()])
