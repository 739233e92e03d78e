"""An article's text as extractors see it."""

from collections.abc import Sequence

LEAD_LENGTH = 300


class Document:
    """The headline and the body in one string, `text`, to which all offsets refer."""

    def __init__(self, title: str, body: str) -> None:
        self.text = f"{title}\n\n{body}"
        self.body_start = len(title) + 2

    def prominence(self, offsets: Sequence[int]) -> float:
        """How far the article is about something mentioned at these offsets; 1 is enough."""
        length = len(self.text) - self.body_start
        each = min(0.5, max(0.2, 1000 / max(length, 1)))
        first = min(offsets)
        return each * len(offsets) + (first < self.body_start + LEAD_LENGTH)
