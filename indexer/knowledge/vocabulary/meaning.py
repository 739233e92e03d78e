"""Placing an article in a taxonomy by what it means, whatever words it uses."""

import hashlib
import math
import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from indexer.document import Document
from indexer.knowledge.phrases import Memo
from indexer.knowledge.vocabulary.model import Entry, Vocabulary
from indexer.progress import Progress, silent
from lexicon import Lexicon
from lexicon.english import english
from lexicon.words import FUNCTION_WORDS

Vector = NDArray[np.float32]

_LOWER_CASE_WORD = re.compile(r"(?<![\w'’])[a-z]{3,}\b")
_CHARACTERS_READ = 5000
_KEYWORDS = 20
_TOKENS = 40
_TEMPERATURE = 0.03
_LEAST_LIKENESS = 0.33  # of the nearest entry; below it, the taxonomy does not cover the article
_LEAST_SHARE = 0.5
_LEAST_SUPPORT = 0.25


class Gist(NamedTuple):
    keywords: list[str]
    vector: Vector


class GistReader:
    """Encodes the headline and the commonest telling words.

    They cover the whole article in a few tokens, and leave out the names, which would draw
    a famine in Somalia towards "Africa Travel".
    """

    def __init__(self, lexicon: Lexicon) -> None:
        self._encoder, self._english = lexicon.encoder(), english(lexicon)
        self._weights = Memo(self._weight)

    def read(self, document: Document) -> Gist:
        counts = Counter(_LOWER_CASE_WORD.findall(document.text, 0, _CHARACTERS_READ))
        weights = {word: count * self._weights[word] for word, count in counts.items()}
        keywords = sorted(filter(weights.get, weights), key=lambda word: -weights[word])[:_KEYWORDS]
        text = f"{document.text[: document.body_start].strip()}. {' '.join(keywords)}"
        return Gist(keywords, self._encoder.encode([text], _TOKENS)[0])

    def _weight(self, word: str) -> float:
        if word in FUNCTION_WORDS:
            return 0
        entry = self._english.entry(word)
        return (0.3 + 0.7 * entry.noun_share) / (1 + math.log1p(entry.uses / 40)) if entry else 1


def entry_vectors(vocabulary: Vocabulary, lexicon: Lexicon, progress: Progress = silent) -> Vector:
    """A row for each entry, computed once and then shared between processes."""
    texts = [_described(vocabulary, entry) for entry in vocabulary.entries.values()]

    def encode(folder: Path) -> None:
        rows = []
        with progress("Encoding concepts", len(texts)) as advance:
            for text in texts:
                rows.append(lexicon.encoder().encode([text], 64)[0])
                advance(1)
        np.save(folder / "vectors.npy", np.array(rows))

    digest = hashlib.sha256(repr((lexicon.encoder_folder().name, texts)).encode()).hexdigest()
    folder = lexicon.folder(f"vocabulary-{digest[:16]}", encode)
    return np.asarray(np.load(folder / "vectors.npy", mmap_mode="r"))


def _described(vocabulary: Vocabulary, entry: Entry) -> str:
    above = ", ".join(step.label for step in reversed(vocabulary.path(entry)[-3:-1]))
    label = f"{entry.label} ({above})" if above else entry.label
    return f"{label}: {entry.definition or ', '.join(entry.synonyms)}".removesuffix(": ")


class Taxonomy:
    def __init__(self, vocabulary: Vocabulary, lexicon: Lexicon) -> None:
        self._entries = list(vocabulary.entries.values())
        self._rows = {key: row for row, key in enumerate(vocabulary.entries)}
        self._vectors = entry_vectors(vocabulary, lexicon)
        paths = [[self._rows[step.key] for step in vocabulary.path(e)] for e in self._entries]
        self._depths = np.array([len(path) for path in paths])
        cells = np.concatenate(paths), np.repeat(np.arange(len(paths)), self._depths)
        self._holds = csr_array((np.ones(len(cells[0]), np.float32), cells), (len(paths),) * 2)

    def likeness(self, article: Vector) -> Vector:
        return self._vectors @ article

    def support(self, likeness: Vector, entry: Entry) -> float:
        """From 1 up, the article is near enough to the entry for its name to be believed."""
        return float(likeness[self._rows[entry.key]]) / _LEAST_SUPPORT

    def place(self, likeness: Vector) -> Entry | None:
        """The deepest entry whose branch holds most of the entries that the article is like."""
        nearest = likeness.max()
        votes = np.exp((likeness - nearest) / _TEMPERATURE)
        depths = self._depths * (self._holds @ votes > _LEAST_SHARE * votes.sum())
        return (
            self._entries[depths.argmax()] if nearest >= _LEAST_LIKENESS and depths.any() else None
        )
