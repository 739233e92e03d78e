"""Whether a row's status and flags let it be published."""

import re
from collections.abc import Mapping, Sequence

from indexer.reading.dates import parse

YES, NO = ("true", "yes", "1", "t", "y"), ("false", "no", "0", "f", "n")
# In lower case, without spaces or punctuation.
_DRAFTS = frozenset(
    "draft drafts autodraft pending future scheduled embargo embargoed inherit inprogress onhold "
    "review inreview underreview forreview needsreview pendingreview readyforreview unapproved "
    "needsapproval pendingapproval awaitingapproval awaitingreview readytopublish "
    "submitted proposed editing writing staged staging preview planned queued unreviewed".split()
)
_UNPUBLISHED = frozenset(
    "private unpublished notpublished unlisted hidden internal confidential protected password "
    "trash trashed softtrashed deleted removed spam spiked killed withheld withdrawn retracted "
    "canceled cancelled archived expired inactive disabled offline notlive notpublic nonpublic "
    "rejected declined suspended suppressed blocked takendown restricted secret staffonly".split()
)
_PAID = frozenset(
    "members membersonly subscriber subscribers subscribersonly subscriberonly subscription "
    "registered premium paid paidonly onlypaid onlyfree paywall paywalled metered locked gated "
    "founding tiers sent".split()
)
_FREE = ("free", "open", "public", "off", "unlocked")
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_NEGATIONS = frozenset(["no", "not", "non"])
Flags = Mapping[str, Sequence[str]]  # the values of each field's columns


def plain(name: object) -> str:
    return re.sub(r"[\W_]+", "", str(name).casefold())


def withholds(status: str) -> bool:
    return any(plain(status) in statuses for statuses in (_DRAFTS, _UNPUBLISHED, _PAID))


def why_draft(flags: Flags) -> str | None:
    """Why this version must not be published, though another may."""
    if cause := _status_among(_DRAFTS, flags):
        return cause
    if flags.get("unreleased"):
        return "it has no time of publication, as a draft has none"
    return "it is a draft" if any(flag.lower() in YES for flag in flags.get("draft", ())) else None


def why_unpublished(flags: Flags) -> str | None:
    if cause := _status_among(_UNPUBLISHED | _PAID, flags):
        return cause
    if any(plain(flag) not in (*NO, *_FREE) for flag in flags.get("paywall", ())):
        return "it is for paying readers"
    if any(flag.lower() in YES or parse(flag, True) for flag in flags.get("private", ())):
        return "it is private, archived or deleted"
    if any(flag.lower() in NO for flag in flags.get("public", ())):
        return "it is marked as not public"
    return "it is protected by a password" if flags.get("password") else None


def embargo(flags: Flags) -> str | None:
    return next((value for value in flags.get("embargo", ()) if value.lower() not in NO), None)


def _status_among(statuses: frozenset[str], flags: Flags) -> str | None:
    found = (status for status in flags.get("status", ()) if _readings(status) & statuses)
    return next((f"its status is {status.lower()!r}" for status in found), None)


def _readings(status: str) -> set[str]:
    """A status whole and, if it is short, word by word: "Draft (legal)", "STATUS_ARCHIVED"."""
    words = [word.lower() for word in _WORD.findall(status[:100])]
    by_word = len(words) <= 3 and _NEGATIONS.isdisjoint(words)
    return {plain(status), *(words if by_word else ())}
