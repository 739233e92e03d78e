"""The routes. The page works without a script; the script adds the shortlist and taste."""

from typing import Any

import orjson
from flask import Blueprint, Response, current_app, jsonify, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import ServiceUnavailable

from lexicon import DownloadError
from naming.errors import NamingError
from naming.records import Answer
from naming.request import KINDS, STYLES, Request, check_count
from naming.text import HEADLINES
from naming.web.arguments import MOST_NAMES, ForBlends, ForNames, ForScores
from naming.web.service import service

blueprint = Blueprint(
    "naming",
    __name__,
    template_folder="templates",
    static_folder="static",
    static_url_path="/names/static",
)

_LARGEST_BODY = 500_000
_LONGEST_IN_URL = 2000  # characters, once encoded; gunicorn allows 4,094 in all
_SERIES_TERMS = 3


@blueprint.route("/api/names", methods=["GET", "POST"])
def names() -> Response:
    return jsonify(_names(ForNames.parse(request.args, _body())))


@blueprint.get("/api/blends")
def blends() -> Response:
    return jsonify(_blends(ForBlends.parse(request.args)))


@blueprint.route("/api/scores", methods=["GET", "POST"])
def scores() -> Response:
    return jsonify(_scores(ForScores.parse(request.args, _body())))


@blueprint.route("/names", methods=["GET", "POST"])
def page() -> ResponseReturnValue:
    """The form is posted, for a long description fits no URL. The script posts it as JSON, with
    the editor's taste, and is answered with the results alone."""
    request.max_content_length = _LARGEST_BODY
    form = request.values.copy()
    tool = form.get("tool") if form.get("tool") in ("blend", "score") else "name"
    answer, problem, asked = None, None, ForNames()
    try:
        if "series" in form:
            form["description"] = _series_description()
        if tool == "name" and ("description" in form or request.is_json):
            asked = ForNames.parse(form, _body() if request.is_json else None)
            answer = _names(asked)
        elif tool == "blend" and "first" in form:
            answer = _blends(ForBlends.parse(form))
        elif tool == "score" and "names" in form:
            typed = [name.strip() for name in form["names"].replace("\n", ",").split(",")]
            answer = _scores(ForScores.parse(form, {"name": typed}))
    except NamingError as error:
        problem = str(error)
    html = render_template(
        "naming/results.html" if request.is_json else "naming/page.html",
        tool=tool,
        form=form,
        asked=asked,
        longest_in_url=_LONGEST_IN_URL,
        answer=answer,
        problem=problem,
        kinds=KINDS,
        styles=STYLES,
        defaults=Request,
        most_names=MOST_NAMES,
    )
    return html, 400 if problem else 200


@blueprint.errorhandler(DownloadError)
def data_missing(error: DownloadError) -> ResponseReturnValue:
    # The cause can name mirrors and paths, so only the log gets it.
    current_app.logger.error("%s", error)
    message = "Naming's word lists could not be downloaded. An admin can run `facetwire download`."
    return current_app.handle_http_exception(ServiceUnavailable(message))


def _body() -> object:
    request.max_content_length = _LARGEST_BODY
    try:
        return orjson.loads(request.get_data()) if request.method == "POST" else None
    except orjson.JSONDecodeError as error:
        raise NamingError(f"The body is not JSON: {error}.") from None


def _names(asked: ForNames) -> dict[str, Any]:
    wanted, news = asked.request(), service().news(asked.corpus)
    return _with_links(service().namer.names(wanted, news), asked.corpus)


def _blends(asked: ForBlends) -> dict[str, Any]:
    if not asked.first or not asked.second:
        raise NamingError("Give two words to blend, as 'first' and 'second'.")
    check_count(asked.count, MOST_NAMES)
    namer, news = service().namer, service().news(asked.corpus)
    answer = namer.blends(asked.first, asked.second, asked.count, news, asked.allow_offensive)
    return _with_links(answer, asked.corpus)


def _scores(asked: ForScores) -> dict[str, Any]:
    news = service().news(asked.corpus)
    return _with_links(service().namer.score(asked.name, asked.method, news), asked.corpus)


def _series_description() -> str:
    """A description of the search in the URL, which the editor can then reword."""
    asked, terms, headlines = service().summarise(request.args)
    if not headlines:
        raise NamingError("That search has no stories to describe. Describe the series below.")
    subject = ", ".join(asked or terms[:_SERIES_TERMS])
    return f"A series about {subject}\n{HEADLINES} {'; '.join(headlines)}"


def _with_links(answer: Answer, corpus: str | None) -> dict[str, Any]:
    found = answer.as_json()
    for name in found["names"]:
        name["articles_url"] = name["query"] and url_for(
            "site.search", q=name["query"], corpus=corpus
        )
    return found
