"""POST /api/tag: the facets of a draft, for a content management system."""

from collections.abc import Callable
from typing import Any

from flask import Blueprint, Flask, Response, abort, current_app, jsonify, request
from typing_extensions import TypedDict

from es_mappings.errors import CorpusNotFoundError, FacetwireError
from es_mappings.indices import Corpus
from search_ui.searching.schemas import Reason
from search_ui.web.context import site

Tag = Callable[[Corpus, str, str], dict[str, Any]]  # from a title and a text

MOST_BYTES = 1 << 20

blueprint = Blueprint("tagging", __name__)


class Draft(TypedDict, total=False):
    title: str
    text: str


class ScoredReason(Reason):
    path: list[str]
    score: float


class Tags(TypedDict):
    facets: list[list[str]]
    reasons: list[ScoredReason]


def register(app: Flask, tagger: Tag) -> None:
    app.extensions[__name__] = tagger
    app.register_blueprint(blueprint)
    app.config.setdefault("API_OPERATIONS", {})["tagging.tag"] = {
        "summary": "The facets of a draft. Needs the admin token, and stores nothing.",
        "body": Draft,
        "answer": Tags,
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
