"""Whatever is typed gets an answer, and whatever an article holds stays text."""

import csv
import io
from urllib.robotparser import RobotFileParser
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.search_ui.sample import MARKUP

ATOM = {"": "http://www.w3.org/2005/Atom"}
PATHS = [
    "/",
    "/themes",
    "/pivot",
    "/feed.atom",
    "/export.csv",
    "/api/search",
    "/api/suggest",
    "/api/pivot",
]
NAMES = (
    "q facet exclude any from to undated sort page size open more in find rows columns corpus "
    "interval show"
)
PIECES = [
    *[
        '"',
        "-",
        "OR",
        "(",
        ")",
        "*",
        "~",
        "\\",
        "/",
        ":",
        "[",
        "]",
        "{",
        ".",
        "?",
        "+",
        "%",
        "_",
        "#",
        "&",
        "0",
        "9999",
        "-1",
        "²",
        "2024-02-30",
        "0001",
        "ß",
        "İ",
        "新闻",
        "🙂",
    ],
    *[" ", "\x00", "\x02", "harbour", "places", "time", "@source", "@author=", "@column:section"],
]
texts = st.lists(st.sampled_from(PIECES), max_size=3).map("".join) | st.text(max_size=20)


@settings(max_examples=250, derandomize=True, database=None, deadline=None)
@given(st.sampled_from(PATHS), st.dictionaries(st.sampled_from(NAMES.split()), texts, max_size=3))
def test_any_address_gets_results_or_a_clear_refusal(reader, path, arguments):
    response = reader.get(path, **arguments)
    assert response.status_code in (200, 400, 404)
    assert response.data
    if path.startswith("/api/") and response.status_code != 200:
        assert response.json["error"]


@pytest.mark.parametrize(
    "arguments",
    [
        {"q": " ".join(f"w{n}" for n in range(150)), "facet": [f"@term={n}" for n in range(50)]},
        {"q": " OR ".join(f"w{n}" for n in range(75))},
        {"q": "新闻" * 500},
        {"q": "🙂" * 1000},
        {"q": "x" * 1000},
        {"q": '"' + "the " * 149 + '"'},
        {"in": "@column:section", "find": "o" * 100},
        {"in": "@author", "find": "新ß[^\\"},
        {"more": ["@author"] * 200, "open": ["nothing"] * 200},
        {"page": 1000},
    ],
)
def test_the_largest_searches_are_answered(reader, arguments):
    for path in ("/", "/themes", "/pivot"):
        assert reader.get(path, **arguments).status_code == 200


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ({"page": 9999}, 400, "first 10,000"),
        ({"page": "two"}, 400, "whole number"),
        ({"page": "9" * 5000}, 400, "whole number"),
        ({"q": "word " * 5000}, 400, "too long"),
        ({"q": "a " * 200}, 400, "150 words"),
        ({"facet": "places:atlantis"}, 400, "no facet"),
        ({"facet": "@column:embargo_note=confidential"}, 400, "no facet"),
        ({"facet": [f"@term={n}" for n in range(51)]}, 400, "up to 50"),
        ({"from": "yesterday"}, 400, "must be a date"),
        ({"corpus": "*"}, 400, "cannot name a corpus"),
        ({"corpus": "never-made"}, 404, "no corpus named"),
    ],
)
def test_refusals_name_the_cause(reader, arguments, status, message):
    page, api = reader.get("/", **arguments), reader.get("/api/search", **arguments)
    assert (page.status_code, page.mimetype) == (status, "text/html")
    assert api.status_code == api.json["status"] == status
    assert message in page.text
    assert message in api.json["error"]


def test_an_outdated_facet_offers_the_rest_of_the_search(reader):
    assert 'href="/?q=ice"' in reader.get("/", q="ice", facet="places:atlantis").text


def test_an_error_page_stays_in_its_corpus_if_there_is_one(reader, sample_corpus):
    field = 'name="corpus"'
    assert field in reader.get("/", corpus=sample_corpus.name, page=9999).text
    assert field not in reader.get("/", corpus="never-made").text


def test_errors_under_the_api_are_json(reader):
    assert reader.get("/api/nothing").json["status"] == 404
    assert reader.get("/api/articles/" + "x" * 600).json["status"] == 404
    refused = reader.http.post("/api/search")
    assert refused.json["status"] == 405
    assert "GET" in refused.headers["Allow"]


def test_markup_stays_text_on_every_page(reader):
    (hit,) = reader.search(q="zebra")["hits"]
    assert hit["url"] is None
    assert "&lt;script&gt;alert(1)&lt;/script&gt; <mark>zebra</mark>" in hit["snippet"]
    for page in (
        reader.page(q="zebra"),
        reader.page(q=MARKUP, facet=["topics:markup", f"@source=+{MARKUP}"]),
        reader.page(find=MARKUP, **{"in": "topics"}),
        reader.page("/pivot", q="zebra", rows="topics", columns="@author"),
        reader.page(f"/article/{hit['article']}"),
    ):
        assert MARKUP in page.main.text
        assert not page.main.select("img, script, [onerror], [href^=javascript]")


def test_the_feed(reader):
    feed = ElementTree.fromstring(reader.ok("/feed.atom", q="zebra OR mañana").data)
    hostile, undated = feed.findall("entry", ATOM)
    assert hostile.findtext("title", namespaces=ATOM) == f"=1+1 {MARKUP} zebra"
    assert hostile.findtext("published", namespaces=ATOM) == "2024-02-05T00:00:00+00:00"
    (link,) = hostile.findall("link", ATOM)
    assert reader.get(link.get("href")).status_code == 200
    assert undated.find("published", ATOM) is None
    assert undated.findtext("updated", namespaces=ATOM)


def test_the_spreadsheet_has_every_result_and_no_formula(reader):
    text = reader.ok("/export.csv", page=2).data.decode("utf-8-sig")
    rows = {row["id"]: row for row in csv.DictReader(io.StringIO(text, newline=""))}
    assert len(rows) == reader.search()["total"]
    assert not [cell for row in rows.values() for cell in row.values() if cell[:1] in set("=+-@")]
    assert rows["hostile"]["title"] == f"'=1+1 {MARKUP} zebra"
    assert rows["accent"]["title"] == "Mañana in the café"
    assert rows["berlin"]["facets"] == "Places > Europe > Germany > Berlin"
    assert rows["berlin"]["Section"] == "World"


def test_columns_that_are_not_named_are_never_served(reader):
    article = reader.search(q="dawn")["hits"][0]["article"]
    for path in (*PATHS, "/export.jsonl", f"/article/{article}", f"/api/articles/{article}"):
        assert "confidential" not in reader.ok(path).text


@pytest.mark.parametrize("path", ["/", "/nothing", "/api/search", "/static/site.js"])
def test_every_response_has_a_strict_policy(reader, path):
    with reader.get(path) as response:
        policy = response.headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy


def test_crawlers_are_kept_out_of_facet_combinations(reader):
    rules = reader.ok("/robots.txt").text.splitlines()
    assert "Disallow: /*?" in rules
    robots = RobotFileParser()
    robots.parse(rules)
    assert robots.can_fetch("*", "/article/x")
    assert not robots.can_fetch("*", "/pivot")
    page = reader.page(facet="places:europe")
    assert page.find("meta", attrs={"name": "robots"})["content"] == "noindex, nofollow"
    assert all("nofollow" in link["rel"] for link in page.select("a[href*='facet=']"))
