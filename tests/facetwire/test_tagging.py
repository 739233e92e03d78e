"""`facetwire tag` and POST /api/tag."""

import json
from dataclasses import replace

import pytest

from facetwire.app import create_app
from facetwire.context import Context
from tests import sample_news

DRAFT = {"title": "Berlin votes", "text": "<p>Voters in Berlin went to the polls.</p>"}
TOKEN = {"Authorization": "Bearer a-long-enough-token"}


@pytest.fixture(scope="module")
def post(settings, news):
    own = replace(settings, admin_token="a-long-enough-token", corpus=news.name)
    browser = create_app(Context(own)).test_client()
    return lambda headers=TOKEN, **options: browser.post("/api/tag", headers=headers, **options)


def lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_tag_gives_what_export_does_with_scores_and_reasons(run, news, news_file):
    exported = {row["key"]: row for row in lines(run("export", "--corpus", news.name))}
    tagged = lines(run("tag", news_file, "--json", "--corpus", news.name))
    assert len(tagged) == len(exported)
    for row in tagged:
        reasons = row.pop("reasons")
        assert row == {name: exported[row["key"]][name] for name in row}
        assert sorted(reason["path"] for reason in reasons) == row["facets"] != []
        assert all(
            0.5 <= one["score"] <= 1 and one["words"] and one["resources"] for one in reasons
        )


def test_a_draft_is_tagged_over_http_and_not_stored(post, run, news):
    found = post(json=DRAFT).json
    [reason] = [one for one in found["reasons"] if one["path"][0] == "Places"]
    assert (reason["path"][-1], reason["words"]) == ("Berlin", ["Berlin"])
    assert reason["path"] in found["facets"]
    assert "Berlin votes" not in run("export", "--corpus", news.name).stdout


def test_tags_follow_the_admins_edits_at_once(post, run, corpus, tmp_path):
    file = sample_news.write(tmp_path / "news.jsonl", sample_news.articles(20))
    run("index", file, "--corpus", corpus.name)

    def places():
        found = post(json=DRAFT, query_string={"corpus": corpus.name}).json
        return [path[-1] for path in found["facets"] if path[0] == "Places"]

    assert places() == ["Berlin"]
    run("edit", "rename", "Germany", "Deutschland", "--corpus", corpus.name)
    run("edit", "hide", "Berlin", "--corpus", corpus.name)
    assert places() == ["Deutschland"]


@pytest.mark.parametrize(
    ("request_", "status"),
    [
        ({"json": DRAFT, "headers": {}}, 401),
        ({"json": DRAFT, "query_string": {"corpus": "absent"}}, 404),
        ({"json": {"title": 7}}, 400),
        ({"json": {"text": " "}}, 400),
        ({"json": [DRAFT]}, 400),
        ({"data": "not JSON"}, 400),
        ({"json": {"text": "long " * 300_000}}, 413),
    ],
)
def test_a_bad_request_is_told_why(post, request_, status):
    answer = post(**request_)
    assert answer.status_code == status
    assert answer.json["error"]
