"""Accent folding, and the keys by which spellings are compared."""

import re
import unicodedata

# Latin letters that Unicode does not decompose.
_UNDECOMPOSED = str.maketrans(
    dict(zip("øØłŁđĐðÐħĦı", "oOlLdDdDhHi", strict=True))
    | {"æ": "ae", "Æ": "Ae", "œ": "oe", "Œ": "Oe", "ß": "ss", "þ": "th", "Þ": "Th"}
)
_WORD = re.compile(r"[^\W_]+")
_SILENT = re.compile("[.'’]")


def unaccented(text: str) -> str:
    """The text without accents, in the same letter case: "Ærø" gives "Aero"."""
    if text.isascii():
        return text
    letters = unicodedata.normalize("NFKD", text).translate(_UNDECOMPOSED)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def term_key(label: str) -> str:
    """Lower-case words without accents or punctuation, joined by spaces."""
    return " ".join(_WORD.findall(_SILENT.sub("", unaccented(label).casefold())))
