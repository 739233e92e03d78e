"""The layouts of publishing systems and web APIs."""

import json

import pytest

from indexer.reading.entries import Accepted

A, B = {"title": "A", "text": "One."}, {"title": "B", "text": "Two."}


@pytest.mark.parametrize(
    "answer",
    [
        {"hits": {"hits": [{"_id": 1, "_source": A}, {"_id": 2, "_source": B}]}},
        {"data": [{"id": n, "attributes": each} for n, each in enumerate([A, B])]},
        {"data": {"feed": {"edges": [{"node": A}, {"node": B}]}}},
        {"tags": [{"id": 1, "description": "A tag"}], "world": [A], "sport": [B]},
        [{"id": 1, "content": {"title": "A", "body": "One."}}, {"article": B}],
        {"17": A, "18": B},
        {"title": {"0": "A", "1": "B"}, "text": {"0": "One.", "1": "Two."}},
        {"title": ["A", "B"], "text": ["One.", "Two."]},
        [{"webTitle": each["title"], "fields": {"bodyText": each["text"]}} for each in (A, B)],
        [{"title": "A", "summary": "One.", "image": {"text": "A caption"}}, B],
    ],
)
def test_the_list_and_the_fields_are_found_at_any_depth(articles, answer):
    found = articles("a.json", json.dumps(answer))
    assert [{"title": each.title, "text": each.text} for each in found] == [A, B]


def test_a_dump_of_tables_gives_its_public_posts_with_their_authors(entries):
    states = [("published", "public"), ("draft", "public"), ("sent", "public")]
    states += [("published", kind) for kind in ("members", "paid", "tiers")]
    tables = {
        "offers": [{"id": 1, "title": "Half price", "description": "For a year"}],
        "posts": [
            {"id": n, "title": f"Post {n}", "html": "<p>Hi</p>", "status": s, "visibility": v}
            for n, (s, v) in enumerate(states)
        ],
        "users": [{"id": 5, "name": "Ann Reed", "email": "ann@valley.example"}],
        "posts_authors": [{"post_id": 0, "author_id": 5}],
    }
    first, *others = entries("a.json", json.dumps({"db": [{"meta": {}, "data": tables}]}))
    assert (first.article.title, first.article.authors) == ("Post 0", ["Ann Reed"])
    assert len(others) == 5 and not any(isinstance(each, Accepted) for each in others)


def test_a_draft_is_known_inside_an_object(entries):
    [entry] = entries("a.json", json.dumps([{**A, "meta": {"status": "draft"}}]))
    assert not isinstance(entry, Accepted)


def test_an_aggregators_additions_are_dropped(articles):
    row = {"source": {"id": None, "name": "Post"}, "author": "Ann Reed, Post", "title": "A - Post"}
    row |= {"url": "https://a.example/1", "description": "Open.", "content": "It… [+2140 chars]"}
    [article] = articles("a.json", json.dumps({"articles": [row]}))
    assert (article.title, article.text, article.authors) == ("A", "Open.\n\nIt…", ["Ann Reed"])


@pytest.mark.parametrize("declared", ["koi8-r", "windows-1251", "utf-8"])
def test_a_declared_encoding_is_used(articles, declared):
    feed = f'<?xml version="1.0" encoding="{declared}"?><rss version="2.0"><channel><item>'
    feed += "<title>Мост</title></item></channel></rss>"
    assert articles("a.xml", feed.encode(declared))[0].title == "Мост"
