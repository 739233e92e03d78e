"""A local engine of the tests' own: who gets in, and what happens when it dies."""

import json
import socket
import stat
import subprocess
import time
from contextlib import closing
from dataclasses import replace
from http.client import HTTPConnection
from urllib.parse import urlsplit

import psutil
import pytest

from facetwire.app import create_app
from facetwire.context import Context
from facetwire.engine import local
from tests.conftest import engine_home


@pytest.fixture(scope="module")
def own(base_settings):
    with engine_home() as home:
        settings = replace(
            base_settings,
            home=home,
            es_url=(),
            es_api_key=None,
            es_password=None,
            engine_heap_mb=256,
        )
        context = Context(settings)
        with context.local_engine.running():
            context.client.index(index="notes", id="1", document={"text": "secret"}, refresh=True)
            yield context


def ask(context, method, path, body=None, headers=()):
    with closing(HTTPConnection(urlsplit(context.local_engine.endpoint().url).netloc)) as http:
        http.request(method, path, body, dict(headers))
        response = http.getresponse()
        return response.status, response.read()


@pytest.mark.parametrize(
    ("method", "path", "headers"),
    [
        ("GET", "/", {}),
        ("GET", "/notes/_search", {"Host": "rebound.example"}),
        ("GET", "/notes/_doc/1", {"Authorization": "ApiKey guess"}),
        ("GET", "/no/such/route", {}),
        ("OPTIONS", "/notes", {}),
        ("POST", "/notes/_delete_by_query?q=*&refresh", {"Origin": "https://other.example"}),
    ],
)
def test_a_request_without_the_key_is_refused(own, method, path, headers):
    assert ask(own, method, path, headers=headers) == (401, b"")
    assert own.client.count(index="notes")["count"] == 1


@pytest.mark.parametrize("version", ["--http2", "--http2-prior-knowledge"])
def test_http_2_needs_the_key_too(own, version):
    url = f"{own.local_engine.endpoint().url}/notes/_doc/1"
    command = ["curl", "--silent", "--noproxy", "*", "--max-time", "20", version, url]
    assert b"secret" not in subprocess.run(command, capture_output=True).stdout
    key = ["--header", f"Authorization: ApiKey {own.local_engine.endpoint().key}"]
    assert b"secret" in subprocess.run(command + key, capture_output=True).stdout


def test_it_opens_one_port_and_only_its_owner_can_read_the_key(own):
    engine = own.local_engine
    listening = [c for c in engine.process().net_connections("inet") if c.status == "LISTEN"]
    assert [c.laddr.port for c in listening] == [urlsplit(engine.endpoint().url).port]
    key = engine.endpoint().key
    files = [path for path in engine.folder.rglob("*") if path.is_file()]
    assert [path.name for path in files if key.encode() in path.read_bytes()] == ["run.json"]
    assert key not in str(engine.process().cmdline())
    for name in ("run.json", "console.log", "data"):
        assert not (engine.folder / name).stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO)


def test_status_gives_the_owner_the_headers(own, run):
    home = {"FACETWIRE_HOME": str(own.settings.home)}
    status = json.loads(run("engine", "status", "--json", env=home).stdout)
    assert ask(own, "GET", "/notes/_doc/1", headers=status["headers"])[0] == 200
    named = Context(replace(own.settings, es_url=(status["url"],)))
    assert named.client.count(index="notes")["count"] == 1


def test_the_site_revives_a_dead_engine_but_not_a_stopped_one(own, monkeypatch):
    monkeypatch.setattr(local, "_RESTART_SECONDS", 0)
    engine, site = own.local_engine, create_app(own).test_client()
    before, process = engine.endpoint(), engine.process()
    process.kill()
    psutil.wait_procs([process], timeout=30)
    with socket.create_server(("127.0.0.1", urlsplit(before.url).port)) as squatter:
        deadline = time.monotonic() + 200
        while site.get("/healthz").status_code != 200:
            assert time.monotonic() < deadline
            time.sleep(0.2)
        squatter.setblocking(False)
        with pytest.raises(BlockingIOError):
            squatter.accept()
    after = engine.wait()
    assert after.url != before.url and after.key != before.key
    assert own.client.count(index="notes")["count"] == 1

    engine.stop()
    assert site.get("/healthz").status_code == 503 and engine.process() is None
