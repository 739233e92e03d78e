import threading

import pytest
from werkzeug import Request, Response
from werkzeug.serving import make_server

from indexer.watching import polling, teasers, watcher


class Site:
    """A web server on loopback. `pages` holds each path's body, or a function that answers."""

    def __init__(self, certificate):
        self.pages, self.requests = {}, []
        self.server = make_server(
            "127.0.0.1", 0, Request.application(self.answer), threaded=True, ssl_context=certificate
        )
        self.port = self.server.server_port
        self.host, self.url = f"127.0.0.1:{self.port}", f"http://127.0.0.1:{self.port}"
        threading.Thread(target=self.server.serve_forever, args=[0.02], daemon=True).start()

    def answer(self, request):
        self.requests.append(request)
        page = self.pages.get(request.path)
        if callable(page):
            return page()
        response = Response(page, 404 if page is None else 200, content_type="text/html")
        response.add_etag()
        return response.make_conditional(request)

    @property
    def paths(self):
        return [request.path for request in self.requests]


@pytest.fixture
def new_site():
    sites = []
    yield lambda certificate=None: sites.append(Site(certificate)) or sites[-1]
    for each in sites:
        each.server.shutdown()
        each.server.server_close()


@pytest.fixture
def site(new_site):
    return new_site()


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(polling, "SETTLE_SECONDS", 0)
    monkeypatch.setattr(teasers, "PAUSE_SECONDS", 0)
    monkeypatch.setattr(watcher, "_TICK_SECONDS", 0.02)
