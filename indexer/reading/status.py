"""Whether a row's status and flags let it be published."""

import re
from collections.abc import Mapping, Sequence

from indexer.reading.dates import parse

YES, NO = ("true", "yes", "1", "t", "y"), ("false", "no", "0", "f", "n")
# In lower case, without spaces or punctuation.
_DRAFTS = frozenset(
    "draft drafts autodraft pending future scheduled embargo embargoed inherit inprogress onhold "
    "review inreview underreview forreview needsreview pendingreview readyforreview unapproved "
    "needsapproval pendingapproval awaitingapproval awaitingreview readytopublish".split()
)
_UNPUBLISHED = frozenset(
    "private unpublished notpublished unlisted hidden internal confidential protected password "
    "trash trashed softtrashed deleted removed spam spiked killed withheld withdrawn retracted "
    "canceled cancelled members membersonly subscribers subscribersonly premium paid paidonly "
    "onlypaid onlyfree founding tiers sent".split()
)
Flags = Mapping[str, Sequence[str]]  # the values of each field's columns


def plain(name: object) -> str:
    return re.sub(r"[\W_]+", "", str(name).casefold())


def withholds(status: str) -> bool:
    return plain(status) in _DRAFTS or plain(status) in _UNPUBLISHED


def why_draft(flags: Flags) -> str | None:
    """Why this version must not be published, though another may."""
    if cause := _status_among(_DRAFTS, flags):
        return cause
    return "it is a draft" if any(flag.lower() in YES for flag in flags.get("draft", ())) else None


def why_unpublished(flags: Flags) -> str | None:
    if cause := _status_among(_UNPUBLISHED, flags):
        return cause
    if any(flag.lower() in YES or parse(flag, True) for flag in flags.get("private", ())):
        return "it is private or deleted"
    if any(flag.lower() in NO for flag in flags.get("public", ())):
        return "it is marked as not published"
    return "it is protected by a password" if flags.get("password") else None


def embargo(flags: Flags) -> str | None:
    return next((value for value in flags.get("embargo", ()) if value.lower() not in NO), None)


def _status_among(statuses: frozenset[str], flags: Flags) -> str | None:
    found = (status for status in flags.get("status", ()) if plain(status) in statuses)
    return next((f"its status is {status.lower()!r}" for status in found), None)
