"""From what an editor types to words of digits and the letters a to z."""

import re
from functools import lru_cache

from lexicon.folding import unaccented
from naming.errors import NamingError

LONGEST_NAME = 60
HEADLINES = "Headlines:"  # in a description, starts the stories that are to be named

# Soft hyphens, zero-width marks, and stray halves of surrogate pairs.
_INVISIBLE = re.compile("[\u00ad\u200b-\u200d\ufeff\ud800-\udfff]")
_CAMEL_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[0-9]+")


def plain(text: str, what: str) -> str:
    """`text` without accents. `what` names it in the error if it is in another script."""
    letters = unaccented(_INVISIBLE.sub("", text)).replace("’", "'")
    scripts = [letter.isascii() for letter in letters if letter.isalpha()]
    if 2 * sum(scripts) < len(scripts):
        raise NamingError(f"{what} is not in the Latin alphabet. Naming works in English only.")
    return letters


def words_in(text: str) -> list[str]:
    """Lower-case words, without the endings of "children's" and "we're"."""
    return re.findall(r"[a-z0-9]+", re.sub(r"\b\w+n't\b|'(?:s|re|ve|ll|d|m)\b", "", text.lower()))


def uncapitalised_words(text: str) -> list[str]:
    """Without the names that a sentence holds, which may be of any language."""
    return words_in(text if text.isupper() else re.sub(r"(?<=\s)[A-Z]\w+", "", text))


@lru_cache(5000)
def segments(name: str) -> tuple[str, ...]:
    """The words that a reader sees in a name: "SplitWise" has "split" and "wise"."""
    letters = name if name.isascii() else plain(name, repr(name))
    return tuple(map(str.lower, _CAMEL_WORD.findall(letters.replace("'", ""))))


def spaced_words(name: str) -> list[tuple[str, ...]]:
    """The segments of each run of a name that is written closed up."""
    return [found for run in plain(name, repr(name)).split() if (found := segments(run))]


def checked_segments(name: str) -> tuple[str, ...]:
    """The segments of a name that someone typed."""
    if len(name) > LONGEST_NAME:
        raise NamingError(f"{name[:20]!r}… is longer than {LONGEST_NAME} characters.")
    found = segments(name)
    if not found:
        raise NamingError(f"{name!r} has no letters or digits. Give a word or a name.")
    return found
