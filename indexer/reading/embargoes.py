"""The notice at the top of a press release that says when it may be published."""

import re
from collections.abc import Iterable
from itertools import islice

from indexer.reading.dates import parse
from indexer.reading.lines import DATE, NUMERIC_DATE

_OPENING = 8  # lines
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_NOTICE = re.compile(
    # It may follow a banner, as in "CONFIDENTIAL - ", or be a sentence about the release itself.
    r"\W*(?:(?:\w+ ){0,3}\w+ ?[-–—:|/] |(?:press|news|media) release\W+|this (?:\w+ ){1,3}is )?"
    r"(?:(?:under |strict(?:ly)? )*embargo(?:ed)?|hold for release"
    r"|not for (?:publication|release)(?:,? (?:or )?(?:broadcast|distribution|publication))*)\b",
    re.IGNORECASE,
)
# What follows in a notice, and not in a headline such as "Embargo: what it means for Cuba".
_WHEN = re.compile(
    r"\W*(?:(?:date|time|for release|not for [a-z, ]+?)\W+)?(?:(?:to|for|at|on) )?"
    r"(?:until\b|till\b|before\b|noon\b|midnight|(?:mon|tues|wednes|thurs|fri|satur|sun)day\b(?!['’])"
    r"|\d\d?[:./h]\d|\d\d? ?[ap]\.?m\b|\d{4}(?:-\d\d-| ?hrs| [a-z]{2,3}t\b)"
    rf"|\d\d?(?:st|nd|rd|th)? {_MONTH}|{_MONTH} \d\d?(?!\d))",
    re.IGNORECASE,
)
_TIME = re.compile(r"\b(\d\d?(?:[:.]\d\d(?: ?[ap]m)?| ?[ap]m))(?: ?hrs)? \(?([a-z]{3,4})\b", re.I)


def is_notice(line: str) -> bool:
    if not (start := _NOTICE.match(line[:300])):
        return False
    if re.search(r"\w", rest := line[start.end() : 300]):
        return bool(_WHEN.match(rest))
    return ":" in rest or not re.search(r"(?<![Uu]nder )[Ee]mbargo$", start[0])  # a heading


def embargo_in(lines: Iterable[str]) -> str | None:
    """When a document may be published, or its notice if that gives no date."""
    opening = list(islice(filter(str.strip, lines), _OPENING))
    notices = [at for at, line in enumerate(opening) if is_notice(line)]
    ends = (_end(opening[at][:300]) for at in notices)
    return next(filter(None, ends), opening[notices[0]][:300]) if notices else None


def _end(notice: str) -> str | None:
    written = DATE.search(notice) or NUMERIC_DATE.search(notice)
    readings = [parse(written[0], day_first) for day_first in (True, False)] if written else []
    if not (day := max(filter(None, readings), default=None)):
        return None
    time = _TIME.search(notice)
    exact = time and f"{day} {time[1].replace('.', ':')} {time[2].upper()}"
    # With no known zone, wait until the day has ended everywhere.
    return exact if exact and parse(exact) != day else f"{day}T23:59:59-12:00"
