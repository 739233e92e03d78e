"""The words around the mentions of names, as one array of word codes."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from scipy.sparse import csr_array

from indexer.extractors.names.evidence import MentionContext
from indexer.hierarchies.kinds import kinds
from indexer.text.phrases import phrase_codes
from lexicon.arrays import Flags, Ints
from lexicon.codes import CAPITALISED, MIX, WORD, CodeIndex, Codes, codes
from lexicon.vectors import Vectors
from lexicon.words import FUNCTION_WORDS

BITS = 20  # of a hashed feature's number
_REACH = 8  # words on each side
# All punctuation has one code, so the marks that tell something are spelt as words.
_MARKS = {",": "comma", "'s ": "owns", "’s ": "owns", "(": "bracket", "“": "quote", "”": "unquote"}
_SPELT = {mark: f" xx{word} " for mark, word in _MARKS.items()}
[[_COMMA], _SMALL_WORDS] = codes([_SPELT[","], " ".join([*FUNCTION_WORDS, *_SPELT.values()])])
_PLAIN = CodeIndex(np.unique(_SMALL_WORDS))


class Contexts:
    """Each method gives a row for every name. A step of -1 is the word before a mention."""

    def __init__(self, contexts: Sequence[Sequence[MentionContext]]) -> None:
        sides = [side for some in contexts for context in some for side in context]
        for mark, word in _SPELT.items():
            sides = [side.replace(mark, word) for side in sides]
        self._words = np.zeros((len(sides) // 2, 2 * _REACH + 1), np.uint64)
        found = codes(sides)
        for row, before, after in zip(self._words, found[::2], found[1::2], strict=True):
            row[max(_REACH - len(before), 0) : _REACH] = before[-_REACH:]
            row[_REACH + 1 : _REACH + 1 + len(after)] = after[:_REACH]
        self._counts = np.array([*map(len, contexts)], int)
        shares = np.repeat(np.float32(1) / (self._counts + 1), self._counts).astype(np.float32)
        self._mean = csr_array(
            (shares, np.arange(len(shares)), np.cumsum([0, *self._counts])),
            (len(contexts), len(shares)),
        )

    def neighbours(self) -> csr_array:
        """Hashed features: the nearest words and their shapes, alone and in pairs."""
        words = self._at([-1, 1, -2, 2])
        shapes = np.where(_is_plain(words) | (words == 0), words & WORD, 1 + (words & CAPITALISED))
        words, near = words & WORD, shapes[:, :2] * MIX
        pairs = near + words[:, 2:], near + shapes[:, 2:], near[:, :1] + shapes[:, 1:2]
        found = np.hstack([words[:, :2], shapes[:, :2], *pairs])
        found = (found * MIX + np.arange(found.shape[1], dtype=np.uint64)) * MIX >> 64 - BITS
        return self._shares(found.astype(int), 1 << BITS).sqrt()

    def listed(self, fact: str, steps: Sequence[int], comma: bool = False) -> Vectors:
        """By kind, how often the longest phrase that ends at one of the steps is in its list.

        With `comma`, only in apposition: "the mayor, Ada Cole" or "Ada Cole, 24, a striker".
        """
        index, listing = _phrases(fact)
        found, code = np.array(-1), np.uint64(0)
        for back in range(3):
            code = code + (self._at(np.subtract(steps, back)) & WORD) * np.power([MIX], back)
            longer = index.find(code.ravel()).reshape(code.shape)
            found = np.where(longer >= 0, longer, found)
        if comma:
            found = np.where(self._at(np.sign(steps[:1])) == _COMMA, found, -1)
        # The square root lets a few descriptions count among many bare mentions.
        return np.asarray((self._shares(found, listing.shape[0]) @ listing).sqrt().toarray())

    def _at(self, steps: Sequence[int] | Ints) -> Codes:
        return self._words[:, np.add(steps, _REACH)]

    def _shares(self, found: Ints, width: int) -> csr_array:
        """`found` has each context's columns, or -1."""
        ends = np.cumsum(np.r_[0, (found >= 0).sum(axis=1)])
        held = np.ones(ends[-1], np.float32), found[found >= 0], ends
        return self._mean @ csr_array(held, (len(found), width))


def _is_plain(words: Codes) -> Flags:
    return _PLAIN.find(words.ravel() & WORD).reshape(words.shape) >= 0


@cache
def _phrases(fact: str) -> tuple[CodeIndex, csr_array]:
    """The phrases in these lists, and the kinds that list each."""
    listed = [(at, one) for at, kind in enumerate(kinds().values()) for one in kind.listed(fact)]
    found = np.array(phrase_codes(phrase for _, phrase in listed), np.uint64)
    distinct, rows = np.unique(found, return_inverse=True)
    cells = np.ones(len(rows), np.float32), (rows, [at for at, _ in listed])
    return CodeIndex(distinct), csr_array(cells, (len(distinct), len(kinds())))
