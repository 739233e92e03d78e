"""The corpus and the search that the current request names."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial, wraps
from typing import TypeVar

from elasticsearch import Elasticsearch
from flask import abort, current_app, redirect, request

from es_mappings import published
from search_ui.searching import live
from search_ui.searching.ranking import Encode
from search_ui.searching.state import Arguments, Search
from search_ui.web.links import Links

EXTENSION = "search_ui"
CORPORA_SECONDS = 5  # how long a new corpus can take to reach the switcher

Result = TypeVar("Result")


@dataclass
class Site:
    client: Elasticsearch
    preferred_corpus: str
    encode: Encode | None
    _corpora: list[str] = field(default_factory=list)
    _corpora_expire: float = 0

    @property
    def default_corpus(self) -> str:
        """A site's only corpus is its default, whatever its name."""
        names = self.corpora() or self.corpora(fresh=True)
        return names[0] if len(names) == 1 else self.preferred_corpus

    def corpora(self, fresh: bool = False) -> list[str]:
        if fresh or time.monotonic() > self._corpora_expire:
            self._corpora = [corpus.name for corpus in published.corpora(self.client)]
            self._corpora_expire = time.monotonic() + CORPORA_SECONDS
        return self._corpora


def site() -> Site:
    found: Site = current_app.extensions[EXTENSION]
    return found


def arguments() -> Arguments:
    return dict(request.args.lists())


def leave_if_gone(corpus: live.LiveCorpus, wanted: Search, node_id: str, path: str) -> None:
    """Redirect from the page of a node that has gone to the search that stands for it."""
    if corpus.headings.has_gone(node_id):
        search = Search(selected=(node_id,), corpus=wanted.corpus)
        abort(redirect(Links(request.script_root, wanted.corpus).to(search, path)))


def searching(view: Callable[..., Result]) -> Callable[..., Result]:
    """Hands a view the live corpus and the search, before the parts of its own path."""

    @wraps(view)
    def with_search(**parts: str) -> Result:
        search = Search.parse(arguments(), swap_dates=request.blueprint == "site")
        return live.run(site().client, site().default_corpus, search, partial(view, **parts))

    return with_search
