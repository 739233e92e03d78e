"""Which outside knowledge a build may use, and where it is kept."""

from dataclasses import dataclass
from pathlib import Path

from lexicon import Lexicon


@dataclass(frozen=True)
class KnowledgeSettings:
    home: Path
    lexicon: Lexicon | None = None  # without it, vocabularies match by spelling alone
    wikipedia: bool = True
    vocabularies: tuple[str, ...] | None = None  # None is every installed one
    searxng_url: str | None = None
    web_budget: int = 500
    web_pages: int = 1
    web_pause: float = 1.0
    web_timeout: float = 30.0
    wikimedia_url: str = "https://dumps.wikimedia.org"
    contact: str | None = None

    @property
    def folder(self) -> Path:
        return self.home / "knowledge"

    @property
    def replaces_topics(self) -> bool:
        """Whether a vocabulary in use stands in for the built-in topics."""
        return False
