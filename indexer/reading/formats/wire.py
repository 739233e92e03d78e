"""What the news agencies' formats have in common."""

from indexer.reading.entries import Rejected


def why_withdrawn(status: str | None) -> str | None:
    """Only a usable item may be published. A status may be a code such as `stat:canceled`."""
    word = (status or "").replace("/", ":").rpartition(":")[2].strip().lower()
    return None if word in ("", "usable") else f"the agency has marked it {word[:40]!r}"


def not_text(where: str, kind: str) -> Rejected:
    return Rejected(where, f"it is not an article (its type is {kind[:40]!r})")
