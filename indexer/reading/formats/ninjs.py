"""IPTC ninjs, versions 1 to 3."""

from typing import Any

from indexer.reading.columns import as_text
from indexer.reading.entries import Rejected
from indexer.reading.formats import wire
from indexer.reading.items import Item, revision, scoped, split_byline
from indexer.reading.links import host_of
from indexer.reading.text import body_text, line_text

_TELLING = frozenset(
    {"versioncreated", "pubstatus", "headlines", "bodies", "body_text", "body_html", "body_xhtml"}
    | {"embargoed", "embargoeduntil"}
)
_KEPT = ("slugline", "located", "language", "urgency", "subject", "subjects", "genres", "keywords")


def recognises(value: dict[str, Any]) -> bool:
    return ("uri" in value or "guid" in value) and any(key.lower() in _TELLING for key in value)


def item(value: dict[str, Any], where: str) -> Item | Rejected:
    record = {name.lower(): each for name, each in value.items()}  # version 3 is in camel case

    def first(*names: str) -> str:
        return next(filter(None, (as_text(record.get(name)) for name in names)), "")

    if first("type") not in ("", "text", "composite"):
        return wire.not_text(where, first("type"))
    uri = first("uri", "guid")
    body = first("body_html", "body_xhtml", "body_text") or _best(record.get("bodies"))
    summary = first("description_text", "description_html") or _best(record.get("descriptions"))
    return Item(
        where,
        title=line_text(first("headline") or _best(record.get("headlines")) or first("title")),
        text=body_text(body or summary),
        date=first("firstcreated", "versioncreated", "contentcreated"),
        url=first("url") or None,
        id=uri,
        source=first("source", "copyrightholder") or host_of(uri),
        authors=split_byline(first("by", "byline")),
        fields={name: record[name] for name in _KEPT if name in record},
        key=scoped(uri, first("source", "copyrightholder")),
        permanent=True,
        summary=None if body else body_text(summary),
        revision=revision(first("versioncreated"), first("version")),
        withdrawn=wire.why_withdrawn(first("pubstatus")),
        embargo=first("embargoed", "embargoeduntil"),
    )


def _best(versions: Any) -> str:
    """The main one of several headlines, or the plain one of several bodies."""
    listed = (
        [each for each in versions if isinstance(each, dict)] if isinstance(versions, list) else []
    )

    def rank(version: dict[str, Any]) -> tuple[bool, bool]:
        kind = as_text(version.get("contenttype") or version.get("contentType"))
        return as_text(version.get("role")) != "main", kind != "text/plain"

    return as_text(min(listed, key=rank, default={}).get("value"))
