"""RSS and Atom."""

import io
import re
from collections import Counter
from typing import Any
from urllib.parse import urljoin

import feedparser

from indexer.reading import limits
from indexer.reading.entries import Rejected
from indexer.reading.files import File
from indexer.reading.formats import Items, wire
from indexer.reading.formats.xml_elements import ENTITIES_REFUSED
from indexer.reading.items import Item, revision, scoped, split_byline
from indexer.reading.links import host_of
from indexer.reading.markup import html_text
from indexer.reading.text import body_text, line_text, safe

_CLOSED = re.compile(r"</(?:\w+:)?(?:rss|feed|RDF|entry)\s*>")


def read(file: File) -> Items:
    text = safe(file.text(limits.DOCUMENT_BYTES)).lstrip()
    if "<!ENTITY" in re.split(r"<(?:channel|entry)\b", text, maxsplit=1)[0]:
        raise file.error(ENTITIES_REFUSED)
    try:
        # A stream, because feedparser takes a string for a path or a URL to fetch.
        parsed = feedparser.parse(
            io.BytesIO(text.replace("<!ENTITY", "&lt;!ENTITY").encode()),
            response_headers={"content-type": "application/xml; charset=utf-8"},
            sanitize_html=False,
            resolve_relative_uris=False,
        )
    except (ValueError, LookupError, AttributeError, OverflowError, RecursionError) as error:
        raise file.error(f"it is not a well-formed feed ({error})") from None
    if not parsed.entries and not parsed.get("version"):
        raise file.error("it is not an RSS or Atom feed")
    if not parsed.entries and parsed.bozo and not _CLOSED.search(text[-2000:]):
        raise file.error("the feed is cut short, or is not well-formed")
    entries = [dict(entry) for entry in parsed.entries]
    cut_short = parsed.bozo and entries and not _CLOSED.search(text[-2000:])
    if cut_short and not text.rstrip().endswith(("</item>", "</entry>")):
        entries.pop()
    links = Counter(guid for guid, _ in {(each.get("id"), each.get("link")) for each in entries})
    for number, entry in enumerate(entries, 1):
        where = f"{file.label}, item {number}"
        if (kind := _kind(entry)) not in ("post", "page"):
            yield wire.not_text(where, kind)
            continue
        item = _item(entry, dict(parsed.feed), file, where)
        if links[item.id] > 1:
            item.key = None  # some feeds give every item the same guid
        yield item
    if cut_short:
        yield Rejected(f"{file.label}, item {len(entries) + 1}", "the feed is cut short here")


def _item(entry: dict[str, Any], feed: dict[str, Any], file: File, where: str) -> Item:
    url = entry.get("feedburner_origlink") or entry.get("link") or ""
    if url.startswith("/") and host_of(base := feed.get("link") or file.url or ""):
        url = urljoin(base, url) if "[" not in url else url
    bodies = [*entry.get("content", ()), entry.get("summary_detail") or {}]
    title = entry.get("title_detail") or {}
    changed = entry.get("updated")
    content = max(map(_text, bodies[:-1]), key=len, default="")
    summary = None if content else _text(bodies[-1])
    tags = [tag["term"] for tag in entry.get("tags", ()) if tag.get("term")]
    # A link blog's items point at other sites.
    site = host_of(feed.get("link")) or host_of(url)
    return Item(
        where,
        title=html_text(title["value"])
        if "html" in title.get("type", "")
        else line_text(title.get("value", "")),
        text=summary or content,
        summary=summary,
        date=entry.get("published") or changed or entry.get("prism_publicationdate"),
        url=url,
        id=entry.get("id"),
        source=entry.get("source", {}).get("title") or site,
        authors=_authors(entry) or (_authors(feed) if "id" in feed else []),
        fields={"tags": tags} if tags else {},
        key=scoped(entry.get("id"), site) if _is_distinct(entry.get("id"), url) else None,
        revision=revision(changed) if changed else None,
        withdrawn=_why_unpublished(entry),
    )


def _kind(entry: dict[str, Any]) -> str:
    """Blogger's exports are Atom feeds that also hold a blog's comments and settings."""
    terms = (tag.get("term") or "" for tag in entry.get("tags", ()))
    kinds = (term.partition("#")[2] for term in terms if "/blogger/2008/kind#" in term)
    return str(entry.get("blogger_type") or next(kinds, "post")).lower()


def _why_unpublished(entry: dict[str, Any]) -> str | None:
    status = str(entry.get("blogger_status") or "live").lower()
    if entry.get("app_draft") == "yes":
        return "it is a draft"
    return None if status == "live" else f"its status is {status[:40]!r}"


def _is_distinct(identifier: str | None, url: str) -> bool:
    """Whether an item's id says more than its link. A small number may be only its position."""
    return bool(identifier) and identifier != url and not re.fullmatch(r"\d{1,3}", identifier or "")


def _text(content: dict[str, Any]) -> str:
    kind, value = content.get("type", ""), content.get("value", "")
    if "html" in kind:
        return html_text(value)
    return body_text(value) if kind.startswith("text/") else ""


def _authors(owner: dict[str, Any]) -> list[str]:
    names = (author.get("name") or "" for author in owner.get("authors", ()))
    return [name for byline in names for name in split_byline(byline) if "@" not in name]
