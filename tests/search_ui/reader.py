"""The site as a program reads it."""

import json

from bs4 import BeautifulSoup
from flask import Flask

import search_ui


def site_app(client, corpus):
    app = Flask("facetwire", static_folder=None)
    app.testing = True
    search_ui.register(app, client, corpus.name)
    return app


class Reader:
    def __init__(self, app):
        self.http = app.test_client()

    def get(self, path, **arguments):
        return self.http.get(path, query_string=arguments or None)

    def ok(self, path, **arguments):
        response = self.get(path, **arguments)
        assert response.status_code == 200, response.text
        return response

    def search(self, **arguments):
        return self.ok("/api/search", **arguments).json

    def ids(self, q="", **arguments):
        return [hit["id"] for hit in self.search(q=q, size=100, **arguments)["hits"]]

    def export(self, **arguments):
        return [
            json.loads(line) for line in self.ok("/export.jsonl", **arguments).data.splitlines()
        ]

    def page(self, path="/", **arguments):
        return BeautifulSoup(self.ok(path, **arguments).text, "html.parser")

    def total_behind(self, link):
        """How many articles a link on a page leads to."""
        return self.ok("/api/search?" + link["href"].partition("?")[2]).json["total"]


def flatten(nodes):
    for node in nodes:
        yield node
        yield from flatten(node["children"])


def counts(nodes):
    return {node["id"]: node["count"] for node in flatten(nodes)}
