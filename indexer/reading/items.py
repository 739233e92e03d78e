"""What every format makes of its input, and how that becomes an article with a key."""

import hashlib
import re
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, Literal

from es_mappings.records import Article
from indexer.reading import limits
from indexer.reading.dates import DateColumn, instant
from indexer.reading.entries import Accepted, Entry, Rejected, Withdrawn
from indexer.reading.errors import BadRow
from indexer.reading.text import is_damaged, line_text, safe, safe_fields

_GLOBAL_ID = re.compile(
    r"(?:https?://|urn:|tag:|doi:)\S+|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE
)
_WEB_ADDRESS = re.compile(
    r"(?i:https?)://(?:[^/?#@]*@)?([\w.-]+|\[[\da-fA-F:.]+\])(?::\d*)?(?:[/?#]|$)"
)
_CREDENTIALS = re.compile(r"^(\w+://)[^/?#]*@")
_TRACKING = re.compile(r"(?<=[?&])utm_\w+=[^&#]*&?")
_BYLINE_START = re.compile(r"^by:? ", re.IGNORECASE)
_BETWEEN_AUTHORS = re.compile(r";|\|| and | & |,(?! ?[JS]r\b)")
_REMEMBERED_KEYS = 100_000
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
    number = (version or "").strip()
    moment = instant(changed)
    digits = number.zfill(12) if number.isdecimal() and len(number) <= 12 else "0" * 12
    return f"{digits} {moment:%Y-%m-%dT%H:%M:%S}" if moment else digits


def scoped(identifier: str | None, scope: str | None) -> str | None:
    """A global key from an id that may be unique only to one publisher."""
    if not identifier or _GLOBAL_ID.fullmatch(identifier):
        return identifier or None
    return f"{scope}#{identifier}" if scope else None


def host_of(url: str | None) -> str | None:
    """The site of an http or https URL, and `None` for anything else."""
    match = _WEB_ADDRESS.match(url or "")
    return match[1].lower().removeprefix("www.") if match else None


def split_byline(byline: str | None) -> list[str]:
    """The names in "By A B, C D and E F". "Surname, Given" is one name."""
    line = _BYLINE_START.sub("", _line(line_text((byline or "")[: limits.NAME_CHARACTERS])))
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
        self._seen: set[int] = set()

    def entry(self, item: Item) -> Entry:
        try:
            return self._entry(item, safe(item.where))
        except BadRow as error:
            return Rejected(safe(item.where), safe(str(error)))

    def _entry(self, item: Item, where: str) -> Entry:
        article = self._article(item)
        item.withdrawn = item.withdrawn or item.draft
        if item.changed or item.version:
            changed = item.changed and self._dates.parse(item.changed)
            item.revision = revision(changed, item.version)
        article.key, kind = self._key(item, article)
        if item.withdrawn and kind == "global":
            # A notice that gives neither a version nor a time takes back every version.
            outranks = _LAST_REVISION if item.revision == revision(None) else item.revision
            return Withdrawn(article.key, where, safe(item.withdrawn), outranks)
        if item.withdrawn:  # its key may belong to an unrelated article
            return Rejected(where, safe(item.withdrawn), article)
        if is_embargoed(item):
            raise BadRow(_embargo_cause(item.embargo))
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
        return Accepted(article, where, kind, item.revision, warning)

    def _article(self, item: Item) -> Article:
        for part, length, most in (
            ("text", len(item.text), limits.TEXT_CHARACTERS),
            ("title", len(item.title), limits.TITLE_CHARACTERS),
        ):
            if length > most:
                raise BadRow(f"its {part} has {length:,} characters, and the limit is {most:,}")
        fields = safe_fields(item.fields)
        url = _name(item.url and _CREDENTIALS.sub(r"\1", item.url.strip()), "URL")
        host = host_of(url)
        if url and not host:
            fields["url_as_written"] = url
        authors = (_name(author, "byline") for author in item.authors[:100])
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

    def _key(
        self, item: Item, article: Article
    ) -> tuple[str, Literal["global", "local", "content"]]:
        if key := _global_key(item, article):
            # Some publishers give several articles one id or URL. The store tells those apart.
            return key, "local" if self._repeats(key, item) else "global"
        if article.id:
            return f"{article.origin}#{article.id}", "local"
        digest = hashlib.sha256(f"{article.title}\0{article.text}".encode()).hexdigest()
        return f"sha256:{digest[:32]}", "content"

    def _repeats(self, key: str, item: Item) -> bool:
        if item.withdrawn:
            return False
        version = hash((key, item.revision))
        if version in self._seen:
            return True
        if len(self._seen) == _REMEMBERED_KEYS:
            self._seen.clear()
        self._seen.add(version)
        return False


def _global_key(item: Item, article: Article) -> str | None:
    if item.key and (key := _line(item.key)):
        return key
    # A site's front page is not the address of any one article.
    if article.url and article.url.partition("//")[2].partition("/")[2]:
        return (_TRACKING.sub("", article.url) if "utm_" in article.url else article.url).rstrip(
            "?&"
        )
    return article.id if article.id and _GLOBAL_ID.fullmatch(article.id) else None


def is_embargoed(item: Item) -> bool:
    until = instant(item.embargo)
    return bool(item.embargo) and (until is None or until > datetime.now(UTC))


def _embargo_cause(embargo: str | None) -> str:
    if until := instant(embargo):
        return f"it is embargoed until {until:%Y-%m-%d %H:%M} UTC; read it again after that"
    return "it is embargoed, with no clear time of release"


def _line(text: str) -> str:
    return " ".join(safe(text).split())


def _name(text: str | None, part: str) -> str | None:
    if text and len(text) > limits.NAME_CHARACTERS:
        raise BadRow(f"its {part} is over {limits.NAME_CHARACTERS:,} characters long")
    return _line(text) or None if text else None
