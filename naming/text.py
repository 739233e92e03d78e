"""From what an editor types to words of the letters a to z."""

import re
import unicodedata
from functools import lru_cache

from naming.errors import NamingError

LONGEST_NAME = 60

# Latin letters that Unicode does not decompose, and marks that do not part words.
_PLAIN = str.maketrans(
    dict(zip("øØłŁđĐðı", "oOlLdDdi", strict=True))
    | {"æ": "ae", "Æ": "Ae", "œ": "oe", "Œ": "Oe", "ß": "ss", "þ": "th", "Þ": "Th", "’": "'"}
)
# Accents, soft hyphens, zero-width marks, and stray halves of surrogate pairs.
_INVISIBLE = re.compile("[\u0300-\u036f\u00ad\u200b-\u200d\ufeff\ud800-\udfff]")
_CAMEL_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")


def unaccented(text: str) -> str:
    return _INVISIBLE.sub("", unicodedata.normalize("NFKD", text)).translate(_PLAIN)


def plain(text: str, what: str) -> str:
    """`text` without accents. `what` names it in the error if it is in another script."""
    letters = unaccented(text)
    scripts = [letter.isascii() for letter in letters if letter.isalpha()]
    if 2 * sum(scripts) < len(scripts):
        raise NamingError(f"{what} is not in the Latin alphabet. Naming works in English only.")
    return letters


def words_in(text: str) -> list[str]:
    """Lower-case words, without the endings of "children's" and "we're"."""
    return re.findall(r"[a-z]+", re.sub(r"\b\w+n't\b|'(?:s|re|ve|ll|d|m)\b", "", text.lower()))


@lru_cache(5000)
def segments(name: str) -> tuple[str, ...]:
    """The words that a reader sees in a name: "SplitWise" has "split" and "wise"."""
    letters = name if name.isascii() else plain(name, repr(name))
    return tuple(map(str.lower, _CAMEL_WORD.findall(letters.replace("'", ""))))


def checked_segments(name: str) -> tuple[str, ...]:
    """The segments of a name that someone typed."""
    if len(name) > LONGEST_NAME:
        raise NamingError(f"{name[:20]!r}… is longer than {LONGEST_NAME} characters.")
    found = segments(name)
    if not found:
        raise NamingError(f"{name!r} has no letters. Give a word or a name.")
    return found
