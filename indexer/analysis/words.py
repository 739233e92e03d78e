"""Text as an array of word codes, so that phrases can be counted in whole batches at once."""

import re
from functools import lru_cache
from hashlib import blake2b
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray

Codes = NDArray[np.uint64]

# A code is a hash of the word in the singular. Its lowest bit says whether it has a capital.
CAPITALISED = np.uint64(1)
WORD = ~CAPITALISED
BREAK = bytes(8)  # The code of punctuation, which no phrase crosses.

FUNCTION_WORDS = frozenset(
    files("indexer.analysis").joinpath("data/function-words.txt").read_text("utf-8").split()
)
_PIECE = re.compile(r"[^\W_]+(?:['’&.][^\W_]+)*|[,;:.!?()\[\]\"“”—–|]")
_POSSESSIVE = re.compile(r"'s\b")
_OTHER_PUNCTUATION = re.compile(r"[^\x00-\x7f](?<!\w)")
_PUNCTUATION_TO_SPACE = bytes(
    byte if byte > 127 or chr(byte).isalnum() else 32 for byte in range(256)
)
_LONGEST_WORD = 40


def singular(word: str) -> str:
    """Harman's S-stemmer: not always a real word, but the same for both numbers."""
    if len(word) < 4 or word[-1] != "s" or word.endswith(("ss", "us", "is")) or word == "news":
        return word[:-2] + "y" if word.endswith("ie") and len(word) > 4 else word
    if word.endswith("ies") and len(word) > 5:
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "xes", "ches", "shes")) else word[:-1]


def _plain(piece: str) -> str:
    return re.sub(r"['’]s$|['’.]", "", piece)[:_LONGEST_WORD]


@lru_cache(1 << 17)
def _packed_codes(token: str) -> bytes:
    packed = b""
    for piece in _PIECE.findall(token):
        if not piece[0].isalnum():
            packed += BREAK
            continue
        word = _plain(piece)
        lower = word.lower()
        acronym = 1 < len(word) <= 4 and word.isupper()  # US is not us, nor AIDS aid.
        digest = blake2b((word if acronym else singular(lower)).encode(), digest_size=8).digest()
        packed += bytes([digest[0] & 254 | (word != lower)]) + digest[1:]
    return packed


def codes(text: str) -> Codes:
    return np.frombuffer(b"".join(map(_packed_codes, text.split())), "<u8")


def words(text: str) -> list[str]:
    """The words of a text in lower case, without full stops, apostrophes or a possessive s."""
    text = _POSSESSIVE.sub("", text.lower().replace("’", "'"))
    if not text.isascii():
        text = _OTHER_PUNCTUATION.sub(" ", text)
    # Bytes translate many times faster than text does.
    found = text.encode().translate(_PUNCTUATION_TO_SPACE, b"'.").decode().split()
    if max(map(len, found), default=0) > _LONGEST_WORD:
        return [word[:_LONGEST_WORD] for word in found]
    return found
