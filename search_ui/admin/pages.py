"""The admin blueprint: its routes, its failures and its template filters."""

from datetime import UTC, datetime

from flask import Blueprint, Response, jsonify, make_response, render_template
from werkzeug.exceptions import HTTPException

from es_mappings.errors import CorpusBusyError, CorpusNotFoundError, FacetwireError
from search_ui.admin import articles, corpora, editor, jobs, sources, tables
from search_ui.admin.context import wants_json

blueprint = Blueprint(
    "admin", __name__, url_prefix="/admin", template_folder="templates", static_folder="static"
)

blueprint.add_url_rule("/", view_func=corpora.corpora, strict_slashes=False)
blueprint.add_url_rule("/upload", view_func=jobs.upload, methods=["GET", "POST"])
for method, path, view in (
    ("GET", "", corpora.overview),
    ("POST", "/drop", corpora.drop),
    ("POST", "/reindex", jobs.reindex),
    ("GET", "/jobs/<job_id>", jobs.job),
    ("POST", "/jobs/<job_id>/cancel", jobs.cancel),
    ("GET", "/sources", sources.sources),
    ("POST", "/sources", sources.add_source),
    ("POST", "/sources/<source_id>/remove", sources.remove_source),
    ("GET", "/removals", articles.removals),
    ("GET", "/articles/<article>/versions", articles.versions),
    ("POST", "/articles/<article>/remove", articles.remove),
    ("POST", "/articles/<article>/readmit", articles.readmit),
    ("POST", "/articles/<article>/restore", articles.restore),
    ("POST", "/articles/<article>/edits", articles.refile),
    ("POST", "/articles/<article>/edits/<int:edit_id>/undo", articles.undo_refiling),
    ("POST", "/nodes", editor.make),
    ("GET", "/rows", tables.rows),
    ("GET", "/terms", tables.terms),
    ("GET", "/tree", editor.tree),
    ("POST", "/edits", editor.edit),
    ("POST", "/edits/<int:edit_id>/undo", editor.undo),
):
    blueprint.add_url_rule(f"/corpora/<name>{path}", view_func=view, methods=[method])
blueprint.add_app_template_global(articles.corrections)


@blueprint.errorhandler(FacetwireError)
@blueprint.errorhandler(HTTPException)
def refused(error: FacetwireError | HTTPException) -> Response:
    headers = []
    if isinstance(error, HTTPException):
        status, message = error.code or 500, error.description
        headers = [header for header in error.get_headers() if header[0] != "Content-Type"]
    else:
        statuses = {CorpusNotFoundError: 404, CorpusBusyError: 409}
        status, message = statuses.get(type(error), 400), str(error)
    if wants_json():
        return make_response(jsonify(error=message, status=status), status, headers)
    page = render_template("admin/refused.html", message=message, status=status)
    return make_response(page, status, headers)


@blueprint.app_template_filter()
def moment(timestamp: str) -> str:
    time = datetime.fromisoformat(timestamp).astimezone(UTC)
    return f"{time.day} {time:%b %Y, %H:%M} UTC"
