"""Who is asking: their session, their secret, and how often they have been wrong."""

import ipaddress
import math
import secrets
from threading import Lock
from typing import cast

from flask import Response, current_app, g, request
from werkzeug.exceptions import TooManyRequests

from es_mappings.administration import counted
from search_ui.admin.access import Role, same
from search_ui.admin.context import admin
from search_ui.admin.ledger import Failures

COOKIE = "facetwire_session"
SESSION_SECONDS: dict[Role, int] = {"admin": 12 * 3600, "reader": 30 * 24 * 3600}
MOST_FAILURES = 10
FAILURE_SECONDS = 15 * 60
# An address's guesses are checked one at a time, or hundreds could be in flight before the tenth.
_TURNS = [Lock() for _ in range(64)]


def session_role() -> Role | None:
    if "session_role" not in g:
        g.session_role = None  # stays so if the engine fails, for the error page's sake
        session = request.cookies.get(COOKIE)
        found = admin().ledger.session(session) if session else None
        if session and found and same(found[1], admin().access.seal(session, found[0])):
            g.session_role = found[0]
    return cast(Role | None, g.session_role)


def try_secret(offered: str) -> Role | None:
    """The role that a password or token gives. After too many failures, even a right one fails."""
    ledger, access = admin().ledger, admin().access
    visitor = f"{access.realm} {_network()}"
    with _TURNS[hash(visitor) % len(_TURNS)]:
        earlier = ledger.failures(visitor)
        if earlier.number >= MOST_FAILURES:
            raise _too_many(earlier)
        role = access.role_of(offered)
        if role is None:
            current_app.logger.warning("A log-in from %r failed", request.remote_addr)
            failures = ledger.add_failure(visitor, FAILURE_SECONDS)
            if failures.number > MOST_FAILURES:
                raise _too_many(failures)
    return role


def cookie() -> str:
    """The browser's id and, after a dot, its session's. Before log-in it has only the first."""
    return request.cookies.get(COOKIE) or g.setdefault("new_cookie", secrets.token_urlsafe(32))


def browser_id() -> str:
    return cookie().partition(".")[0]


def log_in(response: Response, role: Role) -> None:
    ledger, seconds = admin().ledger, SESSION_SECONDS[role]
    # A session of this role goes on, for the forms in other tabs. Any other cookie is replaced,
    # so that one planted beforehand gains nothing.
    session = cookie()
    if session_role() != role:
        ledger.close_session(session)
        session = f"{browser_id()}.{secrets.token_urlsafe(32)}"
    ledger.open_session(session, role, admin().access.seal(session, role), seconds)
    set_cookie(response, session, seconds)


def log_out(response: Response) -> None:
    admin().ledger.close_session(cookie())
    set_cookie(response, browser_id())


def set_cookie(response: Response, session: str, seconds: int | None = None) -> None:
    response.set_cookie(
        COOKIE,
        session,
        max_age=seconds,
        path=request.script_root or "/",
        secure=request.is_secure,
        httponly=True,
        samesite="Lax",
    )


def _network() -> str:
    """One household has a whole block of IPv6 addresses."""
    try:
        address = ipaddress.ip_address(request.remote_addr or "")
    except ValueError:
        return "unknown"
    if isinstance(address, ipaddress.IPv4Address):
        return str(address)
    return str(address.ipv4_mapped or int(address) >> 64)


def _too_many(failures: Failures) -> TooManyRequests:
    seconds = max(1, failures.seconds_left)
    wait = counted(math.ceil(seconds / 60), "minute")
    return TooManyRequests(
        f"Too many log-ins have failed. Try again in {wait}.", retry_after=seconds
    )
