"""Extractors and resources that draw on Wikipedia, the web and the user's vocabularies."""

from collections.abc import Callable

from indexer.knowledge.settings import KnowledgeSettings
from indexer.terms import Extractor, Resource

__all__ = ["KnowledgeSettings", "extractors", "resources"]


def extractors(settings: KnowledgeSettings) -> dict[str, Callable[[], Extractor]]:
    return {}


def resources(settings: KnowledgeSettings) -> dict[str, Callable[[], Resource]]:
    return {}
