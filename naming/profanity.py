"""Keeping profanity and slurs out of names, without rejecting innocent words."""

import re
import tomllib
from collections.abc import Collection, Sequence
from itertools import accumulate, pairwise

from naming.language.dictionary import Dictionary
from naming.text import spaced_words
from naming.weights import data_file

_WELL_KNOWN = 2.5  # Zipf, for names such as "Essex" that the dictionary lacks


class ProfanityFilter:
    def __init__(self, dictionary: Dictionary) -> None:
        lists = {
            name: text.split() for name, text in tomllib.loads(data_file("offensive.toml")).items()
        }
        self._dictionary = dictionary
        self._gross, self._innocent = set(lists["gross"]), lists["innocent"]
        self._delicate = tuple(lists["delicate"])
        self._roots = {*lists["gross"], *lists["coarse"], *lists["delicate"]}
        longest_first = sorted(self._roots, key=lambda root: (-len(root), root))
        self._any_root = re.compile(f"(?=({'|'.join(longest_first)}))")

    def offends(self, name: str, own_words: Collection[str] = ()) -> bool:
        """Letters across a space spell nothing. `own_words` are the editor's."""
        return any(self._offends(segments, own_words) for segments in spaced_words(name))

    def _offends(self, segments: Sequence[str], own_words: Collection[str]) -> bool:
        if any(word in self._dictionary.insults and word not in own_words for word in segments):
            return True
        letters = "".join(segments)
        for match in self._any_root.finditer(letters):
            root, (start, end) = match[1], match.span(1)
            if root in self._delicate and any(self._is_form_of(w, root) for w in own_words):
                continue
            if root not in self._gross and self._is_clipped(letters, start, root, own_words):
                continue
            spans = pairwise(accumulate(map(len, segments), initial=0))
            if not any(
                self._is_innocent(letters[before:after], root)
                for left, right in spans
                for before in range(left, start + 1)
                for after in range(end, right + 1)
            ):
                return True
        return False

    def _is_clipped(self, letters: str, start: int, root: str, words: Collection[str]) -> bool:
        """Whether enough of the editor's innocent word follows, as in a blend's "analyt"."""
        piece = letters[start : start + len(root) + 2]
        return len(piece) > len(root) + 1 and any(
            word.startswith(piece) and self._is_innocent(word, root) for word in words
        )

    def _is_form_of(self, word: str, root: str) -> bool:
        """The root or an inflection of it, as "craps" is and "spices" is not."""
        entry = self._dictionary.entry(word)
        if word == root or entry.base == root:
            return True
        # Forms that the dictionary holds as words of their own: "crappy", "sexual".
        doubled = root + root[-1]
        endings = (f"{doubled}y", f"{doubled}ies", f"{root}ed", f"{root}s", f"{root}ual")
        return word in endings and entry.base in ("", root, f"{doubled}y")

    def _is_innocent(self, word: str, root: str) -> bool:
        if root in self._gross:
            return word in self._innocent
        return (
            word not in self._roots
            and word not in self._dictionary.insults
            and not self._is_form_of(word, root)
            and (word in self._dictionary.words or self._dictionary.frequency(word) >= _WELL_KNOWN)
        )
