"""What an admin can choose about facet discovery."""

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
