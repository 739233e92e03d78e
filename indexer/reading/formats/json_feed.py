"""JSON Feed 1.0 and 1.1."""

from typing import Any

from indexer.reading.columns import as_text
from indexer.reading.entries import Rejected
from indexer.reading.files import File
from indexer.reading.formats import Items
from indexer.reading.items import Item, revision, scoped
from indexer.reading.links import host_of
from indexer.reading.text import line_text


def recognises(value: dict[str, Any]) -> bool:
    return isinstance(value.get("items"), list) and "jsonfeed.org" in as_text(value.get("version"))


def items(feed: dict[str, Any], file: File) -> Items:
    from indexer.reading.markup import html_text

    for number, entry in enumerate(feed["items"], 1):
        where = f"{file.label}, item {number}"
        if not isinstance(entry, dict):
            yield Rejected(where, "it is not a JSON object")
            continue
        part = {name: as_text(value) for name, value in entry.items()}.get
        site = host_of(as_text(feed.get("home_page_url"))) or host_of(part("url"))
        changed = part("date_modified") or part("date_published")
        yield Item(
            where,
            title=line_text(part("title", "")),
            text=part("content_text") or html_text(part("content_html", "")) or part("summary", ""),
            summary=part("summary"),
            date=part("date_published") or part("date_modified"),
            url=part("url") or part("external_url"),
            id=part("id"),
            source=site,
            authors=_authors(entry) or _authors(feed),
            fields={name: entry[name] for name in ("tags", "summary", "language") if name in entry},
            key=scoped(part("id"), host_of(part("url")) and site),
            revision=revision(changed) if changed else None,
        )


def _authors(owner: dict[str, Any]) -> list[str]:
    authors = owner.get("authors")
    listed = authors if isinstance(authors, list) else [owner.get("author")]
    return [name for author in listed if (name := as_text(author))]
