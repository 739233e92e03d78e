"""The search site and its JSON API. Imports are late, so that the command line needs no Flask."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from elasticsearch import Elasticsearch
    from flask import Flask
    from werkzeug.datastructures import MultiDict

    from search_ui.searching.ranking import Encode
    from search_ui.searching.summary import Summary

ENGINE_SECONDS = 20  # a reader is better told that the engine is down than left waiting


def register(
    app: "Flask", client: "Elasticsearch", default_corpus: str, encode: "Encode | None" = None
) -> None:
    """Adds the site, and the headers and error pages that all of the app's responses share.

    Without `encode`, results are ranked by their words and nodes alone.
    """
    from search_ui.web import api, context, downloads, errors, frame, pages

    client = client.options(request_timeout=ENGINE_SECONDS)
    app.extensions[context.EXTENSION] = context.Site(client, default_corpus, encode)
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    for module in (frame, errors, pages, api, downloads):
        app.register_blueprint(module.blueprint)


def default_corpus() -> str:
    """The corpus of a request that names none. Call it during a request."""
    from search_ui.web.context import site

    return site().default_corpus


def summarise(arguments: "MultiDict[str, str]") -> "Summary":
    """The search that these URL arguments spell, in a few words. Call it during a request."""
    from search_ui.searching import live, summary
    from search_ui.searching.state import Search
    from search_ui.web.context import site

    search = Search.parse(dict(arguments.lists()))
    return live.run(site().client, default_corpus(), search, summary.summarise)
