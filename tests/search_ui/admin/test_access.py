import re
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from search_ui.admin import Access, ledger
from search_ui.admin.visitor import COOKIE, FAILURE_SECONDS, MOST_FAILURES, SESSION_SECONDS


def routes(app, wanted):
    """Every route of the app, so that one added later is covered too."""
    for rule in app.url_map.iter_rules():
        if wanted(rule.endpoint) and not rule.endpoint.endswith("static"):
            for method in rule.methods & {"GET", "POST"}:
                yield method, re.sub(r"<[^>]+>", "1", rule.rule)


def admin_routes(app):
    return list(routes(app, lambda endpoint: endpoint.startswith("admin.")))


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def travel(monkeypatch, seconds):
    monkeypatch.setattr(ledger, "_now", lambda: int(time.time()) + seconds)


def test_everything_is_closed_until_a_secret_is_set(make_app):
    app = make_app(admin_password=None)
    for method, path in [*admin_routes(app), ("GET", "/login"), ("POST", "/login")]:
        assert app.test_client().open(path, method=method, headers=bearer("")).status_code == 403
    assert "FACETWIRE_ADMIN_PASSWORD" in app.test_client().get("/admin").text
    assert make_app(admin_password=None, private=True).test_client().get("/help").status_code == 403


def test_every_admin_route_needs_a_log_in(make_app):
    app = make_app()
    assert len(admin_routes(app)) > 10
    for method, path in admin_routes(app):
        answer = app.test_client().open(path, method=method)
        assert answer.status_code == 303 and answer.location.startswith("/login")


def test_every_form_needs_its_own_csrf_token(admin, password):
    anothers = re.search(r'value="(\w{64})"', admin.application.test_client().get("/login").text)[1]
    posts = [path for method, path in admin_routes(admin.application) if method == "POST"]
    for path in [*posts, "/login", "/logout"]:
        for form in ({}, {"csrf": anothers}):
            answer = admin.post(path, data={"password": password, **form})
            assert answer.status_code == 403 and "form has expired" in answer.text


def test_a_session_is_known_to_every_worker_until_it_ends(admin, make_app, submit, monkeypatch):
    cookie = admin.get_cookie(COOKIE)
    assert (cookie.http_only, cookie.same_site) == (True, "Lax")

    def status_at(app):
        other = app.test_client()
        other.set_cookie(COOKIE, cookie.value)
        return other.get("/admin/upload").status_code

    worker = make_app()
    assert status_at(worker) == 200
    assert status_at(make_app(admin_password="changed since")) == 303
    travel(monkeypatch, SESSION_SECONDS["admin"])
    assert status_at(worker) == 303
    monkeypatch.undo()
    submit(admin, "/logout")
    assert status_at(worker) == 303


def test_the_cookie_changes_at_log_in(make_app, submit, password):
    visitor = make_app().test_client()
    assert "Secure" in visitor.get("/login", base_url="https://localhost").headers["Set-Cookie"]
    before = visitor.get_cookie(COOKIE).value
    submit(visitor, "/login", password=password)
    assert visitor.get_cookie(COOKIE).value != before


@pytest.mark.parametrize(
    ("wanted", "reached"),
    [
        ("/admin/upload?corpus=a", "/admin/upload?corpus=a"),
        ("//example.org", "/admin/"),
        ("/\\example.org", "/admin/"),
        ("/\t/example.org", "/admin/"),
        ("https://example.org", "/admin/"),
    ],
)
def test_log_in_leads_only_to_this_site(make_app, submit, password, wanted, reached):
    answer = submit(make_app().test_client(), "/login", password=password, next=wanted)
    assert answer.location == reached


def test_attempts_are_limited_across_workers(
    admin, make_app, submit, password, monkeypatch, caplog
):
    workers = [make_app(), make_app()]

    def guess(number):
        visitor = workers[number % 2].test_client()
        if number % 3:
            return submit(visitor, "/login", password=f"guess-{number}").status_code
        return visitor.get("/admin/", headers=bearer(f"guess-{number}")).status_code

    with ThreadPoolExecutor(4) as pool:
        statuses = list(pool.map(guess, range(MOST_FAILURES + 4)))
    assert statuses.count(429) == 4 and set(statuses) == {401, 403, 429}
    barred = submit(workers[0].test_client(), "/login", password=password)
    assert barred.status_code == 429 and 0 < int(barred.headers["Retry-After"]) <= FAILURE_SECONDS

    def with_token(**request):
        return workers[1].test_client().get("/admin/upload", headers=bearer(password), **request)

    assert with_token().status_code == 429
    assert with_token(environ_base={"REMOTE_ADDR": "192.0.2.1"}).status_code == 200
    assert admin.get("/admin/upload").status_code == 200
    travel(monkeypatch, FAILURE_SECONDS)
    assert with_token().status_code == 200
    assert "failed" in caplog.text and "guess-" not in caplog.text and password not in caplog.text


@pytest.mark.parametrize(
    ("host", "allowed"),
    [
        *[
            (host, True)
            for host in ("localhost:8000", "10.1.2.3", "[::1]:80", "NEWS.example.org:443")
        ],
        ("a.example.net", True),
        *[
            (host, False)
            for host in ("example.org", "badexample.net", "localhost.example.com", "", "[")
        ],
    ],
)
def test_host_names(host, allowed):
    assert Access(hosts=("news.example.org", "*.example.net")).allows_host(host) == allowed


def test_an_unknown_host_gets_nothing_but_the_health_check(make_app):
    visitor, host = make_app().test_client(), {"Host": "example.org"}
    for path in ("/", "/api/search", "/login", "/admin/"):
        answer = visitor.get(path, headers=host)
        assert answer.status_code == 400 and "FACETWIRE_HOSTS" in answer.text
    assert visitor.get("/healthz", headers=host).status_code == 200


def test_a_private_site_opens_no_route_to_strangers(make_app, places):
    app = make_app(private=True, corpus=places.name)
    open_routes = {
        path
        for method, path in routes(app, lambda endpoint: not endpoint.startswith("account."))
        if app.test_client().open(path, method=method).status_code not in (303, 401)
    }
    assert open_routes == {"/healthz", "/robots.txt"}
    assert places.name not in app.test_client().get("/login").text


def test_a_reader_may_read_but_not_administer(make_app, submit, places, password):
    app = make_app(private=True, reader_password="for readers", corpus=places.name)
    reader = app.test_client()
    assert submit(reader, "/login", password="for readers").location == "/"
    answer = reader.get("/api/search")
    assert answer.json["total"] == 5 and answer.headers["Cache-Control"] == "private, no-store"
    assert reader.get("/admin/").status_code == 303
    assert reader.get("/admin/", headers=bearer("for readers")).status_code == 401
    script = app.test_client()
    assert script.get("/feed.atom").headers["WWW-Authenticate"].startswith("Basic")
    assert script.get("/feed.atom", auth=("any", "for readers")).status_code == 200
    assert script.get("/admin/", auth=("any", password)).status_code == 303


def test_secrets_are_not_in_the_settings_repr():
    access = Access("sesame", "sesame", reader_password="sesame")
    assert "sesame" not in repr(access)
    assert replace(access, password=None, token=None).role_of("sesame") is None
