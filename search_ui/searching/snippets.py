"""A hit's passage and highlights. Non-characters mark matches; the text is escaped here, once."""

import re
from collections.abc import Sequence

from markupsafe import Markup, escape

from search_ui.searching.marks import Mark, Marker

SNIPPET_LENGTH = 220
SHORTEST, LONGEST = 120, 340  # characters, where the text has as many
_MARKS_COMPARED = 60
_OPENING = 1200  # characters that are tried first, since they often hold the whole query

# Unicode keeps these for internal use.
_OPEN, _CLOSE = "\ufdd0", "\ufdd1"
_MARKED = re.compile(f"{_OPEN}([^{_OPEN}{_CLOSE}]*){_CLOSE}")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufdd0\ufdd1\ufffe\uffff]")
_STOP = re.compile(r"""[.!?…]["'’”)\]]*\s+(?=["'‘“(\[]*[^\Wa-z])|\n\s*\n\s*""")
# What ends in a full stop without ending a sentence: "U.S.", "J.", "Mr.", "Sept."
_ABBREVIATION = re.compile(
    r"\b(?:\w|[A-Z][a-z]|Mrs|Sen|Rep|Gov|Gen|Col|Sgt|Rev|Prof|Capt|vs"
    r"|Jan|Feb|Aug|Sept?|Oct|Nov|Dec)\.$"
)


def marked(text: str, marks: Sequence[Mark], start: int = 0, end: int | None = None) -> str:
    end = len(text) if end is None else end
    parts = []
    for mark in marks:
        if start <= mark.start and mark.end <= end:
            parts += [as_text(text[start : mark.start]), _OPEN, text[mark.start : mark.end], _CLOSE]
            start = mark.end
    return "".join([*parts, as_text(text[start:end])])


def passage(text: str, marker: Marker) -> str:
    """The sentences that hold the most of the query, on one line. An ellipsis shows a cut."""
    marks = marker.find(text[:_OPENING])
    words, first, last = _densest(marks)
    if len(text) > _OPENING and (words < marker.size or first + LONGEST >= _OPENING):
        marks = marker.find(text)
        words, first, last = _densest(marks)
    earliest = max(0, min(first, last - LONGEST + SHORTEST // 2))
    starts = [0] * (earliest == 0) + _sentence_starts(text, earliest, first + LONGEST)
    ends = [*starts, len(text)]

    before = [start for start in starts if start <= first]
    # At the end of a text, earlier sentences make up the length.
    start = next(
        (s for s in reversed(before) if len(text) - s >= SHORTEST), min(before, default=None)
    )
    opening = ""
    if start is None:
        start = text.find(" ", max(first - SHORTEST // 2, 0), first) + 1 or first
        opening = "… "
    fitting = [end for end in ends if max(last, start + 1) <= end <= start + LONGEST]
    end = next((end for end in fitting if end - start >= SHORTEST), None)
    closing = ""
    if (
        end is None
        and fitting
        and (fitting[-1] == len(text) or fitting[-1] - start > SHORTEST // 2)
    ):
        end = fitting[-1]
    elif end is None and text:
        limit = min(max(last + SHORTEST // 2, start + SNIPPET_LENGTH), start + LONGEST)
        end = max(text.rfind(" ", max(last, start + SHORTEST), limit), 0) or limit
        closing = " …"
    return opening + " ".join(marked(text, marks, start, end).split()).rstrip(",;:") + closing


def _densest(marks: Sequence[Mark]) -> tuple[int, int, int]:
    """The first short stretch with the most of the query's words: how many, its start and end."""
    best, span = 0, (0, 0)
    for place, mark in enumerate(marks[:_MARKS_COMPARED]):
        ends: dict[int, int] = {}
        for other in marks[place : place + _MARKS_COMPARED]:
            if other.end - mark.start > SNIPPET_LENGTH:
                break
            ends.setdefault(other.phrase, other.end)
        if len(ends) > best:
            best, span = len(ends), (mark.start, max(ends.values()))
    return best, *span


def _sentence_starts(text: str, start: int, end: int) -> list[int]:
    return [
        stop.end()
        for stop in _STOP.finditer(text, start, end)
        if not _ABBREVIATION.search(text, max(stop.start() - 6, 0), stop.start() + 1)
    ]


def as_html(marked: str) -> Markup:
    return Markup(as_text(_MARKED.sub(r"<mark>\1</mark>", str(escape(marked)))))


def as_text(marked: str) -> str:
    """Without marks, or any other character that a feed may not hold."""
    return _NOT_XML.sub("", marked)
