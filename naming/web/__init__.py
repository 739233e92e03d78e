"""The naming page and its JSON routes."""

from collections.abc import Callable
from pathlib import Path

from elasticsearch import Elasticsearch
from flask import Flask

from lexicon import Lexicon
from naming.news import impatient
from naming.ngrams import Ngrams
from naming.request import Request
from naming.web.operations import OPERATIONS
from naming.web.service import EXTENSION, Service, Summarise
from naming.web.views import blueprint


def register(
    app: Flask,
    client: Elasticsearch,
    default_corpus: Callable[[], str],
    lexicon: Lexicon,
    ngrams: Path,
    summarise: Summarise,
) -> None:
    """Call after `search_ui.register`, whose base template and error pages this relies on."""
    service = Service(impatient(client), default_corpus, lexicon, Ngrams(ngrams), summarise)
    app.extensions[EXTENSION] = service
    app.register_blueprint(blueprint)
    app.config.setdefault("NAV_LINKS", []).append(("Names", "naming.page"))
    app.config["SERIES_ENDPOINT"] = "naming.page"
    app.config.setdefault("API_OPERATIONS", {}).update(OPERATIONS)


def warm(app: Flask) -> None:
    """Load now what the first request would otherwise wait for."""
    app.extensions[EXTENSION].namer.names(Request("a podcast about wise spending"))
