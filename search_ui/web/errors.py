"""Every failure as a status and a sentence: JSON under /api/, and a page elsewhere."""

from elasticsearch import ApiError, TransportError
from flask import Blueprint, Response, current_app, jsonify, render_template, request
from werkzeug.exceptions import HTTPException

from es_mappings.errors import (
    CorpusNameError,
    CorpusNotFoundError,
    FacetwireError,
    FormatVersionError,
)
from search_ui.searching.article import ArticleNotFoundError
from search_ui.searching.briefing import HeadingNotFoundError
from search_ui.searching.headings import UnknownFacetError
from search_ui.searching.state import MAX_QUERY_LENGTH, Search, query_string
from search_ui.web.context import site
from search_ui.web.links import Links

blueprint = Blueprint("errors", __name__)

RETRY_SECONDS = 10
_TITLES = {
    400: "That request cannot be answered",
    404: "Nothing is here",
    500: "Something went wrong",
    503: "Search is unavailable",
}


@blueprint.app_errorhandler(HTTPException)
def http_error(error: HTTPException) -> Response:
    response = _respond(error.code or 500, error.description or error.name, error.name)
    response.headers.extend(pair for pair in error.get_headers() if pair[0] != "Content-Type")
    return response


@blueprint.app_errorhandler(FacetwireError)
def refused(error: FacetwireError) -> Response:
    if isinstance(error, FormatVersionError):
        return _respond(503, str(error))
    missing = isinstance(error, CorpusNotFoundError | ArticleNotFoundError | HeadingNotFoundError)
    no_corpus = isinstance(error, CorpusNotFoundError | CorpusNameError)
    corpora = site().corpora(fresh=True) if no_corpus else None
    return _respond(404 if missing else 400, str(error), corpora=corpora)


@blueprint.app_errorhandler(UnknownFacetError)
def unknown_facet(error: UnknownFacetError) -> Response:
    rest = [pair for pair in request.args.items(multi=True) if pair[1] != error.heading]
    retry = f"{request.script_root}{request.path}?{query_string(rest)}"
    return _respond(400, str(error), retry=retry)


@blueprint.app_errorhandler(ApiError)
@blueprint.app_errorhandler(TransportError)
def engine_failed(error: Exception) -> Response:
    # The engine's own words can name hosts and indices, so only the log gets them.
    current_app.logger.error("The engine failed on %r: %s", request.path, error)
    response = _respond(503, "The search engine is not answering. Try again in a moment.")
    response.headers["Retry-After"] = str(RETRY_SECONDS)
    return response


def _respond(
    status: int, message: str, title: str = "", retry: str = "", corpora: list[str] | None = None
) -> Response:
    """`corpora` are offered in place of one that does not exist."""
    if request.path.startswith("/api/") or request.path == "/healthz":
        response = jsonify(error=message, status=status)
    else:
        corpus = request.args.get("corpus", "")[:64] if corpora is None else ""
        typed = request.args.get("q", "")[:MAX_QUERY_LENGTH]
        page = render_template(
            "site/error.html",
            title=_TITLES.get(status, title),
            status=status,
            message=message,
            retry=retry,
            offered=corpora,
            search=Search(q=typed, corpus=corpus),
            links=Links(request.script_root, corpus),
        )
        response = Response(page)
    response.status_code = status
    return response
