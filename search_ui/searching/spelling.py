"""Finding labels by part of their spelling, whatever the letter case and accents."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from lexicon.folding import unaccented
from search_ui.searching.syntax import WORD

# The engine takes patterns of 1,000 characters, and a letter's variants can take 40.
_PATTERN_LETTERS = 16


def fold(text: str) -> str:
    return unaccented(text).casefold()


def words(text: str) -> str:
    """The folded words of a text, with a space before each. "U.S." is one word."""
    return "".join(" " + word for word in WORD.findall(fold(text).replace(".", "")))


def holds(label: str, text: str) -> bool:
    """Whether every word of the text is somewhere in the label."""
    folded = fold(label)
    return all(word in folded for word in WORD.findall(fold(text)))


class PrefixIndex:
    """Finds the keys that have a name with a word, or run of words, starting with some text.

    The names come as `words` gives them.
    """

    def __init__(self, names: Iterable[tuple[str, str]]) -> None:
        self._tails = sorted(
            (" ".join(parts[start:]), key)
            for name, key in names
            for parts in [name.split()]
            for start in range(len(parts))
        )

    def find(self, text: str) -> set[str]:
        prefix = words(text).lstrip()
        if not prefix:
            return set()
        first = bisect_left(self._tails, (prefix,))
        last = bisect_left(self._tails, (prefix + "\U0010ffff",))
        return {key for _, key in self._tails[first:last]}


def pattern(prefix: str, text: str) -> str:
    """A Lucene expression for values that start with `prefix` and may hold `text` after it."""
    longest = max(WORD.findall(fold(text)), key=len, default="")[:_PATTERN_LETTERS]
    spelt = "".join(f"[{_variants().get(letter, letter)}]" for letter in longest)
    literal = "".join(letter if letter.isalnum() else "\\" + letter for letter in prefix)
    return f"{literal}.*{spelt}.*" if spelt else f"{literal}.*"


@cache
def _variants() -> dict[str, str]:
    """The Latin, Greek and Cyrillic letters that fold to each plain one."""
    variants: dict[str, str] = defaultdict(str)
    for letter in filter(str.isalnum, map(chr, range(0x530))):
        variants[fold(letter)] += letter
    return dict(variants)
