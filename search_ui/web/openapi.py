"""The OpenAPI document, generated from the types of the routes' arguments and answers.

Other packages add routes to `app.config["API_OPERATIONS"]`, as dicts of `Operation`'s fields.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

from flask import Flask
from pydantic import TypeAdapter
from werkzeug.routing import Rule

from search_ui.searching import schemas
from search_ui.web import parameters

_JSON = "application/json"
_FAILURES = "400 for a bad request, 404 for an unknown corpus or article, 503 with no engine."


class Operation(NamedTuple):
    summary: str
    query: Any = None  # a type whose fields are the URL's arguments
    answer: Any = str
    media: str = _JSON
    body: Any = None  # of a POST, whose URL then gives only the corpus
    ids: Mapping[str, str] = {}  # operationId by method, where it is not the view's name


OPERATIONS = {
    "api.search": Operation(
        "A page of results, with every facet node that has any.", parameters.Paged, schemas.Results
    ),
    "api.themes": Operation(
        "What sets the results apart, as a small hierarchy.", parameters.Selection, schemas.Themes
    ),
    "api.pivot": Operation(
        "The results counted by one axis against another.", parameters.Axes, schemas.Pivot
    ),
    "api.heading": Operation(
        "What the corpus says of one node, in brief.", parameters.InCorpus, schemas.Briefing
    ),
    "api.suggest": Operation(
        "Facet nodes and key terms that complete q.", parameters.Words, schemas.Suggestions
    ),
    "api.article": Operation(
        "One article, why it is filed where it is, and its neighbours.",
        parameters.InCorpus,
        schemas.ArticleInContext,
    ),
    "api.corpora": Operation("The published corpora.", answer=schemas.Corpora),
    "api.openapi": Operation("This document.", answer=dict[str, Any]),
    "api.health": Operation("200 when the engine answers, and 503 when not.", None, schemas.Health),
    "site.pivot_file": Operation(
        "The pivot's table with its totals, for a spreadsheet.",
        parameters.Table,
        media="text/csv",
        ids={"GET": "pivotCsv"},
    ),
    "downloads.json_lines": Operation(
        "Every result, newest first, one article a line.",
        parameters.Selection,
        schemas.Article,
        "application/x-ndjson",
        ids={"GET": "exportJsonLines"},
    ),
    "downloads.spreadsheet": Operation(
        "Every result, newest first, for a spreadsheet.",
        parameters.Selection,
        media="text/csv",
        ids={"GET": "exportCsv"},
    ),
    "downloads.feed": Operation(
        "The 50 newest results.", parameters.Selection, media="application/atom+xml"
    ),
}


def document(app: Flask) -> dict[str, Any]:
    added = {
        name: Operation(**given) for name, given in app.config.get("API_OPERATIONS", {}).items()
    }
    writer, paths = _Writer(), dict[str, Any]()
    for endpoint, operation in (OPERATIONS | added).items():
        for rule in app.url_map.iter_rules(endpoint):
            paths[rule.rule.replace("<", "{").replace(">", "}")] = {
                method.lower(): writer.operation(rule, method, operation)
                for method in sorted({"GET", "POST"} & (rule.methods or set()))
            }
    description = "Faceted search of news. Every count is of articles, and is exact."
    return {
        "openapi": "3.1.0",
        "info": {"title": "Facetwire", "version": "1", "description": description},
        "paths": paths,
        "components": {"schemas": writer.components},
    }


class _Writer:
    def __init__(self) -> None:
        self.components: dict[str, Any] = {}

    def operation(self, rule: Rule, method: str, operation: Operation) -> dict[str, Any]:
        posted = method == "POST"
        failure: dict[str, Any] = {"description": "An error, as a page."}
        if operation.media == _JSON:
            failure = {"description": _FAILURES, "content": self._content(schemas.Error)}
        answer = self._content(operation.answer, operation.media, "serialization")
        in_path = [
            {"name": name, "in": "path", "required": True, "schema": {"type": "string"}}
            for name in sorted(rule.arguments)
        ]
        written = {
            "operationId": operation.ids.get(method, rule.endpoint.rpartition(".")[2]),
            "summary": operation.summary,
            "parameters": in_path + self._query(parameters.InCorpus if posted else operation.query),
            "responses": {
                "200": {"description": operation.summary, "content": answer},
                "default": failure,
            },
        }
        if posted:
            written["requestBody"] = {"required": True, "content": self._content(operation.body)}
        return written

    def _query(self, kind: Any) -> list[dict[str, Any]]:
        schema = self._schema(kind) if kind else {"properties": {}}
        return [
            {
                "name": name,
                "in": "query",
                "required": name in schema.get("required", ()),
                "description": field.pop("description", ""),
                "schema": field,
            }
            for name, field in schema["properties"].items()
        ]

    def _content(self, kind: Any, media: str = _JSON, mode: Any = "validation") -> dict[str, Any]:
        return {media: {"schema": self._schema(kind, mode)}}

    def _schema(self, kind: Any, mode: Any = "validation") -> dict[str, Any]:
        template = "#/components/schemas/{model}"
        schema = TypeAdapter(kind).json_schema(ref_template=template, mode=mode)
        self.components |= schema.pop("$defs", {})
        return schema
