"""The token in every form, which shuts out other sites and lets the form act only once."""

import hashlib
import secrets
import time

from flask import Response, abort, g, redirect, request
from werkzeug.wrappers import Response as AnyResponse

from search_ui.admin import visitor
from search_ui.admin.access import same, sign
from search_ui.admin.context import admin

EXPIRED = "This form has expired. Go back, reload the page and send it again."
REMEMBERED_SECONDS = 15 * 60
_WAIT_SECONDS = 20
_NONCE, _SIGNATURE = 16, 24  # hexadecimal digits


def csrf_token() -> str:
    return _token(secrets.token_hex(_NONCE // 2))


def has_valid_token() -> bool:
    given = request.form.get("csrf", "")
    # Logging in and out must outlast a log-in in another tab, so they ignore the session's part.
    end = _NONCE + _SIGNATURE if request.blueprint == "account" else None
    return same(given[:end], _token(given[:_NONCE])[:end])


def earlier_answer() -> AnyResponse | None:
    """The redirect that this form got when it was first sent, or `None` if that is now."""
    ledger, submission = admin().ledger, _fingerprint()
    deadline = time.monotonic() + _WAIT_SECONDS
    while not ledger.claim_submission(submission, REMEMBERED_SECONDS):
        if location := ledger.submission_result(submission):
            return redirect(location, 303)
        if time.monotonic() > deadline:
            abort(409, "This form was sent twice, and the first is still being carried out.")
        time.sleep(0.1)
    g.submission = submission
    return None


def remember_answer(response: Response) -> Response:
    """A form that was refused did nothing, so it may be sent again."""
    if submission := g.pop("submission", None):
        location = response.location if response.status_code == 303 else None
        admin().ledger.finish_submission(submission, location)
    return response


def _token(nonce: str) -> str:
    """The nonce, signed with the browser's id and with its session, which no other site knows."""
    keys = visitor.browser_id(), visitor.cookie()
    return nonce + "".join(sign(key, f"{n} {nonce}")[:_SIGNATURE] for n, key in enumerate(keys))


def _fingerprint() -> str:
    files = []
    for file in request.files.values():
        files.append(hashlib.file_digest(file.stream, "sha256").hexdigest())  # type: ignore[call-overload]
        file.stream.seek(0)
    return repr((request.path, sorted(request.form.items(multi=True)), files))
