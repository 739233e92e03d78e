"""The site under gunicorn, while clients of the test's own stall."""

import json
import re
import signal
import socket
from contextlib import ExitStack, suppress
from dataclasses import replace
from urllib.parse import urlsplit
from urllib.request import urlopen

import pytest

from facetwire.worker import THREADS
from tests.facetwire.test_processes import facetwire
from tests.search_ui import sample

STALLS = {
    "half a header": b"GET / HTTP/1.1\r\nHost: localh",
    "half a form": b"POST /login HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n"
    b"Content-Type: application/x-www-form-urlencoded\r\n\r\npass",
    "an export that is never read": b"GET /export.jsonl HTTP/1.1\r\nHost: localhost\r\n\r\n",
    "no goodbye": b"GET /robots.txt HTTP/1.0\r\n\r\n",
}


@pytest.fixture(scope="module")
def site(settings, publish):
    text = "The inquiry heard more evidence. " * 3000
    corpus = publish([], [sample.filed(str(n), f"Day {n}", f"{n}. {text}") for n in range(80)])
    alone = replace(settings, site_workers=1, corpus=corpus.name, admin_password="closed")
    with facetwire("serve", "--bind", "127.0.0.1:0", settings=alone) as server:
        try:
            yield next(
                found[0] for line in server.stdout if (found := re.search(r"http://\S+", line))
            )
        finally:
            server.send_signal(signal.SIGINT)


def stall(stack, site, sent, source="127.0.0.2"):
    client = stack.enter_context(socket.socket())
    client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    client.bind((source, 0))
    client.connect(("127.0.0.1", urlsplit(site).port))
    client.sendall(sent)
    return client


@pytest.mark.parametrize("sent", STALLS.values(), ids=STALLS)
def test_a_hundred_stalled_connections_leave_searches_and_exports_working(site, sent):
    with ExitStack() as stack:
        for _ in range(100):
            stall(stack, site, sent)
        with urlopen(f"{site}api/search?q=day", timeout=40) as response:
            assert json.load(response)["total"] == 80
        with urlopen(f"{site}export.jsonl", timeout=40) as response:
            assert len(response.readlines()) == 80


def test_a_full_worker_drops_connections_of_the_address_that_holds_most(site):
    with ExitStack() as stack:
        slow = stall(stack, site, b"GET /healthz HTTP/1.0\r\n", source="127.0.0.3")
        first, *_ = [stall(stack, site, STALLS["half a header"]) for _ in range(THREADS + 20)]
        with urlopen(f"{site}healthz", timeout=40) as response:
            assert response.status == 200
        first.settimeout(40)
        with suppress(ConnectionResetError):
            assert first.recv(1) == b""
        slow.sendall(b"\r\n")
        assert b" 200 " in slow.recv(100)
