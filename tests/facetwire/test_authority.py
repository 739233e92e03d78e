"""A named authority is trusted even without a key usage extension, and no other is."""

import ssl
import subprocess
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from elasticsearch import SSLError

from facetwire.engine.connection import connect


def openssl(folder, arguments):
    subprocess.run(["openssl", *arguments.split()], cwd=folder, check=True, capture_output=True)


def issue(folder, modern=False):
    """An authority, by default as Elasticsearch 8 made them, and a certificate for 127.0.0.1."""
    folder.mkdir()
    (folder / "bare.cnf").write_text("[req]\ndistinguished_name = name\n[name]\n")
    new = "req -config bare.cnf -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes"
    uses = "-addext basicConstraints=critical,CA:TRUE" + modern * " -addext keyUsage=keyCertSign"
    openssl(folder, f"{new} -keyout ca.key -out ca.pem -subj /CN=ca {uses}")
    signed = "-CA ca.pem -CAkey ca.key -addext subjectAltName=IP:127.0.0.1"
    openssl(folder, f"{new} -keyout node.key -out node.pem -subj /CN=node {signed}")
    return folder


class Empty(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(b"{}")


def test_only_the_named_authority_and_host_are_trusted(base_settings, tmp_path, monkeypatch):
    default = ssl.create_default_context

    def as_from_python_3_13(**options):
        context = default(**options)
        context.verify_flags |= ssl.VERIFY_X509_STRICT
        return context

    monkeypatch.setattr(ssl, "create_default_context", as_from_python_3_13)
    ours, theirs = issue(tmp_path / "ours"), issue(tmp_path / "theirs")
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(ours / "node.pem", ours / "node.key")
    with HTTPServer(("127.0.0.1", 0), Empty) as server:
        server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()

        def info(host, authority):
            settings = replace(base_settings, es_ca_file=authority / "ca.pem")
            return connect([f"https://{host}:{server.server_port}"], settings).info().body

        assert info("127.0.0.1", ours) == {}
        for host, authority in (("127.0.0.1", theirs), ("localhost", ours)):
            with pytest.raises(SSLError):
                info(host, authority)
        server.shutdown()
