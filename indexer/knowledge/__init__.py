"""Importing and storing outside knowledge: Wikipedia, web results and users' vocabularies."""

from indexer.knowledge.settings import KnowledgeSettings

__all__ = ["KnowledgeSettings"]
