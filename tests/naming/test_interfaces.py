"""The commands and the JSON routes."""

import json

import jsonschema
import pytest
from openapi_spec_validator import validate

from es_mappings import published
from facetwire.app import create_app

FIELDS = {
    "name",
    "appeal",
    "readability",
    "pronounceability",
    "memorability",
    "uniqueness",
    "parts",
}
TEA = "A podcast about tea"


@pytest.fixture
def site(app):
    return app.test_client()


def without_links(answer):
    for name in answer["names"]:
        del name["articles_url"]
    return answer


@pytest.mark.parametrize(
    "command, route",
    [
        (["name", TEA, "--count", 5], f"/api/names?description={TEA}&count=5"),
        (["name", TEA, "--method", "paper"], f"/api/names?description={TEA}&method=paper"),
        (
            ["name", TEA, "--prefer", "Zorvex", "Cup"],
            f"/api/names?description={TEA}&prefer=Zorvex>Cup",
        ),
        (["blend", "smoke", "fog"], "/api/blends?first=smoke&second=fog"),
        (["score", "facebook", "Newbeam"], "/api/scores?name=facebook&name=Newbeam"),
    ],
)
def test_commands_and_routes_give_the_same_json(run, site, stories, command, route):
    printed = json.loads(run(*command, "--json", "--corpus", stories.name).stdout)
    assert printed == without_links(site.get(f"{route}&corpus={stories.name}").json)
    assert printed["news_checked"]
    assert printed["names"][0].keys() >= FIELDS


def test_the_table_and_the_notice_go_to_different_streams(run, corpus):
    result = run("name", "a", "podcast", "about", "tea", "--count", 4, "--corpus", corpus.name)
    assert len(result.stdout.splitlines()) == 5
    assert "News usage wasn't checked" in result.stderr


def test_naming_starts_no_engine(run, tmp_path):
    result = run("score", "Tea", env={"FACETWIRE_ES_URL": None, "FACETWIRE_HOME": str(tmp_path)})
    assert "no search engine is running" in result.stderr
    assert not list(tmp_path.iterdir())


def test_a_bad_description_is_one_message(run):
    assert run("name", "", ok=False).stderr.startswith("Error: The description is empty.")


def test_ngram_commands(run, tmp_path):
    file, env = tmp_path / "books.txt", {"FACETWIRE_HOME": str(tmp_path)}
    file.write_text("Quillomat\t2019,900,9\n")

    def uniqueness():
        printed = run("score", "Quillomat", "--json", env=env).stdout
        return json.loads(printed)["names"][0]["uniqueness"]

    run("ngrams", "import", file, env=env)
    assert run("ngrams", "status", env=env).stdout.startswith("1 n-grams")
    assert uniqueness() < 1
    run("ngrams", "clear", "--yes", env=env)
    assert uniqueness() == 1


def test_a_used_name_links_to_its_articles(site, stories):
    [name] = site.get(f"/api/scores?name=SeaChange&corpus={stories.name}").json["names"]
    found = site.get(name["articles_url"].replace("/?", "/api/search?")).json
    assert found["total"] == name["articles"] == 1


def test_a_sites_only_corpus_is_the_one_checked(context, stories, monkeypatch):
    monkeypatch.setattr(published, "corpora", lambda client: [stories])
    site = create_app(context).test_client()
    assert "Used in 1 article" in site.get("/names?tool=score&names=Newbeam").text
    assert site.get(f"/api/names?description={TEA}").json["news_checked"]


def test_taste_travels_in_the_body(site):
    liked = site.get(f"/api/names?description={TEA}&style=pun&count=3").json["names"]
    answer = site.post("/api/names", json={"description": TEA, "like": liked}).json
    assert answer["weights"]["pun"] > 0


@pytest.mark.parametrize(
    "query, message",
    [
        ("names?", "empty"),
        ("names?description=of+the", "stop words"),
        ("names?description=чай", "Latin"),
        (f"names?description={'tea+' * 3000}", "longer than"),
        ("names?description=tea&count=0", "from 1 to 1,000"),
        ("names?description=tea&count=1001", "from 1 to 1,000"),
        ("names?description=tea&count=many", "whole number"),
        ("names?description=tea&style=epic", "no style"),
        ("names?description=tea&method=magic", "no method"),
        ("names?description=tea&min_length=9&max_length=4", "Lengths"),
        ("names?description=tea&include=cup&avoid=Cup", "both"),
        ("names?description=tea&prefer=Cup", "two names"),
        ("names?description=tea&corpus=No.Such", "cannot name a corpus"),
        ("blends?first=tea", "two words"),
        ("scores?", "names to score"),
    ],
    ids=lambda value: value[:40],
)
def test_bad_requests_get_a_400_that_says_why(site, query, message):
    response = site.get(f"/api/{query}")
    assert response.status_code == 400
    assert message in response.json["error"]


@pytest.mark.parametrize(
    "body",
    [
        "{",
        "[]",
        '{"description": 7}',
        '{"description": "tea", "like": [7]}',
        '{"description": "tea", "count": 1.5}',
    ],
)
def test_bad_bodies_get_a_400(site, body):
    assert site.post("/api/names", data=body).status_code == 400


def test_the_api_description_is_true(site):
    document = site.get("/api/openapi.json").json
    validate(document)
    operations = document["paths"]["/api/names"]
    assert [operations[method]["operationId"] for method in operations] == ["names", "namesByTaste"]
    schema = operations["get"]["responses"]["200"]["content"]["application/json"]["schema"]
    answer = site.get(f"/api/names?description={TEA}").json
    jsonschema.validate(answer, schema | {"components": document["components"]})
    assert answer.keys() == schema["properties"].keys()
