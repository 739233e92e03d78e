from pathlib import Path

from jsonschema import Draft202012Validator
from openapi_spec_validator import validate

from facetwire.app import create_app

DOCS = Path(__file__).parents[2] / "docs"


def test_the_whole_apps_document_is_valid_and_complete(context):
    app = create_app(context)
    document = app.test_client().get("/api/openapi.json").json
    validate(document)
    routes = {rule.rule.replace("<", "{").replace(">", "}") for rule in app.url_map.iter_rules()}
    public = {r for r in routes if r.startswith("/api/") and not r.startswith("/api/admin")}
    assert public <= document["paths"].keys() <= routes


def test_answers_fit_their_schemas_and_the_manual_lists_them(reader):
    document = reader.ok("/api/openapi.json").json
    article = reader.search(q="dawn")["hits"][0]["article"]
    manual = (DOCS / "api.md").read_text(encoding="utf-8")
    for path, item in document["paths"].items():
        ((media, content),) = item["get"]["responses"]["200"]["content"].items()
        response = reader.ok(
            path.format(article_id=article, heading_id="places:germany"), q="harbour"
        )
        assert (response.mimetype, bool(response.data)) == (media, True)
        if media == "application/json":
            schema = content["schema"] | {"components": document["components"]}
            Draft202012Validator(schema).validate(response.json)
        assert f"`{path}`" in manual
        for parameter in item["get"]["parameters"]:
            assert parameter["in"] == "path" or f"`{parameter['name']}`" in manual
