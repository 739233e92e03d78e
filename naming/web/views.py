"""The routes. The page works without a script; the script adds the shortlist and taste."""

from typing import Any

import orjson
from flask import Blueprint, Response, current_app, jsonify, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict
from werkzeug.exceptions import ServiceUnavailable

from lexicon import DownloadError
from naming.errors import NamingError
from naming.records import Answer, News
from naming.request import KINDS, STYLES, Request
from naming.text import HEADLINES
from naming.web.arguments import MOST_NAMES, Arguments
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
    arguments = _arguments()
    return jsonify(_with_links(_names(arguments), arguments))


@blueprint.get("/api/blends")
def blends() -> Response:
    arguments = _arguments()
    return jsonify(_with_links(_blends(arguments), arguments))


@blueprint.route("/api/scores", methods=["GET", "POST"])
def scores() -> Response:
    arguments = _arguments()
    return jsonify(_with_links(_scores(arguments, arguments.texts("name")), arguments))


@blueprint.route("/names", methods=["GET", "POST"])
def page() -> ResponseReturnValue:
    """The form is posted, for a long description fits no URL. The script posts it as JSON, with
    the editor's taste, and is answered with the results alone."""
    request.max_content_length = _LARGEST_BODY
    form = request.values.copy()
    tool = form.get("tool") if form.get("tool") in ("blend", "score") else "name"
    answer, problem, arguments = None, None, Arguments(form)
    try:
        if "series" in form:
            form["description"] = _series_description()
        arguments = _arguments(form) if request.is_json else Arguments(form)
        if tool == "name" and "description" in arguments:
            answer = _names(arguments)
        elif tool == "blend" and "first" in form:
            answer = _blends(arguments)
        elif tool == "score" and "names" in form:
            typed = form["names"].replace("\n", ",").split(",")
            answer = _scores(arguments, tuple(filter(None, map(str.strip, typed))))
    except NamingError as error:
        problem = str(error)
    html = render_template(
        "naming/results.html" if request.is_json else "naming/page.html",
        tool=tool,
        form=form,
        arguments=arguments,
        longest_in_url=_LONGEST_IN_URL,
        answer=answer and _with_links(answer, arguments),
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


def _arguments(form: "MultiDict[str, str] | None" = None) -> Arguments:
    request.max_content_length = _LARGEST_BODY
    try:
        body = orjson.loads(request.get_data()) if request.method == "POST" else None
    except orjson.JSONDecodeError as error:
        raise NamingError(f"The body is not JSON: {error}.") from None
    return Arguments(request.args if form is None else form, body)


def _news(arguments: Arguments) -> News:
    return service().news(arguments.text("corpus"))


def _names(arguments: Arguments) -> Answer:
    wanted = arguments.request()
    return service().namer.names(wanted, _news(arguments))


def _blends(arguments: Arguments) -> Answer:
    first, second = arguments.text("first"), arguments.text("second")
    if not first or not second:
        raise NamingError("Give two words to blend, as 'first' and 'second'.")
    news, offensive = _news(arguments), arguments.flag("allow_offensive")
    return service().namer.blends(first, second, arguments.count(10), news, offensive)


def _scores(arguments: Arguments, given: tuple[str, ...]) -> Answer:
    method = arguments.text("method") or Request.method
    return service().namer.score(given, method, _news(arguments))


def _series_description() -> str:
    """A description of the search in the URL, which the editor can then reword."""
    asked, terms, headlines = service().summarise(request.args)
    if not headlines:
        raise NamingError("That search has no stories to describe. Describe the series below.")
    subject = ", ".join(asked or terms[:_SERIES_TERMS])
    return f"A series about {subject}\n{HEADLINES} {'; '.join(headlines)}"


def _with_links(answer: Answer, arguments: Arguments) -> dict[str, Any]:
    found = answer.as_json()
    corpus = arguments.text("corpus")
    for name in found["names"]:
        name["articles_url"] = name["query"] and url_for(
            "site.search", q=name["query"], corpus=corpus
        )
    return found
