"""What an admin can choose about facet discovery."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any, Literal

from indexer.knowledge import KnowledgeSettings
from lexicon import Lexicon


@dataclass(frozen=True)
class Options:
    lexicon: Lexicon
    knowledge: KnowledgeSettings
    method: Literal["default", "paper"] = "default"
    extractors: tuple[str, ...] | None = None  # None is all that are installed
    resources: tuple[str, ...] | None = None
    workers: int | None = None  # None is one for each core
    components: tuple[Any, ...] = ()  # a user's own extractors and resources
    host: Callable[[], Any] | None = None  # by which a local worker connects to the engine
    cluster: Callable[[], AbstractContextManager[Any]] | None = None  # an executor in their place
