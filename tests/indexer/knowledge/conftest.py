import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from click.testing import CliRunner

from facetwire.cli import cli
from indexer.knowledge import KnowledgeSettings, service
from indexer.knowledge.wikipedia.importer import import_dumps
from tests.indexer.knowledge.wikis import SMALL_WIKI, dump


@pytest.fixture(scope="session")
def wiki(tmp_path_factory):
    """Settings whose home holds the small wiki."""
    home = tmp_path_factory.mktemp("wiki")
    (home / "dump.xml").write_bytes(dump(SMALL_WIKI))
    settings = KnowledgeSettings(home)
    import_dumps([home / "dump.xml"], settings.wikipedia_store, workers=1)
    return settings


@pytest.fixture
def knowledge(tmp_path):
    """Runs `facetwire knowledge ...` with a home of its own."""

    def invoke(*arguments, ok=True, **settings):
        settings = {"home": tmp_path / "home", "workers": 1} | settings
        env = {f"FACETWIRE_{name.upper()}": str(value) for name, value in settings.items()}
        result = CliRunner().invoke(
            cli, ["knowledge", *map(str, arguments)], env=env, catch_exceptions=False
        )
        assert (result.exit_code == 0) == ok, result.output
        return result

    return invoke


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self)
        self.server.answer(self)

    def reply(self, status, body=b"", headers=None):
        self.send_response(status)
        for name, value in ({"Content-Length": len(body)} | (headers or {})).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def stall(self):
        self.server.closing.wait(10)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def stand_in(monkeypatch):
    """A web service on loopback. Set its `answer(request)`; read its `requests`."""
    monkeypatch.setattr(service, "FIRST_WAIT", 0.001)
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.closing = [], threading.Event()
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.closing.set()
        server.shutdown()
