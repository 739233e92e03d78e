"""An article's text as extractors see it."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from lexicon.codes import Codes, codes
from lexicon.words import FUNCTION_WORDS

_LEAD, _LONGEST_BRIEF, _OPENING = 300, 400, 800  # characters
# One mention is enough in an article of this length, two in twice that, and five always.
_SHORT = 1600
_LEAST_MENTION_WEIGHT = 0.2


def prominence(mentions: Any, first: Any, length: Any) -> Any:
    """For numbers or arrays. `first` is an offset in a body of this `length`."""
    each = np.maximum(_SHORT / np.maximum(length, _SHORT), _LEAST_MENTION_WEIGHT)
    return each * mentions + (first < _LEAD) / 2 + (first < _OPENING) / 2


class Document:
    """The headline and the body in one string, `text`, to which all offsets refer."""

    def __init__(
        self,
        title: str,
        body: str,
        dateline: str = "",
        outlet: str = "",
        key: str = "",
        day: str = "",
    ) -> None:
        self.key, self.day = key, day  # the article's; `day` is ISO 8601, or empty
        self.outlet = outlet  # who published it
        self.dateline = dateline  # where the story was filed, which is no part of the text
        self.text = f"{title}\n\n{body}"
        self.body_start = len(title) + 2

    @property
    def title(self) -> str:
        return self.text[: self.body_start - 2]

    @property
    def body(self) -> str:
        return self.text[self.body_start :]

    def prominence(self, offsets: Sequence[int]) -> float:
        """How far the article is about something mentioned at these offsets; 1 is enough."""
        start = self.body_start
        return float(prominence(len(offsets), min(offsets) - start, len(self.text) - start))

    @cached_property
    def codes(self) -> Codes:
        tokenise([self])
        return self.codes

    @cached_property
    def title_codes(self) -> int:
        """How many of `codes` come before the body."""
        tokenise([self])
        return self.title_codes

    @property
    def is_brief(self) -> bool:
        """Whether it is too short to have room for passing mentions."""
        return len(self.text) - self.body_start < _LONGEST_BRIEF

    @property
    def shouted(self) -> bool:
        """Whether the headline is in capitals, but for the odd "3rd" or "vs"."""
        return sum(map(str.isupper, self.title)) > 4 * sum(map(str.islower, self.title))

    @cached_property
    def in_sentence_case(self) -> bool:
        """Whether the headline keeps its capitals for names."""
        words = [word for word in self.title.split()[1:] if word.lower() not in FUNCTION_WORDS]
        return any(word.islower() and word.isalpha() and len(word) > 3 for word in words)


def tokenise(documents: Sequence[Document]) -> None:
    """Work out the documents' codes, which is many times quicker together than one by one."""
    titles = [f"{one.title.lower() if one.shouted else one.title} ." for one in documents]
    found = codes([*titles, *(f"{one.body} ." for one in documents)])
    for document, title, body in zip(documents, found, found[len(titles) :], strict=False):
        document.codes, document.title_codes = np.append(title, body), len(title)
