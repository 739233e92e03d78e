"""An article's text as extractors see it."""

from collections.abc import Sequence
from functools import cached_property

from lexicon.words import FUNCTION_WORDS, Codes, codes

_LEAD, _OPENING = 300, 800  # characters
# One mention is enough in a brief of this length, two in twice that, and five always.
_BRIEF = 1600
_LEAST_MENTION_WEIGHT = 0.2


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
        weight = _BRIEF / max(len(body), _BRIEF)
        self.mention_weight = max(weight, _LEAST_MENTION_WEIGHT)

    @property
    def title(self) -> str:
        return self.text[: self.body_start - 2]

    @property
    def body(self) -> str:
        return self.text[self.body_start :]

    def prominence(self, offsets: Sequence[int], discount: float = 1) -> float:
        """How far the article is about something mentioned at these offsets; 1 is enough.

        `discount` is for things that are often named in passing.
        """
        each = max(self.mention_weight * discount, _LEAST_MENTION_WEIGHT)
        first = min(offsets) - self.body_start
        early = 1 if first < _LEAD else 0.5 if first < _OPENING else 0
        return each * len(offsets) + early

    @cached_property
    def codes(self) -> Codes:
        return codes(f"{self._plain_title} . {self.body} .")

    @cached_property
    def title_codes(self) -> int:
        """How many of `codes` come before the body."""
        return len(codes(self._plain_title)) + 1

    @property
    def shouted(self) -> bool:
        """Whether the headline is in capitals, but for the odd "3rd" or "vs"."""
        return sum(map(str.isupper, self.title)) > 4 * sum(map(str.islower, self.title))

    @cached_property
    def in_sentence_case(self) -> bool:
        """Whether the headline keeps its capitals for names."""
        words = [word for word in self.title.split()[1:] if word.lower() not in FUNCTION_WORDS]
        return any(word.islower() and word.isalpha() and len(word) > 3 for word in words)

    @property
    def _plain_title(self) -> str:
        return self.title.lower() if self.shouted else self.title
