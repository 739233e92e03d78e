"""Logging in and out."""

import re

from elasticsearch import ApiError, TransportError
from flask import (
    Blueprint,
    Response,
    abort,
    make_response,
    redirect,
    render_template,
    request,
    url_for,
)
from werkzeug.exceptions import TooManyRequests

from search_ui.admin import forms, visitor
from search_ui.admin.access import Role
from search_ui.admin.context import admin
from search_ui.admin.guard import CLOSED

blueprint = Blueprint("account", __name__)
blueprint.add_app_template_global(forms.csrf_token)

_DROPPED = "Your session had ended, so nothing was done. Log in, then send the form again."
# A path of this site. Browsers take "//" and "/\" for the start of another site's address.
_OWN_PATH = re.compile(r"/(?![/\\])[^\x00-\x1f\x7f\\]*")


@blueprint.app_template_global()
def visitor_role() -> Role | None:
    try:
        return visitor.session_role()
    except (ApiError, TransportError):
        return None


@blueprint.route("/login", methods=["GET", "POST"])
def log_in() -> Response:
    if not admin().access.has_log_in:
        abort(403, CLOSED)
    wanted = request.values.get("next", "")
    wanted = wanted if _OWN_PATH.fullmatch(wanted) else ""
    if request.method != "POST":
        return _form(wanted, _DROPPED if "dropped" in request.args else None)
    if not forms.has_valid_token():
        return _form(wanted, "This form has expired. Please give the password again.", 403)
    try:
        role = visitor.try_secret(request.form.get("password", ""))
    except TooManyRequests as refusal:
        response = _form(wanted, refusal.description, 429)
        response.headers["Retry-After"] = str(refusal.retry_after)
        return response
    if role is None:
        return _form(wanted, "That password is not right.", 403)
    if role == "reader" and (not wanted or wanted.startswith("/admin")):
        wanted = "/"
    target = request.script_root + wanted if wanted else url_for("admin.corpora")
    response = make_response(redirect(target, 303))
    visitor.log_in(response, role)
    return response


@blueprint.post("/logout")
def log_out() -> Response:
    if visitor.session_role() and not forms.has_valid_token():
        abort(403, forms.EXPIRED)
    response = make_response(redirect(f"{request.script_root}/", 303))
    visitor.log_out(response)
    return response


def _form(wanted: str, problem: str | None = None, status: int = 200) -> Response:
    for_readers = admin().access.private and not wanted.startswith("/admin")
    page = render_template(
        "admin/login.html", next=wanted, problem=problem, for_readers=for_readers
    )
    return make_response(page, status)
