"""Telling a document of many articles, in a layout that is not read, from one article."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from indexer.reading.lines import BYLINE, DATE, NUMERIC_DATE

# Lines that databases and reference managers write once for each record.
_RECORD_MARKS = re.compile(
    r"(end of document$|proquest document id\b|gale document number\b|record number:"
    r"|(?=.{0,30}proquest).{0,40}: ?\d{6,}$|client/matter:"
    r"|accession number:|word count:|(?:document|article|record|result|item) \d+ of \d+$"
    r"|record: \d+$|ty  ?- |%0 |@article\{|load-date:|.{0,200}\(document \w{20,}\)$"
    r"|(?:wc )?\d[\d,]* (?:words|mots|wörter)$|.{0,40}\bwlnr \d+$|<doc>$|<reuters "
    r"|(?:news|web)·\d{8}·)",
    re.IGNORECASE,
)
_LABEL = re.compile(
    r"<?(title|headline|subject|source|publication|newspaper|author|byline|from|"
    r"(?:publication )?date|published)(?: ?:\s|[:>]$|>|\t)",
    re.IGNORECASE,
)
_SENTENCE_END = re.compile(r"[.!?:][\"”’')]?$")
_RULE = re.compile(r"[-_=*#~]{8,}$")
_BYLINE_OR_RULE = re.compile(r"(?:By|BY) [A-Z]|[-_=*#~]{3,}$")
_DATELINE = re.compile(r"[A-Z]{3}[\w .,/'-]{0,50} \([A-Z][\w /-]{1,20}\) ?[-–—_]")


def sign_of_many(lines: Sequence[str]) -> str | None:
    """What shows that these lines hold several articles, if anything does."""
    lines = [line for line in lines if line]
    marks = [match[0] for line in lines if (match := _RECORD_MARKS.match(line))]
    for shape, count in Counter(re.sub(r"\w*\d\w*|^.*\(", "", m) for m in marks).most_common(1):
        if count > 1 or "proquest" in shape.lower():
            return f"it has lines such as {marks[0].strip()[-60:]!r}, as a database's export has"
    labels = Counter(match[1].lower() for line in lines if (match := _LABEL.match(line)))
    repeated = [label for label, count in labels.items() if count > 1]
    if len(repeated) > 1 or max(labels["title"], labels["headline"]) > 2:
        return f"it repeats the labels {', '.join(map(repr, repeated[:3]))}"
    heads = _dated_headings(lines)
    near = (lines[max(0, at - 3) : at + 3] for at in heads)
    marked = sum(any(map(_BYLINE_OR_RULE.match, each)) for each in near)
    if marked > 1 or (len(heads) > 2 and heads[0] < 6):
        return f"{len(heads)} of its headings have a date below them"
    for opening, count in _openings(lines).most_common(1):
        if count > 2:
            return f"{count} of its headings have {opening}"
    if len(lines) >= 30 and sum(map(_is_a_headline, lines)) > 0.9 * len(lines):
        return "its lines are all headlines, which a CSV file would have under the line `headline`"
    return None


def _is_a_headline(line: str) -> bool:
    """Not a line of wrapped prose, a paragraph or a table's row."""
    cased = not line[0].islower() and not line.isupper()
    return cased and 4 <= len(line.split()) <= 30 and "  " not in line and not line.endswith(".")


def _openings(lines: Sequence[str]) -> Counter[str]:
    """Counts the headings that are set off as an article's is, and not as a section's."""
    found: Counter[str] = Counter()
    for at, (line, below) in enumerate(pairwise(lines)):
        if len(line) < 200 and not _SENTENCE_END.search(line):
            found["a byline below them"] += bool(BYLINE.match(below))
            found["a dateline below them"] += bool(_DATELINE.match(below))
            if at > 1 and _RULE.match(lines[at - 1]) and _SENTENCE_END.search(lines[at - 2]):
                found["a rule above them"] += 1
    return found


def _dated_headings(lines: Sequence[str]) -> list[int]:
    """The short lines with a date that stand below a heading, with prose before the next."""
    found, prose_since = [], True
    for at, line in enumerate(lines):
        if _SENTENCE_END.search(line):
            prose_since = True
        elif (
            at
            and prose_since
            and len(line) < 100
            and len(lines[at - 1]) < 200
            and not _SENTENCE_END.search(lines[at - 1])
            and (DATE.search(line) or NUMERIC_DATE.search(line))
        ):
            found.append(at)
            prose_since = False
    return found
