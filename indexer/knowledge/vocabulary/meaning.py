"""Placing an article in a taxonomy by what its opening means, whatever words it uses."""

import hashlib
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from indexer.document import Document
from indexer.knowledge.vocabulary.model import Entry, Vocabulary
from indexer.progress import Progress, silent
from lexicon import Lexicon

Vector = NDArray[np.float32]

OPENING_TOKENS = 48
_TEMPERATURE = 0.03
_LEAST_LIKENESS = 0.27  # of the nearest entry; below it, the taxonomy does not cover the article
_LEAST_SHARE = 0.5
_LEAST_SUPPORT = 0.2


def opening(document: Document, lexicon: Lexicon) -> Vector:
    vector: Vector = lexicon.encoder().encode([document.text], OPENING_TOKENS)[0]
    return vector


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
