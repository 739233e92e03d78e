"""The application factory."""

from functools import partial

from flask import Flask
from werkzeug.middleware.proxy_fix import ProxyFix

import naming.web
import search_ui
import search_ui.admin
from es_mappings.indices import Corpus
from facetwire.administration import Administrator
from facetwire.context import Context
from facetwire.query_encoder import QueryEncoder


def create_app(context: Context | None = None) -> Flask:
    """The whole site. Any WSGI server can run `facetwire.app:create_app()`."""
    context = context or Context()
    settings, client = context.settings, context.client
    corpus = Corpus(settings.corpus).name

    app = Flask("facetwire", static_folder=None)
    search_ui.register(app, client, corpus, QueryEncoder(context.lexicon))
    access = search_ui.admin.Access(
        password=settings.admin_password,
        token=settings.admin_token,
        private=settings.private,
        reader_password=settings.reader_password,
        hosts=settings.hosts,
        max_upload_mb=settings.max_upload_mb,
    )
    search_ui.admin.register(app, client, Administrator(context), access)
    key_terms = partial(search_ui.key_terms, client, corpus)
    ngrams = settings.home / "ngrams.sqlite"
    naming.web.register(app, client, corpus, context.lexicon, ngrams, key_terms)

    if trusted := settings.proxies:
        # Not X-Forwarded-Host or -Prefix: a proxy that does not set them lets a client's through.
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=trusted, x_proto=1)  # type: ignore[method-assign]
    return app
