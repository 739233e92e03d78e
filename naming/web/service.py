"""What the views share for the life of a worker."""

from collections.abc import Callable
from dataclasses import dataclass, field
from threading import Lock
from typing import TYPE_CHECKING

from elasticsearch import Elasticsearch
from flask import current_app
from werkzeug.datastructures import MultiDict

from es_mappings.indices import Corpus
from lexicon import Lexicon
from naming.news import IndexedNews
from naming.ngrams import Ngrams

if TYPE_CHECKING:
    from naming.namer import Namer

EXTENSION = "naming"
# From a search's URL arguments: what it asks for, its results' key terms, and their headlines.
Summarise = Callable[["MultiDict[str, str]"], tuple[list[str], list[str], list[str]]]


@dataclass
class Service:
    client: Elasticsearch
    default_corpus: Callable[[], str]
    lexicon: Lexicon
    ngrams: Ngrams
    summarise: Summarise
    _namer: "Namer | None" = None
    _loading: Lock = field(default_factory=Lock)

    @property
    def namer(self) -> "Namer":
        """Loaded on first use, so that a site whose editors name nothing pays nothing."""
        from naming.namer import Namer

        with self._loading:
            self._namer = self._namer or Namer(self.lexicon, self.ngrams)
            return self._namer

    def news(self, corpus: str | None) -> IndexedNews:
        return IndexedNews(self.client, Corpus(corpus or self.default_corpus()))


def service() -> Service:
    found: Service = current_app.extensions[EXTENSION]
    return found
