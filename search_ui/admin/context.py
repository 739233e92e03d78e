"""What the admin pages were handed, and what kind of answer a request wants."""

from dataclasses import dataclass

from elasticsearch import Elasticsearch
from flask import current_app, request

from es_mappings.administration import Administration
from search_ui.admin.access import Access
from search_ui.admin.ledger import Ledger

EXTENSION = "search_ui.admin"


@dataclass(frozen=True)
class Admin:
    client: Elasticsearch
    backend: Administration
    access: Access
    ledger: Ledger


def admin() -> Admin:
    found: Admin = current_app.extensions[EXTENSION]
    return found


def bearer_token() -> str | None:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


def wants_json() -> bool:
    best = request.accept_mimetypes.best
    return best == "application/json" or (bearer_token() is not None and best != "text/html")
