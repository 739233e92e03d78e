import json
import math
from dataclasses import asdict

import orjson
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from es_mappings.records import Article
from indexer.reading import ReadError
from indexer.reading.entries import Accepted

RECORDS = [{"id": 1, "title": "One", "text": "First."}, {"id": 2, "title": "Two", "text": "Next."}]


def lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


@pytest.mark.parametrize("name", ["news.json", "news.jsonl", "news"])
@pytest.mark.parametrize(
    "content",
    [
        lines(*RECORDS),
        json.dumps(RECORDS),
        json.dumps(RECORDS, indent=2),
        json.dumps({"title": "Archive", "articles": RECORDS}, indent=1),
        json.dumps({"status": "OK", "response": {"docs": RECORDS}}),
        "".join(json.dumps(record, indent=1) for record in RECORDS),
    ],
)
def test_every_arrangement_gives_the_same_articles(articles, name, content):
    found = articles(name, content, origin="n")
    assert found == [
        Article("n#1", "n", "1", "One", "First."),
        Article("n#2", "n", "2", "Two", "Next."),
    ]


def test_a_list_longer_than_the_window_is_read_whole(articles):
    records = [{"title": f"Story {n}", "text": 'é\\"' * 3000, "score": 1.5} for n in range(150)]
    found = articles("news.json", json.dumps(records))
    assert [(each.title, each.text) for each in found] == [(r["title"], r["text"]) for r in records]
    with pytest.raises(ReadError, match="not valid JSON at line 1"):
        articles("news.json", json.dumps(records)[:-1])


def test_the_objects_of_web_apis(articles):
    record = {
        "headline": {"main": "One"},
        "source": {"id": None, "name": "The Harbour Post"},
        "authors": [{"name": "Ana Muñoz"}, "Li Wei"],
        "fields": {"body": "<p>First.</p>"},
    }
    [article] = articles("a.jsonl", lines(record), columns={"text": "fields.body"})
    assert (article.title, article.text, article.source) == ("One", "First.", "The Harbour Post")
    assert article.authors == ["Ana Muñoz", "Li Wei"]


def test_a_value_of_unknown_shape_is_kept(articles):
    [article] = articles("a.jsonl", lines({"title": "One", "content": {"blocks": ["First."]}}))
    assert (article.text, article.fields) == ("", {"content": {"blocks": ["First."]}})


def test_a_bad_line_is_named_and_the_rest_are_read(entries):
    deep = '{"title": "Deep", "a": ' + "[" * 40 + "]" * 40 + "}"
    found = entries(
        "a.jsonl",
        "\n".join(['{"title": "A"}', '{"title": ', "7", deep, "[" * 99999, "", '{"text": "B"}']),
    )
    assert [getattr(entry, "cause", "")[:16] for entry in found] == [
        "", "it is not JSON (", "it is not a JSON", "it is nested mor", "it is nested mor", "",
    ]  # fmt: skip
    assert found[-1].where.endswith("a.jsonl, line 7")


def test_objects_with_no_known_key_name_the_option(entries):
    with pytest.raises(ReadError, match=r"found: kopf\).*--map"):
        entries("a.jsonl", lines({"kopf": "A"}, {"kopf": "B"}))


def test_values_that_would_trouble_the_engine(entries):
    record = {"title": "A\0B\ud800", "text": math.nan, "n": math.nan, "big": 0, "id": 2**70}
    line = json.dumps(record).replace(": 0,", f": {'9' * 5000},")
    article = entries("a.jsonl", line)[0].article
    assert (article.title, article.text, article.id) == ("AB\ufffd", "", str(2**70))
    assert article.fields == {"n": None, "big": "9" * 5000}


def test_an_export_reads_back_untouched(entries):
    article = Article(
        "old.csv#7", "old.csv", "7", "Tags: <b>&amp;</b>", "Write &lt; and </p>.",
        "2019-03-04T22:30:00-05:00", None, "Post", ["Smith, Jones and Co"],
        {"status": "draft", "n": [1]},
    )  # fmt: skip
    [entry] = entries(
        "export.jsonl", lines({**asdict(article), "facets": [["A"]], "revision": "2"})
    )
    assert (entry.article, entry.revision) == (article, "2")


KEYS = st.sampled_from(
    ["title", "text", "date", "url", "id", "authors", "source", "status", "embargo", "uri",
     "bodies", "headlines", "versioncreated", "version", "items", "name", "value", "key",
     "origin", "facets"]
)  # fmt: skip
TEXTS = st.text(st.characters(), max_size=8) | st.sampled_from(
    ["http://[", "https://jsonfeed.org/version/1", "<p>", "2019-13-01", "['", "1e999", "\ud800"]
)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | TEXTS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=5,
)


@settings(
    derandomize=True, max_examples=150, deadline=None, suppress_health_check=list(HealthCheck)
)
@given(st.dictionaries(KEYS, VALUES, max_size=8))
def test_any_object_is_accounted_for_and_storable(entries, record):
    found = entries("a.jsonl", lines({"title": "First"}, record))
    assert found[0].article.title == "First"
    for entry in found:
        stored = orjson.dumps(entry.article if isinstance(entry, Accepted) else entry.cause)
        assert b"\\u0000" not in stored
