"""The checks that every request passes before its route: host, role, size and form token."""

from urllib.parse import urlsplit

from flask import Response, abort, g, redirect, request, url_for
from werkzeug.datastructures import WWWAuthenticate
from werkzeug.exceptions import Unauthorized
from werkzeug.wrappers import Response as AnyResponse

from search_ui.admin import forms, visitor
from search_ui.admin.access import Role
from search_ui.admin.context import admin, bearer_token, wants_json

FORM_BYTES = 64 * 1024
CLOSED = "Log-in is closed until FACETWIRE_ADMIN_PASSWORD or FACETWIRE_ADMIN_TOKEN is set."
_SAFE_METHODS = ("GET", "HEAD", "OPTIONS")


def check_request() -> AnyResponse | None:
    access = admin().access
    if request.path == "/healthz":  # a load balancer knows neither our name nor a password
        return None
    if not access.allows_host(request.host):
        abort(400, "This site does not answer to that host name. Add it to FACETWIRE_HOSTS.")
    needed = _role_needed()
    by_token = False
    if needed:
        if not (access.secrets_of("admin") or access.secrets_of(needed)):
            abort(403, CLOSED)
        by_token = bearer_token() is not None
        role = _role_by_token() if by_token else visitor.session_role() or _role_by_basic(needed)
        if role not in ("admin", needed):
            return _ask_for_log_in()
    if request.blueprint in ("admin", "account") and request.method not in _SAFE_METHODS:
        _limit_size()
        # A browser never sends a bearer token by itself, so no other site can borrow one.
        if request.blueprint == "admin" and not by_token:
            if not forms.has_valid_token():
                abort(403, forms.EXPIRED)
            return forms.earlier_answer()
    return None


def keep_private(response: Response) -> Response:
    if "new_cookie" in g:
        visitor.set_cookie(response, g.new_cookie)
    personal = request.blueprint in ("admin", "account") or admin().access.private
    if not _is_static() and (personal or g.get("session_role")):
        response.headers["Cache-Control"] = "private, no-store"
    if personal:
        response.headers["X-Robots-Tag"] = "noindex"
    return response


def _is_static() -> bool:
    return (request.endpoint or "").rpartition(".")[2] == "static"


def _role_needed() -> Role | None:
    if _is_static() or request.blueprint == "account" or request.path == "/robots.txt":
        return None
    if request.blueprint in ("admin", "tagging"):
        return "admin"
    return "reader" if admin().access.private else None


def _role_by_token() -> Role | None:
    role = visitor.try_secret(bearer_token() or "")
    if role is None:
        raise _unauthorised("That token is not right.", "bearer")
    return role


def _role_by_basic(needed: Role) -> Role | None:
    """For feed readers. Browsers resend these by themselves, so they only ever let one read."""
    given = request.authorization
    if needed != "reader" or given is None or given.type != "basic":
        return None
    if visitor.try_secret(given.password or "") is None:
        raise _unauthorised("That password is not right.", "basic")
    return "reader"


def _ask_for_log_in() -> AnyResponse:
    if request.path.startswith("/api/") or wants_json():
        raise _unauthorised("Log in, or send the header 'Authorization: Bearer TOKEN'.", "bearer")
    if request.path.endswith(".atom") and request.accept_mimetypes.best != "text/html":
        raise _unauthorised("Give any user name, and the password.", "basic")
    if request.method in _SAFE_METHODS:
        return redirect(url_for("account.log_in", next=request.full_path.removesuffix("?")), 303)
    form = urlsplit(request.referrer or "")._replace(scheme="", netloc="").geturl()
    wanted = form.removeprefix(request.script_root) or None
    return redirect(url_for("account.log_in", next=wanted, dropped=1), 303)


def _unauthorised(message: str, scheme: str) -> Unauthorized:
    return Unauthorized(message, www_authenticate=WWWAuthenticate(scheme, {"realm": "Facetwire"}))


def _limit_size() -> None:
    request.max_content_length = FORM_BYTES
    if request.endpoint == "admin.upload":
        most = admin().access.max_upload_mb
        request.max_content_length += most * 1024 * 1024
        if (request.content_length or 0) > request.max_content_length:
            abort(413, f"The file is over {most:,} MB. Compress it, or use: facetwire index FILE")
