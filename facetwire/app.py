"""The application factory."""

from functools import partial
from typing import Any

from flask import Flask
from threadpoolctl import threadpool_limits
from werkzeug.middleware.proxy_fix import ProxyFix

import naming.web
import search_ui
import search_ui.admin
import search_ui.admin.tagging
from es_mappings.errors import FacetwireError
from es_mappings.indices import Corpus
from facetwire.administration import Administrator
from facetwire.api.articles import entries
from facetwire.context import Context
from indexer.reading.entries import Accepted


def create_app(context: Context | None = None) -> Flask:
    """The whole site. Any WSGI server can run `facetwire.app:create_app()`."""
    context = context or Context()
    settings, client = context.settings, context.client
    corpus = Corpus(settings.corpus).name

    # On matrices this small, BLAS's idle threads would spin for longer than a search takes.
    threadpool_limits(1)
    app = Flask("facetwire", static_folder=None)
    search_ui.register(app, client, corpus, context.query_encoder)
    access = search_ui.admin.Access(
        password=settings.admin_password,
        token=settings.admin_token,
        private=settings.private,
        reader_password=settings.reader_password,
        hosts=settings.hosts,
        max_upload_mb=settings.max_upload_mb,
    )
    search_ui.admin.register(app, client, Administrator(context), access)
    search_ui.admin.tagging.register(app, partial(_tag, context))
    ngrams = settings.home / "ngrams.sqlite"
    naming.web.register(
        app, client, search_ui.default_corpus, context.lexicon, ngrams, search_ui.summarise
    )

    if trusted := settings.proxies:
        # Not X-Forwarded-Host or -Prefix: a proxy that does not set them lets a client's through.
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=trusted, x_proto=1)  # type: ignore[method-assign]
    return app


def _tag(context: Context, corpus: Corpus, title: str, text: str) -> dict[str, Any]:
    """A draft is read as a row of a file is, so it may hold HTML."""
    with entries([{"title": title, "text": text}], None) as (_, found):
        entry = next(found)
    if not isinstance(entry, Accepted):
        raise FacetwireError(f"The draft cannot be tagged: {entry.cause}.")
    return context.tagger.tag(corpus, [entry.article])[0]
