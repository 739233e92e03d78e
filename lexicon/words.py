"""Text as an array of word codes, so that phrases can be counted in whole batches at once."""

import re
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
    files("lexicon").joinpath("data/function-words.txt").read_text("utf-8").split()
)
_PIECE = re.compile(r"[^\W_]+(?:['’&.][^\W_]+)*|[,;:.!?()\[\]\"“”—–|]")
_POSSESSIVE = re.compile(rb"'[sS]\b")
_GENERAL_PUNCTUATION = re.compile(rb"\xe2\x80.")  # Quotation marks and dashes, in UTF-8.
_OTHER_PUNCTUATION = re.compile(r"[^\x00-\x7f](?<!\w)")
_LOWER_CASE_WORDS = bytes(b if b > 127 or chr(b).isalnum() else 32 for b in range(256)).lower()
_MOST_REMEMBERED = 400_000


def singular(word: str) -> str:
    """Harman's S-stemmer: not always a real word, but the same for both numbers."""
    if len(word) < 4 or word[-1] != "s" or word.endswith(("ss", "us", "is")) or word == "news":
        return word[:-2] + "y" if word.endswith("ie") and len(word) > 4 else word
    if word.endswith("ies") and len(word) > 5:
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "xes", "ches", "shes")) else word[:-1]


class _PackedCodes(dict[str, bytes]):
    """The codes of each token. A plain dictionary, as this is the indexer's busiest look-up."""

    def __missing__(self, token: str) -> bytes:
        if len(self) > _MOST_REMEMBERED:
            self.clear()
        pieces = [token] if token.isalnum() else _PIECE.findall(token)
        if pieces == [token] and token[0].isalnum():
            packed = _code(token)
        else:
            packed = b"".join(self[piece] if piece[0].isalnum() else BREAK for piece in pieces)
        self[token] = packed
        return packed


def _code(piece: str) -> bytes:
    word = piece if piece.isalnum() else re.sub(r"['’]s$|['’.]", "", piece)
    lower = word.lower()
    acronym = 1 < len(word) <= 4 and word.isupper()  # US is not us, nor AIDS aid.
    digest = blake2b((word if acronym else singular(lower)).encode(), digest_size=8).digest()
    return bytes([digest[0] & 254 | (word != lower)]) + digest[1:]


_packed_codes = _PackedCodes()


def codes(text: str) -> Codes:
    return np.frombuffer(b"".join(map(_packed_codes.__getitem__, text.split())), "<u8")


def words(text: str) -> list[str]:
    """The words of a text in lower case, without full stops, apostrophes or a possessive s."""
    # Bytes translate many times faster than text does.
    plain = _POSSESSIVE.sub(b"", text.encode().replace("’".encode(), b"'"))
    plain = _GENERAL_PUNCTUATION.sub(b" ", plain).translate(_LOWER_CASE_WORDS, b"'.")
    if plain.isascii():
        return plain.decode().split()
    return _OTHER_PUNCTUATION.sub(" ", plain.decode().lower()).split()
