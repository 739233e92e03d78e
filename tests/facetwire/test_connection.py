"""Overload and refusals, from a proxy in front of the real engine."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from facetwire.engine.connection import address, connect
from indexer.corpus.bulk import BulkWriter, refresh
from indexer.corpus.indices import Indices, Layout


@pytest.fixture
def gate(client):
    """Gives each of its `refusals` once, then passes requests on."""

    class Handler(BaseHTTPRequestHandler):
        def answer(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            server.seen.append(self.headers)
            if server.refusals:
                status, reply = server.refusals.pop(0)
            else:
                headers = {"content-type": self.headers["Content-Type"]}
                passed = client.perform_request(self.command, self.path, headers=headers, body=body)
                status, reply = 200, passed.body
            self.send_response(status)
            self.send_header("Content-Type", "text/html" if reply == "page" else "application/json")
            self.end_headers()
            self.wfile.write(json.dumps(reply).encode())

        do_GET = do_PUT = do_POST = answer

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.seen, server.refusals = [], []
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def test_overload_is_retried(gate, client, corpus):
    Indices(client, corpus).create_durable(Layout())
    busy = {"status": 429, "error": {"type": "es_rejected_execution_exception", "reason": "full"}}
    gate.refusals += [(429, busy), (200, {"items": [{"index": busy}] * 2})]
    with BulkWriter(connect([gate.url]).options(max_retries=0), corpus.index("articles")) as bulk:
        bulk.put("1", {"key": "a"})
        bulk.put("2", {"key": "b"})
    refresh(client, corpus.index("articles"))
    assert client.count(index=corpus.index("articles"))["count"] == 2
    assert [headers["Content-Type"] for headers in gate.seen] == ["application/x-ndjson"] * 3


@pytest.mark.parametrize(
    ("access", "header"),
    [
        ({"ES_API_KEY": "c2VjcmV0"}, "ApiKey c2VjcmV0"),
        ({"ES_PASSWORD": "pw"}, "Basic ZWxhc3RpYzpwdw=="),
    ],
)
def test_a_refused_log_in_names_the_settings(gate, run, access, header):
    gate.refusals.append((401, {"error": {"type": "security_exception", "reason": "no"}}))
    chosen = {"ES_URL": gate.url, "ES_API_KEY": "", "ES_USERNAME": "", "ES_CA_FILE": "", **access}
    result = run("corpora", env={f"FACETWIRE_{k}": v for k, v in chosen.items()}, ok=False)
    assert "refused the log-in. Set FACETWIRE_ES_API_KEY" in result.stderr
    assert gate.seen[0]["Authorization"] == header


def test_a_web_site_is_not_taken_for_an_engine(gate, run):
    gate.refusals.append((200, "page"))
    env = {"FACETWIRE_ES_URL": gate.url, "FACETWIRE_ES_CA_FILE": ""}
    assert "with a web page" in run("facets", env=env, ok=False).stderr


def test_a_url_needs_no_port_and_keeps_its_password_to_itself():
    assert (
        address(connect(["https://me:secret@search.example/es"])) == "https://search.example:443/es"
    )
