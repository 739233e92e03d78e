"""POST /api/tag: the facets of a draft, for a content management system."""

from collections.abc import Callable
from typing import Any

from flask import Blueprint, Flask, Response, abort, current_app, jsonify, request

from es_mappings.errors import CorpusNotFoundError, FacetwireError
from es_mappings.indices import Corpus
from search_ui.web.context import site

Tag = Callable[[Corpus, str, str], dict[str, Any]]  # from a title and a text

MOST_BYTES = 1 << 20
_TEXT = {"type": "string"}
_TEXTS = {"type": "array", "items": _TEXT}
_REASON = {
    "id": _TEXT,
    "path": _TEXTS,
    "score": {"type": "number"},
    "words": _TEXTS,
    "resources": _TEXTS,
}

blueprint = Blueprint("tagging", __name__)


def register(app: Flask, tagger: Tag) -> None:
    def body(**properties: Any) -> dict[str, Any]:
        schema = {"type": "object", "properties": properties}
        return {"content": {"application/json": {"schema": schema}}}

    app.extensions[__name__] = tagger
    app.register_blueprint(blueprint)
    reasons = {"type": "array", "items": {"type": "object", "properties": _REASON}}
    answer = body(facets={"type": "array", "items": _TEXTS}, reasons=reasons)
    app.config.setdefault("OPENAPI_PATHS", {})["/api/tag"] = {
        "post": {
            "summary": "The facets of a draft. Needs the admin token, and stores nothing.",
            "parameters": [{"name": "corpus", "in": "query", "schema": _TEXT}],
            "requestBody": body(title=_TEXT, text=_TEXT),
            "responses": {"200": {"description": "The draft's facets"} | answer},
        }
    }


@blueprint.post("/api/tag")
def tag() -> Response:
    request.max_content_length = MOST_BYTES
    try:
        draft = request.get_json(force=True, silent=True)
    except RecursionError:
        draft = None
    parts = [draft.get(name) for name in ("title", "text")] if isinstance(draft, dict) else []
    if not any(parts) or not all(part is None or isinstance(part, str) for part in parts):
        abort(400, 'Send JSON with a title or a text, as in {"title": "…", "text": "…"}.')
    title, text = (part or "" for part in parts)
    try:
        corpus = Corpus(request.args.get("corpus") or site().default_corpus)
        return jsonify(current_app.extensions[__name__](corpus, title, text))
    except FacetwireError as error:
        abort(404 if isinstance(error, CorpusNotFoundError) else 400, str(error))
