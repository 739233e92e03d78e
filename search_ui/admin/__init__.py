"""The admin pages, and the rules of access to the whole site."""

from elasticsearch import Elasticsearch
from flask import Flask

from es_mappings.administration import Administration
from search_ui.admin import account, context, forms, guard, pages
from search_ui.admin.access import Access
from search_ui.admin.ledger import Ledger

__all__ = ["Access", "register"]

ENGINE_SECONDS = 20


def register(app: Flask, client: Elasticsearch, backend: Administration, access: Access) -> None:
    """Adds the pages, and a guard in front of every route of the app, whoever added it."""
    ledger = Ledger(client.options(request_timeout=ENGINE_SECONDS))
    app.extensions[context.EXTENSION] = context.Admin(client, backend, access, ledger)
    app.before_request(guard.check_request)
    app.after_request(guard.keep_private)
    app.after_request(forms.remember_answer)
    app.register_blueprint(account.blueprint)
    app.register_blueprint(pages.blueprint)
