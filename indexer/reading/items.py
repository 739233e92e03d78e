"""What every format makes of its input, and how that becomes an article with a key."""

import hashlib
import re
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from es_mappings.records import Article
from indexer.reading import limits
from indexer.reading.dates import DateColumn, instant, latest_instant
from indexer.reading.entries import Accepted, Entry, Rejected, Withdrawn
from indexer.reading.errors import BadRow
from indexer.reading.links import host_of, plain_link, without_utm
from indexer.reading.text import is_damaged, line_text, safe, safe_fields

_GLOBAL_ID = re.compile(
    r"(?:https?://|urn:|tag:|doi:)\S+|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE
)
_CREDENTIALS = re.compile(r"^(\w+://)[^/?#]*@")
_VERSION = re.compile(r"[vr]?(\d{1,12}(?:\.\d{1,12}){0,3}?)(?:\.0)*", re.IGNORECASE | re.ASCII)
_BYLINE_START = re.compile(r"^by:? ", re.IGNORECASE)
_BETWEEN_AUTHORS = re.compile(r";|\|| and | & |,(?! ?[JS]r\b)")
_LAST_REVISION = "~"


@dataclass(slots=True)
class Item:
    """An article as its format gives it: title and text free of markup, the date as written."""

    where: str
    title: str = ""
    text: str = ""
    date: str | None = None
    url: str | None = None
    id: str | None = None
    source: str | None = None
    authors: list[str] = field(default_factory=list)
    fields: dict[str, Any] = field(default_factory=dict)
    key: str | None = None  # where the format has a better key than the URL
    permanent: bool = False  # the publisher keeps `key` for all versions, and for no other item
    origin: str | None = None
    revision: str | None = None
    changed: str | None = None  # with `version`, the revision as a table writes it
    version: str | None = None
    summary: str | None = None  # if the text is this, it may be only a teaser
    withdrawn: str | None = None  # why it must not be on the site
    draft: str | None = None  # why this version must not be, though another may
    embargo: str | None = None  # when it may first be published
    warning: str | None = None


def revision(changed: str | None, version: str | None = None) -> str:
    """A version number and a time of change, as text that sorts in their order."""
    moment = instant(changed)
    digits = _version_number(version) or "0" * 12
    return f"{digits} {moment:%Y-%m-%dT%H:%M:%S}" if moment else digits


def scoped(identifier: str | None, scope: str | None) -> str | None:
    """A global key from an id that may be unique only to one publisher."""
    if not identifier or _GLOBAL_ID.fullmatch(identifier):
        return identifier or None
    return f"{scope}#{identifier}" if scope else None


def split_byline(byline: str | None) -> list[str]:
    """The names in "By A B, C D and E F". "Surname, Given" is one name."""
    line = _BYLINE_START.sub("", _line(line_text((byline or "")[: 2 * limits.TEXT_CHARACTERS])))
    if not line:
        return []
    if re.fullmatch(r"[^\s,]+, [^\s,]+( \w\.?)?", line):
        return [line]
    if ";" in line:
        return line.split(";")
    return _BETWEEN_AUTHORS.split(line)


class Finisher:
    """Turns the items of one file into entries."""

    def __init__(self, origin: str, dates: DateColumn) -> None:
        self._origin = safe(origin)
        self._dates = dates

    def entry(self, item: Item) -> Entry:
        try:
            return self._entry(item, safe(item.where))
        except BadRow as error:
            return Rejected(safe(item.where), safe(str(error)))

    def _entry(self, item: Item, where: str) -> Entry:
        article = self._article(item)
        article.key = _key(item, article)
        if item.changed or item.version:
            changed = item.changed and self._dates.parse(item.changed)
            if changed or _version_number(item.version):
                item.revision = revision(changed, item.version)
        permanent = item.permanent and bool(item.key)
        stated = item.revision if item.version or item.revision != revision(None) else None
        embargo = _embargo_cause(item.embargo) if is_embargoed(item) else None
        if cause := item.withdrawn or embargo or item.draft:
            article.date = item.date and self._dates.parse(item.date)
            entry = Withdrawn(article.key, where, safe(cause), stated, article, permanent)
            if item.withdrawn and item.revision and not stated:
                entry.revision = _LAST_REVISION  # With no version or time, it takes back them all.
            elif not item.withdrawn:
                # On a wire an embargo covers every version. In a table it is one row's.
                entry.draft = bool(item.draft) or not permanent
                entry.embargoed = bool(embargo)
                entry.due = latest_instant(item.embargo) if embargo and not item.draft else None
            return entry
        if not article.title and not article.text:
            raise BadRow("it has neither a title nor a text")
        warning = item.warning
        if item.date:
            article.date = self._dates.parse(item.date)
            if article.date is None:
                article.fields["date_as_written"] = written = _line(item.date[:100])
                warning = f"{written!r} is not a whole date, so the article has none"
        replaced = "\ufffd" in article.title or "\ufffd" in article.text
        if replaced and is_damaged(item.title + item.text):
            warning = "some characters could not be read; if the text looks wrong, give --encoding"
        return Accepted(article, where, permanent, stated, warning, item.text == item.summary)

    def _article(self, item: Item) -> Article:
        for part, length, most in (
            ("text", len(item.text), limits.TEXT_CHARACTERS),
            ("title", len(item.title), limits.TITLE_CHARACTERS),
            ("list of authors", sum(map(len, item.authors)), limits.TEXT_CHARACTERS),
        ):
            if length > most:
                raise BadRow(f"its {part} has {length:,} characters, and the limit is {most:,}")
        fields = safe_fields(item.fields)
        url = _name(item.url and _CREDENTIALS.sub(r"\1", item.url.strip()), "URL")
        host = host_of(url)
        if url and not host:
            fields["url_as_written"] = url
        authors = (_name(author, "byline") for author in item.authors)
        return Article(
            key="",
            origin=_name(item.origin, "origin") or self._origin,
            id=_name(item.id, "id"),
            title=_line(item.title),
            text=safe(item.text).strip(),
            url=url if host else None,
            source=_name(item.source, "source") or host,
            authors=list(dict.fromkeys(filter(None, authors))),
            fields=fields,
        )


def _key(item: Item, article: Article) -> str:
    if item.key and (key := _line(item.key)):
        return key
    if article.url and plain_link(article.url):
        return without_utm(article.url)
    if article.id:
        return article.id if _GLOBAL_ID.fullmatch(article.id) else f"{article.origin}#{article.id}"
    digest = hashlib.sha256(f"{article.title}\0{article.text}".encode()).hexdigest()
    return f"sha256:{digest[:32]}"


def _version_number(version: str | None) -> str | None:
    """Such as "3", "v3" or "1.10", with each part padded."""
    match = _VERSION.fullmatch((version or "").strip())
    return ".".join(part.zfill(12) for part in match[1].split(".")) if match else None


def is_embargoed(item: Item) -> bool:
    until = latest_instant(item.embargo)
    return bool(item.embargo) and (until is None or until > datetime.now(UTC))


def _embargo_cause(embargo: str | None) -> str:
    if until := latest_instant(embargo):
        return f"it is embargoed until {until:%Y-%m-%d %H:%M} UTC; read it again after that"
    return "it is embargoed, with no clear time of release"


def _line(text: str) -> str:
    return " ".join(safe(text).split())


def _name(text: str | None, part: str) -> str | None:
    if text and len(text) > limits.NAME_CHARACTERS:
        raise BadRow(f"its {part} is over {limits.NAME_CHARACTERS:,} characters long")
    return _line(text) or None if text else None
