"""Finding many words and phrases in a batch of documents."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from indexer.document import Document
from lexicon.words import WORD, codes

_LEAD_WORDS = 50
_MIX = 0x9E3779B97F4A7C15
_SIEVE_SHIFT = np.uint64(64 - 22)


class Matches(NamedTuple):
    """Parallel arrays, with one entry for each occurrence of a phrase."""

    document: NDArray[np.intp]
    phrase: NDArray[np.intp]
    position: NDArray[np.intp]  # in words from the start of the body; negative in the headline
    capitalised: NDArray[np.bool_]  # whether its first word is
    shape: tuple[int, int]

    def total(self, weights: NDArray[np.floating] | None = None) -> csr_array:
        """Documents by phrases: the occurrences, each counted at its weight."""
        values = np.ones(len(self.phrase)) if weights is None else weights
        where = (self.document.astype(np.int32), self.phrase.astype(np.int32))
        return csr_array((values.astype(np.float32), where), self.shape)


def position_weights(matches: Matches) -> NDArray[np.float64]:
    """A word counts three times in the headline and twice in the lead."""
    return 1.0 + (matches.position < 0) + (matches.position < _LEAD_WORDS)


def phrase_code(phrase: str) -> int:
    """Equal for spellings that differ only in case, hyphens or number."""
    combined = 0
    for code in (codes(phrase) & WORD).tolist():
        if code:
            combined = (combined * _MIX + code) % (1 << 64)
    return combined


class PhraseTable:
    """Phrases, each known by its place in the list. Of those with one code the first counts."""

    def __init__(self, phrases: Sequence[str]) -> None:
        self.size = len(phrases)
        found = np.array([phrase_code(phrase) for phrase in phrases], np.uint64)
        self._codes, self._places = np.unique(found, return_index=True)
        self._longest = max((np.count_nonzero(codes(phrase)) for phrase in phrases), default=0)
        # One look in this table spares most words a binary search.
        self._sieve = np.zeros(1 << 22, bool)
        self._sieve[self._codes >> _SIEVE_SHIFT] = True

    def place(self, phrase: str) -> int:
        """The place at which one of the table's phrases is counted."""
        return int(self._places[np.searchsorted(self._codes, np.uint64(phrase_code(phrase)))])

    def find(self, documents: Sequence[Document], longest_only: bool = False) -> Matches:
        """With `longest_only`, "palm oil" is not also a use of "oil"."""
        cased = np.concatenate([np.empty(0, np.uint64), *(one.codes for one in documents)])
        stream = cased & WORD
        spans: list[tuple[NDArray[np.intp], NDArray[np.intp]]] = []
        window = stream
        for length in range(1, self._longest + 1):
            if length > 1:
                window = window[:-1] * np.uint64(_MIX) + stream[length - 1 :]
            starts = np.flatnonzero(self._sieve[window >> _SIEVE_SHIFT])
            starts = starts[stream[starts] != 0]
            slots = np.searchsorted(self._codes, window[starts]) % len(self._codes)
            hit = self._codes[slots] == window[starts]
            spans.append((starts[hit], self._places[slots[hit]]))
        if longest_only:
            covered = np.zeros(len(stream), bool)
            for length in range(len(spans), 0, -1):
                starts, places = spans[length - 1]
                free = ~(covered[starts] & covered[starts + length - 1])
                spans[length - 1] = starts[free], places[free]
                for step in range(length):
                    covered[starts + step] = True
        nothing = np.empty(0, np.intp)
        starts = np.concatenate([nothing, *(span[0] for span in spans)])
        lengths = np.array([len(document.codes) for document in documents], np.intp)
        owner = np.repeat(np.arange(len(documents)), lengths)[starts]
        bodies = (
            np.cumsum(lengths) - lengths + np.array([one.title_codes for one in documents], np.intp)
        )
        places = np.concatenate([nothing, *(span[1] for span in spans)])
        capitalised = cased[starts] != stream[starts]
        return Matches(
            owner, places, starts - bodies[owner], capitalised, (len(documents), self.size)
        )
