"""Which outside knowledge a build may use, and where it is kept."""

from dataclasses import dataclass
from pathlib import Path

from indexer.knowledge.errors import KnowledgeFileError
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
    def wikipedia_store(self) -> Path:
        return self.home / "knowledge" / "wikipedia.sqlite"

    @property
    def web_cache(self) -> Path:
        return self.home / "knowledge" / "web.sqlite"

    @property
    def vocabulary_folder(self) -> Path:
        return self.home / "knowledge" / "vocabularies"

    @property
    def installed_vocabularies(self) -> dict[str, Path]:
        return {path.stem: path for path in sorted(self.vocabulary_folder.glob("*.json"))}

    @property
    def used_vocabularies(self) -> list[Path]:
        installed = self.installed_vocabularies
        chosen = installed if self.vocabularies is None else self.vocabularies
        names = [name for name in chosen if name != "none"]
        if unknown := [name for name in names if name not in installed]:
            raise KnowledgeFileError(
                f"FACETWIRE_VOCABULARIES names {unknown[0]!r}, which is not imported. "
                "See what is with: facetwire knowledge list"
            )
        return [installed[name] for name in dict.fromkeys(names)]

    @property
    def sources(self) -> list[str]:
        """Those that are installed and switched on."""
        usable = {
            "wikipedia": self.wikipedia and self.wikipedia_store.exists(),
            "web": self.searxng_url,
            "vocabulary": self.used_vocabularies,
        }
        return [source for source in usable if usable[source]]

    @property
    def replaces_topics(self) -> bool:
        """Whether a vocabulary in use stands in for the built-in topics."""
        from indexer.knowledge.vocabulary.model import Vocabulary

        return any(Vocabulary.load(path).replaces_topics for path in self.used_vocabularies)
