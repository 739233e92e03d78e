"""A vocabulary as it is stored, whatever format it came in."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path

from indexer.knowledge.errors import KnowledgeFileError
from indexer.knowledge.files import replacing

FORMAT = 1
DEEPEST = 50
TOPICS = "Topics"


@dataclass
class Entry:
    key: str  # the vocabulary's own identifier where it has one
    label: str
    parent: str | None = None
    synonyms: list[str] = field(default_factory=list)
    definition: str = ""
    is_heading: bool = False  # groups concepts, but is not one to look for


@dataclass
class Vocabulary:
    facet: str
    entries: dict[str, Entry]
    licence: str = ""
    source: str = ""
    replaces_topics: bool = False
    by_meaning: bool = False

    def path(self, entry: Entry) -> list[Entry]:
        """From the top down to `entry`."""
        return [*self.path(self.entries[entry.parent]), entry] if entry.parent else [entry]

    def save(self, target: Path) -> None:
        entries = [vars(entry) for entry in self.entries.values()]
        stored = vars(self) | {"format": FORMAT, "entries": entries}
        try:
            with replacing(target) as draft:
                draft.write_text(json.dumps(stored), "utf-8")
        except OSError as error:
            raise KnowledgeFileError(f"Cannot write {target}: {error.strerror}.") from error

    @classmethod
    def load(cls, path: Path) -> "Vocabulary":
        try:
            stored = json.loads(path.read_bytes())
            if stored.pop("format") > FORMAT:
                raise ValueError("a later release of Facetwire made it")
            entries = {entry["key"]: Entry(**entry) for entry in stored.pop("entries")}
            return cls(entries=entries, **stored)
        except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
            raise KnowledgeFileError(
                f"Cannot read the vocabulary {path}: {error}. Import it again, "
                f"or run: facetwire knowledge remove {path.stem}"
            ) from error


def as_tree(entries: Iterable[Entry], retired: set[str]) -> dict[str, Entry]:
    """The live entries, each under its nearest live ancestor. A loop is cut where it closes."""
    every = {entry.key: entry for entry in entries}
    parents = {key: entry.parent if entry.parent in every else None for key, entry in every.items()}
    tree = {}
    for key, entry in every.items():
        ancestors = [key]
        while parent := parents[ancestors[-1]]:
            if parent in ancestors:
                parents[ancestors[-1]] = None
            elif len(ancestors) == DEEPEST:
                raise ValueError(f"{entry.label!r} is more than {DEEPEST} levels deep")
            else:
                ancestors.append(parent)
        live = [each for each in ancestors if every[each].label and each not in retired]
        if live[:1] == [key]:
            label = " ".join(entry.label.split())
            tree[key] = replace(entry, label=label, parent=live[1] if live[1:] else None)
    return tree


def in_english(texts: Iterable[tuple[str | None, str]]) -> list[str]:
    """Of pairs of language tag and text, the English or else the untagged texts."""
    tagged = sorted(((tag or "").lower(), text.strip()) for tag, text in texts if text.strip())
    english = [text for tag, text in tagged if tag.partition("-")[0] == "en"]
    return english or [text for tag, text in tagged if not tag]
