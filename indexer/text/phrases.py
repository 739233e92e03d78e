"""Finding many words and phrases in a batch of documents."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array, csr_array

from indexer.document import Document
from lexicon.arrays import Groups, column
from lexicon.codes import MIX, WORD, CodeIndex, Codes, codes

_LEAD_WORDS = 50
_NO_CODES = np.empty(0, np.uint64)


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
        # A phrase's occurrences are already in order, so by columns nothing needs sorting.
        return csr_array(csc_array((values.astype(np.float32), where), self.shape))


def position_weights(matches: Matches) -> NDArray[np.float64]:
    """A word counts three times in the headline and twice in the lead."""
    return 1.0 + (matches.position < 0) + (matches.position < _LEAD_WORDS)


def phrase_codes(phrases: Iterable[str]) -> list[int]:
    """Equal for spellings that differ only in case, hyphens or number."""
    return list(_prefixes(phrases)[0].tolist())


def _prefixes(phrases: Iterable[str]) -> tuple[Codes, Codes]:
    """The code of each phrase, and those of all their shorter beginnings."""
    each = codes(phrases)
    words = np.concatenate([_NO_CODES, *each]) & WORD
    owners = np.repeat(np.arange(len(each)), column(len, each, int))[words != 0]
    words, whole, shorter = words[words != 0], np.zeros(len(each), np.uint64), [_NO_CODES]
    ranks = Groups(owners).ranks()
    for rank in range(ranks.max(initial=-1) + 1):
        some = owners[ranks == rank]
        shorter += [whole[some]] * (rank > 0)
        whole[some] = whole[some] * MIX + words[ranks == rank]
    return whole, np.concatenate(shorter)


class PhraseTable:
    """Phrases, each known by its place in the list. Of those with one code the first counts."""

    def __init__(self, phrases: Sequence[str]) -> None:
        self.size = len(phrases)
        whole, shorter = _prefixes(phrases)
        found, first, back = np.unique(np.append(whole, shorter), True, True)
        self.places = first[back[: self.size]]  # at which each phrase is counted
        self._index = CodeIndex(found)
        # By the place of a code, where the last is for a code that is not there.
        self._phrase = np.append(np.where((first < self.size) & (found != 0), first, -1), -1)
        self._goes_on = np.append(np.isin(found, shorter), False)

    def find(self, documents: Sequence[Document], longest_only: bool = False) -> Matches:
        """With `longest_only`, "palm oil" is not also a use of "oil"."""
        cased = np.concatenate([_NO_CODES, *(one.codes for one in documents)])
        stream = cased & WORD
        spans: list[tuple[NDArray[np.intp], NDArray[np.intp]]] = []
        starts, window = np.arange(len(stream)), stream
        while len(starts):
            found = self._index.find(window)
            phrases = self._phrase.take(found)
            hits, more = np.flatnonzero(phrases >= 0), np.flatnonzero(self._goes_on.take(found))
            spans.append((starts[hits], phrases[hits]))
            starts = starts[more]  # Each document ends in a break, at which no phrase goes on.
            window = window[more] * MIX + stream[starts + len(spans)]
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
