"""Telling a corrected article from an unrelated one that reuses its row number."""

import re
import zlib
from itertools import pairwise
from typing import NamedTuple, Self

from es_mappings.records import Article

_OPENING_LENGTH = 1000
_SENTENCE, _PARAGRAPHS = 20, 100  # lengths, in pairs of words
_WORD = re.compile(r"\w+")


class Opening(NamedTuple):
    """As much of an article as its likeness is made from."""

    title: str
    day: str | None
    text: str

    @classmethod
    def of(cls, article: Article) -> Self:
        return cls(
            article.title, article.date and article.date[:10], article.text[:_OPENING_LENGTH]
        )


class Likeness(NamedTuple):
    """Hashes alone, so that it can be kept for an article that has been removed."""

    title: int  # 0 for none
    day: str | None
    pairs: list[int]  # of neighbouring words

    @classmethod
    def of(cls, opening: Opening) -> Self:
        words = _WORD.findall(opening.text.casefold())
        pairs = {_hash(" ".join(pair)) for pair in pairwise(words)}
        return cls(_hash(opening.title.casefold()), opening.day, sorted(pairs))

    def overlap(self, other: Self) -> float:
        """The share of the shorter opening that the other repeats."""
        fewer = min(len(self.pairs), len(other.pairs))
        return len(set(self.pairs).intersection(other.pairs)) / max(fewer, 1)

    def is_version_of(self, other: Self) -> bool:
        """In doubt the answer is no, since a wrong yes overwrites an article."""
        same_title = self.title == other.title != 0
        same_day = not (self.day and other.day) or self.day == other.day
        length, overlap = min(len(self.pairs), len(other.pairs)), self.overlap(other)
        if same_title and same_day:
            return length < _SENTENCE or overlap >= 0.15
        # Market reports and results repeat most of their few words from one item to the next.
        return overlap >= (0.7 if length >= _PARAGRAPHS and (same_title or same_day) else 0.95)


def _hash(text: str) -> int:
    return zlib.crc32(text.encode())
