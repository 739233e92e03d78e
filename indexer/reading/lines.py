"""A document as lines: one for each paragraph, and an empty one for each gap."""

import re

from indexer.reading.dates import parse
from indexer.reading.text import safe

_MONTH = r"[^\W\d]{3,10}\.?"
_DAY = r"\d\d?(?:\.|st|nd|rd|th|er)?"
DATE = re.compile(rf"\b(?:{_MONTH} {_DAY},?|{_DAY} (?:de )?{_MONTH},?(?: de)?) \d{{4}}\b")
NUMERIC_DATE = re.compile(r"\b(?:\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{4})\b")
BYLINE = re.compile(r"By(?: [A-ZÀ-Ý][\w.’'-]*,?| and| de| van| von){2,12}(?<!\.)$")
_DATE_AT_START = re.compile(rf"(?:[^\W\d]+(?:day|tag|di|dag|che),? )?({DATE.pattern})(.{{0,60}})$")
_TIME = re.compile(r"\d\d?:\d\d(?::\d\d)?(?: ?[AaPp][Mm])? [A-Z]{2,4}(?:[+-]\d\d?)?\b")
_TIME_WORD = re.compile(r"\w+(?:day|tag|di|dag|che)|at|[ap]m?|m|[AP]|[A-Z]{2,4}")
_SPACES = re.compile(r"[^\S\t]{2,}|[^\S\t ]")
_LABEL = re.compile(r"[A-Z][\w /-]{1,30}:(?:\s|$)")
_WIDEST_WRAP, _NARROWEST_WRAP = 90, 70


def lines_of(text: str) -> list[str]:
    """Tables' cells keep a tab or a bar between them."""
    return [_SPACES.sub(" ", line).strip(" \t|") for line in safe(text).split("\n")]


def unwrapped(text: str) -> str:
    """Text that was wrapped to a fixed width, with each paragraph on one line again."""
    lines = [line.rstrip() for line in safe(text).split("\n")]
    if 50 * sum(len(line) > _WIDEST_WRAP and " " in line for line in lines) > len(lines):
        return text
    parts = lines[:1]
    for above, line in zip(lines, lines[1:], strict=False):
        was_full = above and len(above) + len(line.partition(" ")[0]) >= _NARROWEST_WRAP
        runs_on = was_full and line[:1].strip() and not stands_alone(line)
        parts += [" " if runs_on else "\n", line]
    return "".join(parts)


def stands_alone(line: str) -> bool:
    """Whether a line is a field or a date, which does not continue the line above it."""
    return bool(_LABEL.match(line) or (line[0].isupper() and len(line) < 45 and DATE.match(line)))


def date_alone(line: str) -> str | None:
    """The date of a line that says nothing else, as "4 March 2019: a year on" does."""
    match = _DATE_AT_START.match(line)
    is_alone = match and all(map(_TIME_WORD.fullmatch, re.findall(r"[^\W\d]+", match[2])))
    return date_at_start(line) if is_alone else None


def date_at_start(line: str) -> str | None:
    """The date of a line such as "July 2, 2019 Tuesday 9:33 AM GMT", with any time and zone."""
    match = _DATE_AT_START.match(line)
    day = match and parse(re.sub(r"(?<=\d)er\b", "", match[1]))
    if not match or not day:
        return None
    time = _TIME.search(match[2])
    return f"{day} {time[0]}" if time else str(day)
