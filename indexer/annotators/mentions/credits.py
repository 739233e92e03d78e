"""Telling an outlet or a writer that is credited from one that is written about."""

import re
from functools import lru_cache

from indexer.annotators.mentions.evidence import Evidence
from indexer.document import Document

_TOLD = "told|tells|telling|interview (?:with|on)|(?:obtained|reported) by|[Ss]peaking (?:to|on)"
_BEFORE_AN_OUTLET = re.compile(rf"\b(?:{_TOLD}) (?:[Tt]he )?\Z")
_AFTER_AN_OUTLET = re.compile(r" (?:report(?:ed|s)(?: that| on| [A-Z]|[.,])|quoted|news agency)")
_BEFORE_A_SOURCE = re.compile(
    rf"(?:\b(?:{_TOLD}|[Aa]ccording to|statement to|said on|[Ss]ource:|[Pp]hoto:|[Cc]redit:|via)"
    r"[\s-](?:[Tt]he )?|/ ?)\Z"
)
_AFTER_A_SOURCE = re.compile(
    r"(?: reported| reports| poll| correspondent| reporter| quoted| news agency|/"
    r"|['’]s? (?:[\"“]|[A-Z]\w+ [A-Z]\w+ (?:report|contribut|and )))"
)
_BEFORE_A_WRITER = re.compile(
    r"(?:\bB[Yy]|(?:[Ww]ritten|[Ee]dited|[Pp]osted|[Ss]tory) by|\Aby):? \Z"
)
# An outlet or a dateline in capitals ends a byline.
_AFTER_A_WRITER = re.compile(r" ?[/|]|(?:,? and [A-Z][\w. ]+?)? [A-Z]{3,} [A-Z]{3}|, reporting ")


def is_source(evidence: Evidence) -> bool:
    """Whether an organisation is so often cited that only a headline makes it the subject."""
    return evidence.share(_BEFORE_A_SOURCE, _AFTER_A_SOURCE) >= 0.3


def as_an_outlet(evidence: Evidence) -> float:
    """In how many settings it is told things or reports them. Statistics are only cited."""
    return evidence.share(_BEFORE_AN_OUTLET, _AFTER_AN_OUTLET) * len(evidence.settings)


def is_byline(evidence: Evidence) -> bool:
    return evidence.share(_BEFORE_A_WRITER, _AFTER_A_WRITER) > 0.4


def uncredited(document: Document, name: str, offsets: list[int], source: bool) -> list[int]:
    """Those of an organisation's offsets at which it is not just the source of the news."""
    if 0 not in offsets and (source or _publishes(name, document.outlet)):
        return []
    return [at for at in offsets if not _BEFORE_A_SOURCE.search(document.text, max(at - 24, 0), at)]


@lru_cache(1 << 14)
def _publishes(name: str, outlet: str) -> bool:
    """Whether the outlet, a name or a host, bears this name: "ABC News" and abcnews.go.com."""
    squashed = re.sub(r"\W|news", "", name.lower())
    parts = re.split(r"[.(]", outlet.lower())
    return any(re.sub(r"\W|news|^the", "", part) == squashed for part in parts if part)
