"""The imagery, sayings and affixes in naming/data, indexed for look-up."""

import tomllib
import zlib
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from lexicon import Lexicon
from naming.embeddings import Embeddings, Vector, unit
from naming.weights import data_file


@dataclass(frozen=True)
class Theme:
    cues: list[str]
    images: list[str]
    figures: list[str]
    is_manner: bool
    is_grave: bool


@dataclass(frozen=True)
class Kind:
    """The words that frame a subject as a podcast, a newsletter and so on."""

    name: str
    cues: list[str]
    heads: list[str]
    leads: list[str]
    endings: list[str]

    @property
    def is_brand(self) -> bool:
        """Whether it wants a coined name, closed up, rather than a title."""
        return self.name in ("product", "any")


class Thesaurus:
    def __init__(self, lexicon: Lexicon, meanings: Embeddings) -> None:
        themes, sayings = data_file("themes.txt"), data_file("sayings.txt")
        self.themes = [_theme(line) for line in _lines(themes)]
        figures = [figure for theme in self.themes for figure in theme.figures]
        self.famous = frozenset(", ".join(_lines(sayings)).split(", "))
        self.sayings = sorted({*figures, *self.famous})
        self.sayings_with: dict[str, list[str]] = defaultdict(list)
        for saying in self.sayings:
            for word in dict.fromkeys(saying.lower().split()):
                self.sayings_with[word].append(saying)

        affixes = tomllib.loads(data_file("affixes.toml"))
        self.hosts: list[str] = affixes["hosts"].split()
        self.filler = frozenset(affixes["filler"].split())
        self.clippings: dict[str, str] = affixes["clippings"]
        self.kinds = {
            name: Kind(name, **{field: words.split() for field, words in lists.items()})
            for name, lists in affixes["kinds"].items()
        }

        images = {image for t in self.themes if not t.is_manner for image in t.images}
        texts = [*self.sayings, *sorted(image for image in images if image not in meanings)]
        self._rows = {text: row for row, text in enumerate(texts)}

        def build(folder: Path) -> None:
            np.save(folder / "texts.npy", [meanings.of_text(text) for text in texts])
            vectors = [
                meanings.of_text(", ".join(theme.cues)) + meanings.of_bag(theme.images) / 2
                for theme in self.themes
            ]
            np.save(folder / "themes.npy", unit(np.array(vectors)))

        version = zlib.crc32(f"{themes}{texts}".encode())
        folder = lexicon.folder(f"naming-themes-2-{version:08x}", build)
        self.theme_vectors: Vector = np.load(folder / "themes.npy")
        self._vectors: Vector = np.load(folder / "texts.npy")
        self._meanings = meanings

    def vector(self, text: str) -> Vector:
        """The meaning of a saying or a word."""
        row = self._rows.get(text)
        return self._meanings.of_word(text) if row is None else self._vectors[row]


def _lines(text: str) -> list[str]:
    return [line for line in text.splitlines() if line and not line.startswith("#")]


def _theme(line: str) -> Theme:
    cues, images, figures = line.lstrip("~!").split(" | ")
    return Theme(
        cues.split(", "), images.split(), figures.split(", "), line[0] == "~", line[0] == "!"
    )
