"""Accent folding, and the keys by which spellings are compared."""

import re
import unicodedata
from collections.abc import Mapping

# Latin letters that Unicode does not decompose.
_UNDECOMPOSED = str.maketrans(
    dict(zip("øØłŁđĐðÐħĦı", "oOlLdDdDhHi", strict=True))
    | {"æ": "ae", "Æ": "Ae", "œ": "oe", "Œ": "Oe", "ß": "ss", "þ": "th", "Þ": "Th"}
)
_WORD = re.compile(r"[^\W_]+")
_SILENT = re.compile("[.'’]")


def unaccented(text: str, letters: Mapping[int, str] = _UNDECOMPOSED) -> str:
    """The text without accents, in the same letter case: "Ærø" gives "Aero"."""
    if text.isascii():
        return text
    decomposed = unicodedata.normalize("NFKD", text).translate(letters)
    return "".join(letter for letter in decomposed if not unicodedata.combining(letter))


def term_key(label: str, letters: Mapping[int, str] = _UNDECOMPOSED) -> str:
    """Lower-case words without accents or punctuation, joined by spaces."""
    if label.isascii() and label.replace(" ", "").isalnum():
        return " ".join(label.lower().split())
    return " ".join(_WORD.findall(_SILENT.sub("", unaccented(label, letters).casefold())))
