import json

import pytest

from indexer.reading.items import revision, split_byline
from indexer.reading.text import body_text, line_text


@pytest.mark.parametrize(
    ("row", "key"),
    [
        ({"url": "https://example.org/a?p=1&utm_source=x", "id": 3}, "https://example.org/a?p=1"),
        ({"id": "urn:example:3"}, "urn:example:3"),
        ({"id": 3}, "a.jsonl#3"),
        ({"url": "https://example.org/?utm_source=x", "id": 3}, "a.jsonl#3"),
        ({"url": "javascript:alert(1)", "id": 3}, "a.jsonl#3"),
        ({}, "sha256:"),
    ],
)
def test_keys(entries, row, key):
    [entry] = entries("a.jsonl", json.dumps({"title": "A", **row}))
    assert entry.article.key.startswith(key)
    assert entry.article.url is None or entry.article.url.startswith("https://")


def test_a_password_in_an_articles_url_is_not_kept(articles):
    [article] = articles("a.csv", "title,url\nA,https://desk:s@me@example.org/@desk/a\n")
    assert article.url == article.key == "https://example.org/@desk/a"


def test_a_key_from_content_is_the_same_in_every_file_and_release(articles):
    [one], [other] = (
        articles("a.csv", "title,text\nA,B\n"),
        articles("b.json", '{"hed":"A","body":"B"}'),
    )
    assert one.key == other.key == "sha256:76fe3925c7167317f2df68454339f5ec"


def test_every_author_is_kept(articles):
    names = [f"Author Number{number}" for number in range(300)]
    for authors in (names, "; ".join(names)):
        [article] = articles("a.jsonl", json.dumps({"title": "A", "authors": authors}))
        assert article.authors == names


def test_revisions_sort_by_version_and_then_by_moment():
    order = [
        revision("2019-03-04T12:00:00+05:00"),
        revision("2019-03-04T08:00:00Z"),
        revision("2019-03-04T08:00:00Z", "9"),
        revision("2019-03-04T08:00:00Z", "10"),
    ]
    assert sorted(set(order)) == order


@pytest.mark.parametrize(
    ("byline", "names"),
    [
        ("By Ana Muñoz, Li Wei and Sam Poe", ["Ana Muñoz", "Li Wei", "Sam Poe"]),
        ("Muñoz, Ana", ["Muñoz, Ana"]),
        ("Muñoz, Ana; Wei, Li", ["Muñoz, Ana", "Wei, Li"]),
        ("Sam Poe, Jr.", ["Sam Poe, Jr."]),
    ],
)
def test_bylines(byline, names):
    assert [name.strip() for name in split_byline(byline)] == names


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (
            "<p>One <em>two</em>.</p><script>x()</script><p>Three<br>four</p>",
            "One two.\n\nThree\nfour",
        ),
        ("Phillips <P> and Burlington <BR> rose, as 1 < 2.", None),
        ("AT&T; see ?a=1&copy=2 and &notes;", None),
        ("Caf&#233; &amp; bar", "Café & bar"),
        ("<font>" * 3000 + "Deep</font> and after", "Deep and after"),
    ],
    ids=["markup", "tickers", "ampersands", "entities", "unclosed"],
)
def test_markup_is_removed_only_where_it_is_markup(body, text):
    assert body_text(body) == (text or body)


def test_a_headline_loses_its_formatting_but_not_its_words():
    assert line_text("The <i>Tern</i> and the <blink> tag") == "The Tern and the <blink> tag"
