"""How often letters follow one another in English words."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import numpy as np
import orjson
from numpy.typing import NDArray

BASE = 27  # 0 is the edge of a word; 1 to 26 are a to z
_CODES = bytes(max(0, byte - 96) if byte < 123 else 0 for byte in range(256))
_VOWELS = re.compile(r"[aeiouy]+")
_DISCOUNT = 0.75


def codes(words: Sequence[str]) -> NDArray[np.int64]:
    """A row of letter codes for each word, filled out with zeros to at least four."""
    width = max(4, max(map(len, words), default=0))
    joined = "".join(word.ljust(width) for word in words).encode("ascii").translate(_CODES)
    return np.frombuffer(joined, np.uint8).reshape(-1, width).astype(np.int64)


def ngrams(rows: NDArray[np.int64], length: int) -> NDArray[np.int64]:
    """The number of the n-gram that starts at each place of each row."""
    places = rows.shape[1] - length + 1
    numbers = rows[:, :places]
    for step in range(1, length):
        numbers = numbers * BASE + rows[:, step : step + places]
    return numbers


def _grams(word: str, length: int) -> list[int]:
    """The number of the n-gram that ends at each letter, and at the end of the word."""
    size, gram = BASE**length, 0
    return [gram := (gram * BASE + code) % size for code in f"{word} ".encode().translate(_CODES)]


def clusters(word: str) -> list[str]:
    """The consonants before, between and after the word's vowels; the outer two may be empty."""
    return _VOWELS.split(word)


def compile_letters(words: Sequence[str], folder: Path) -> None:
    rows = codes([f"   {word} " for word in words])
    lengths = np.array([len(word) for word in words])
    grams = ngrams(rows, 4)
    seen = grams[np.arange(grams.shape[1]) <= lengths[:, None]]
    counts = np.bincount(seen, minlength=BASE**4).reshape((BASE,) * 4).astype(np.float64)
    tables = [counts.sum(axis=tuple(range(4 - order))) for order in (1, 2, 3)] + [counts]
    chance = tables[0] / tables[0].sum()
    for order, table in enumerate(tables[1:], 2):
        np.save(folder / f"counts{order}.npy", table.astype(np.int32).ravel())
        # Absolute discounting, backed off to the shorter history.
        total = table.sum(axis=-1, keepdims=True)
        spare = np.where(total, _DISCOUNT * (table > 0).sum(axis=-1, keepdims=True), 1)
        chance = (np.maximum(table - _DISCOUNT, 0) + spare * chance) / np.maximum(total, 1)
        np.save(folder / f"chances{order}.npy", np.log(chance).astype(np.float32).ravel())
    split = [clusters(word) for word in words]
    edges = [Counter(runs[side] for runs in split if len(runs) > 1) for side in (0, -1)]
    (folder / "clusters.json").write_bytes(orjson.dumps(edges))


class Letters:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.counts = {order: self._table(f"counts{order}") for order in (2, 3, 4)}
        self._chances = {order: self._table(f"chances{order}").data for order in (3, 4)}
        self._triples = self.counts[3].data

    def log_chances(self, word: str, order: int) -> list[float]:
        """For each letter and then the word's end, its log probability after those before it."""
        return [float(self._chances[order][gram]) for gram in _grams(word, order)]

    def rarest_triple(self, word: str) -> float:
        """The log of the count of the word's rarest three letters, its edges being letters."""
        return math.log1p(min(self._triples[gram] for gram in _grams(word, 3)[1:]))

    def onset(self, consonants: str) -> float:
        """The log of the number of words that begin with just these consonants."""
        return math.log1p(self._edges[0].get(consonants, 0))

    def coda(self, consonants: str) -> float:
        """The log of the number of words that end with just these consonants."""
        return math.log1p(self._edges[1].get(consonants, 0))

    def medial(self, consonants: str) -> float:
        """How well these consonants divide into one syllable's end and the next one's start."""
        return max(
            min(self.coda(consonants[:cut]), self.onset(consonants[cut:]))
            for cut in range(min(len(consonants), 5) + 1)
        )

    @cached_property
    def _edges(self) -> list[dict[str, int]]:
        edges: list[dict[str, int]] = orjson.loads((self._folder / "clusters.json").read_bytes())
        return edges

    def _table(self, name: str) -> NDArray[np.generic]:
        return np.asarray(np.load(self._folder / f"{name}.npy", mmap_mode="r"))
