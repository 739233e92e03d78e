"""Finding a query's words in a hit, to highlight them.

The engine's highlighter analyses every hit again, which takes longer than the search.
"""

import re
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from typing import NamedTuple

from es_mappings.phrases import EITHER, EMOJI
from search_ui.searching import spelling

_TOKEN = re.compile(
    r"(?:[^\W\d_]\.)+[^\W\d_](?!\w)|\d+(?:[.,]\d+)+\w*|\w[\w*]*(?:['’]\w+)*" + f"|[&%{EMOJI}]"
)
_ACCENTED = re.compile("[À-ɏḀ-ỿ]")
_SYMBOLS = {"&": "and", "%": "percent"}


class Mark(NamedTuple):
    start: int
    end: int
    phrase: int  # which of the query's words or phrases it is


class _Word(NamedTuple):
    forms: frozenset[str]
    capitals: bool
    pattern: str  # if it has a wildcard

    def fits(self, token: str, written: str) -> bool:
        if self.pattern:
            return fnmatchcase(token, self.pattern)
        return token in self.forms and (written[:2].isupper() or not self.capitals)


class Marker:
    def __init__(self, texts: Sequence[str]) -> None:
        """Each text is a word or phrase as `Clauses.text` gives it."""
        phrases = ([_word(token) for token in _TOKEN.findall(text)] for text in texts)
        self._phrases = [(words, _beginnings(words[0])) for words in phrases if words]
        self.size = len(self._phrases)
        self.beginnings = [start for _, starts in self._phrases for start in starts]

    def find(self, text: str) -> list[Mark]:
        """In order, and without overlaps."""
        if not self._phrases:
            return []
        # Letter for letter, so that offsets hold for both.
        folded = _ACCENTED.sub(_unaccented, text).lower()
        found = [
            Mark(start, end, number)
            for number, (words, beginnings) in enumerate(self._phrases)
            for beginning in beginnings
            for start in _word_starts(folded, beginning)
            if (end := _end_of(words, text, folded, start))
        ]
        marks: list[Mark] = []
        for mark in sorted(found, key=lambda mark: (mark.start, -mark.end)):
            if not marks or mark.start >= marks[-1].end:
                marks.append(mark)
        return marks


def _unaccented(letter: re.Match[str]) -> str:
    plain = spelling.fold(letter[0])
    return plain if len(plain) == 1 else letter[0]


def _plain(token: str) -> str:
    if token.isalnum() and token.isascii():
        return token
    token = spelling.fold(token).replace("’", "'").removesuffix("'s").replace(",", "")
    return _SYMBOLS.get(token, token if token[:1].isdigit() else token.replace(".", ""))


def _word(token: str) -> _Word:
    plain = _plain(token.lower())
    return _Word(frozenset(plain.split(EITHER)), token.isupper(), plain if "*" in plain else "")


def _beginnings(word: _Word) -> list[str]:
    """Strings of which every match starts with one."""
    starts = {form.partition("*")[0].partition("'")[0] for form in word.forms}
    starts |= {f"{form[0]}.{form[1]}" for form in starts if 1 < len(form) <= 4}  # initials
    starts |= {form[0] for form in starts if form[:1].isdigit()}  # "1000" may be "1,000"
    return [
        s for s in starts if s and not any(s != other and s.startswith(other) for other in starts)
    ]


def _word_starts(text: str, beginning: str) -> Iterator[int]:
    start = -1
    while (start := text.find(beginning, start + 1)) >= 0:
        if not text[start - 1 : start].isalnum():
            yield start


def _end_of(words: list[_Word], text: str, folded: str, end: int) -> int | None:
    for word in words:
        token = _TOKEN.search(folded, end)
        if not token or not word.fits(_plain(token[0]), text[token.start() : token.end()]):
            return None
        end = token.end()
    return end
