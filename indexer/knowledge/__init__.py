"""Extractors and resources that draw on Wikipedia, the web and the user's vocabularies."""

from collections.abc import Callable
from functools import partial
from pkgutil import resolve_name
from typing import Any

from indexer.knowledge.settings import KnowledgeSettings
from indexer.terms import Extractor, Resource

__all__ = ["KnowledgeSettings", "extractors", "resources"]

# Each name's source of knowledge, and its class.
_EXTRACTORS = {
    "wikipedia": ("wikipedia", "extractors.wikipedia:WikipediaTerms"),
    "vocabulary": ("vocabulary", "extractors.vocabulary:VocabularyTerms"),
}
_RESOURCES = {
    "wikipedia-graph": ("wikipedia", "resources.wikipedia:WikipediaGraph"),
    "wikipedia-synonyms": ("wikipedia", "resources.wikipedia:WikipediaSynonyms"),
    "wikipedia-kinds": ("wikipedia", "resources.wikipedia:WikipediaKinds"),
    "web": ("web", "resources.web:WebSnippets"),
    "vocabulary": ("vocabulary", "resources.vocabulary:VocabularyPaths"),
}


def extractors(settings: KnowledgeSettings) -> dict[str, Callable[[], Extractor]]:
    """Picklable makers of the extractors that are installed and switched on."""
    return _makers(_EXTRACTORS, settings)


def resources(settings: KnowledgeSettings) -> dict[str, Callable[[], Resource]]:
    """Picklable makers of the resources that are installed and switched on."""
    return _makers(_RESOURCES, settings)


def _makers(
    table: dict[str, tuple[str, str]], settings: KnowledgeSettings
) -> dict[str, Callable[[], Any]]:
    available = {
        "wikipedia": settings.wikipedia and settings.wikipedia_store.exists(),
        "web": settings.searxng_url,
        "vocabulary": settings.used_vocabularies,
    }
    return {
        name: partial(_make, location, settings)
        for name, (source, location) in table.items()
        if available[source]
    }


def _make(location: str, settings: KnowledgeSettings) -> Any:
    return resolve_name(f"indexer.{location}")(settings)
