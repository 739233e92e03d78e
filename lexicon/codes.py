"""Texts as arrays of word codes, so that words and phrases can be counted in whole batches."""

import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexicon.arrays import Ints, column
from lexicon.words import singular

Codes = NDArray[np.uint64]

# A code is a hash of the word in the singular. Its lowest bit says whether it has a capital.
# Punctuation, which no phrase crosses, has the code 0.
CAPITALISED = np.uint64(1)
WORD = ~CAPITALISED
MIX = np.uint64(0x9E3779B97F4A7C15)

# Text is first folded to one byte a character, with all that is no letter below the ampersand.
_APOSTROPHE, _STOP, _BREAK, _END, _SPACE, _LETTER = 1, 2, 3, 4, 32, ord("&")
_END_OF_TEXT = "\uffff"
_CAPITALS = bytes([*range(65, 91), *range(192, 256)])
_SMALL = bytes([*range(97, 123), *range(128, 192)])
_LOWER, _UPPER = bytes.maketrans(_CAPITALS, _SMALL), bytes.maketrans(_SMALL, _CAPITALS)
# A possessive s, and apostrophes and stops inside a word.
_SILENT = (
    re.compile(rb"\x01(?<=[&-\xff].)(?:s(?![&-\xff])|(?=[&-\xff]))"),
    re.compile(rb"\x02(?<=[&-\xff].)(?=[&-\xff])"),
)
_FIRST_BYTES = np.array([(1 << 8 * count) - 1 for count in range(9)], np.uint64)
_HASHED, _ENDING = 32, 6  # letters; no more than the last six bear on a singular


@cache
def _folded() -> NDArray[np.uint8]:
    """The byte for each UTF-16 unit. Letters beyond ASCII share 64 in each case."""
    table = np.full(1 << 16, _SPACE, np.uint8)
    characters = np.arange(1 << 16, dtype=np.uint32).view("U1")
    other = 128 + np.strings.lower(characters).view(np.uint32) % 64
    np.copyto(
        table, other + 64 * np.strings.isupper(characters), "unsafe", np.strings.isalnum(characters)
    )
    table[:128] = np.where(table[:128] == _SPACE, _SPACE, range(128))
    marks = {
        "&": _LETTER,
        "'’": _APOSTROPHE,
        ".": _STOP,
        ',;:!?()[]"“”—–|': _BREAK,
        _END_OF_TEXT: _END,
    }
    for some, byte in marks.items():
        table[[*map(ord, some)]] = byte
    return table


def codes(texts: Iterable[str]) -> list[Codes]:
    """Those of each text. A call has a fixed cost, so give many texts at once."""
    whole = _END_OF_TEXT.join([*(text.replace(_END_OF_TEXT, " ") for text in texts), " " * 8])
    units = np.frombuffer(f" {whole}".encode("utf-16-le", "surrogatepass"), "<u2")
    text = _folded().take(units).tobytes()
    for pattern in _SILENT:
        text = pattern.sub(b"", text)
    folded = np.frombuffer(text, np.uint8)
    letters = folded >= _LETTER
    edges = np.flatnonzero(letters[1:] != letters[:-1]) + 1
    starts, breaks = edges[::2], np.flatnonzero((folded >= _STOP) & (folded <= _END))
    places = np.searchsorted(starts, breaks)
    found = np.insert(_hashes(text, starts, edges[1::2] - starts), places, 0)
    ends = (places + np.arange(len(breaks)))[folded[breaks] == _END].tolist()
    return [found[start + 1 : end] for start, end in zip([-1, *ends], ends, strict=False)]


def _hashes(text: bytes, starts: Ints, lengths: Ints) -> Codes:
    lower = np.frombuffer(bytearray(text.translate(_LOWER)), np.uint8)
    written = _eight(text, starts, lengths)
    capitalised = written != _eight(lower, starts, lengths)
    acronym = capitalised & (lengths > 1) & (lengths <= 4)  # US is not us, nor AIDS aid.
    at = np.flatnonzero(acronym)
    acronym[at] = written[at] == _eight(text.translate(_UPPER), starts[at], lengths[at])

    last = lower[starts + lengths - 1]
    at = np.flatnonzero(
        (last == ord("s")) | (last == ord("e")) & (lower[starts + lengths - 2] == ord("i"))
    )
    at = at[~acronym[at]]
    size = np.minimum(lengths[at], _ENDING)
    endings, back = np.unique(
        _eight(lower, starts[at] + lengths[at] - size, size), return_inverse=True
    )
    lost, letter = np.divmod(column(_singular_ending, endings.tolist(), int)[back], 256)
    lengths[at] -= lost
    lower[starts[at] + lengths[at] - 1] = letter

    hashes = _mixed(_eight(lower, starts, lengths) + acronym * MIX)
    for done in range(8, _HASHED, 8):
        at = np.flatnonzero(lengths > done)
        hashes[at] = _mixed(hashes[at] + _eight(lower, starts[at] + done, lengths[at] - done))
    return np.asarray(hashes & WORD | capitalised)


def _eight(text: Any, starts: Ints, lengths: Ints) -> Codes:
    """The first eight bytes of each span, or as many as it has, as a number."""
    everywhere = np.ndarray(len(text) - 7, "<u8", text, strides=(1,))
    return np.asarray(everywhere[starts] & _FIRST_BYTES[np.minimum(lengths, 8)])


def _mixed(values: Codes) -> Codes:
    values = values * MIX
    return (values ^ values >> np.uint64(32)) * MIX


@lru_cache(1 << 16)
def _singular_ending(letters: int) -> int:
    """How many letters the singular loses, times 256, plus its last letter."""
    ending = letters.to_bytes(_ENDING, "little").rstrip(b"\0").decode("latin-1")
    stem = singular(ending)
    return 256 * (len(ending) - len(stem)) + ord(stem[-1])


def document_frequencies(texts: Iterable[Codes]) -> dict[int, int]:
    """How many of the texts hold each word, by its code without the capital."""
    zero = np.zeros(1, np.uint64)  # It starts each sorted text, so that no two texts' words meet.
    found = np.concatenate([zero, *(part for one in texts for part in (zero, np.sort(one & WORD)))])
    distinct, counts = np.unique(found[1:][found[1:] > found[:-1]], return_counts=True)
    return dict(zip(distinct.tolist(), counts.tolist(), strict=True))


class CodeIndex:
    """Finds codes in a sorted list, several times faster than a binary search."""

    def __init__(self, distinct: Sequence[int] | Codes) -> None:
        self._codes = np.append(np.asarray(distinct, np.uint64), np.iinfo(np.uint64).max)
        bits = (4 * len(self._codes)).bit_length()
        self._shift = np.uint64(64 - bits)
        prefixes = np.arange(1 << bits, dtype=np.uint64) << self._shift
        self._starts = np.searchsorted(self._codes, prefixes)

    def find(self, wanted: Codes) -> Ints:
        """The place of each, or -1."""
        at = self._starts.take((wanted >> self._shift).view(np.int64))
        behind = np.flatnonzero(self._codes.take(at) < wanted)
        while len(behind):
            at[behind] += 1
            behind = behind[self._codes[at[behind]] < wanted[behind]]
        return np.where(self._codes.take(at) == wanted, at, -1)
