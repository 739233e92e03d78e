"""Which column of a table, or key of a JSON object, holds which part of an article."""

import ast
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import datetime, time
from functools import cached_property, lru_cache
from typing import Any

from indexer.reading import status
from indexer.reading.items import Item, split_byline
from indexer.reading.status import NO, YES, plain
from indexer.reading.text import body_text, line_text

CRAWL_DATE = "seendate"  # GDELT's only date, minutes after publication
# Best first, in lower case without spaces or punctuation.
_NAMES = {
    "title": "title headline hed heading webtitle headlinetext titletext headlines",
    "text": "text bodytext body content fulltext maintext contenttext textcontent fullcontent "
    "article story bodyhtml contenthtml contentencoded html plaintext contentelements",
    "date": "date published pubdate publishdate publisheddate publicationdate datepublished "
    "publishedat publishedon datepublish webpublicationdate firstpublished publishtime "
    "datetimepub publishedtime publicationtime pubtime posted postedat dateposted issued "
    "displaydate datetime timestamp created createdat createddate datecreated creationdate "
    f"time {CRAWL_DATE}",
    "url": "url weburl link permalink canonicalurl sourceurl sourcelink href uri documenturl",
    "id": "id guid uuid uid docid storiesid documentid identifier",
    "source": "source publication publisher outlet sourcename publicationname newspaper site "
    "sitename medianame publicationtitle pubtitle provider agency sourcedomain domain",
    "authors": "authors author byline by creator dccreator authorname writer reporter",
    "summary": "summary description abstract snippet leadparagraph lead excerpt standfirst "
    "shortdescription teaser subtitle",
    # These order the versions of an article, and stay among its other fields.
    "updated": "updated updatedat updatedon dateupdated lastupdated lastupdate updatedate "
    "updateddate updatetime updatedtime modifiedgmt modified modifiedat modifiedon datemodified "
    "lastmodified lastmod modifieddate lastmodifieddate modifiedtime datemodify modificationdate "
    "changed lastchanged edited editedat lastedited revised revisedat versioncreated",
    "version": "version revision rev versionnumber revisionnumber versionid revisionid",
    # These decide whether an article is published, and stay among its other fields.
    "status": "status pubstatus publicationstatus publishstatus visibility audience access "
    "state moderationstate workflowstate workflowstatus publicationstate publishstate "
    "editorialstatus contentstatus accesslevel accesstype contenttier",
    "draft": "draft isdraft",
    "private": "private isprivate hidden ishidden unpublished unpublishedat deleted isdeleted "
    "deletedat trashed trashedat istrashed intrash archived isarchived unlisted isunlisted "
    "retracted isretracted withdrawn iswithdrawn",
    "paywall": "paywall paywalled ispaywalled haspaywall behindpaywall premium ispremium paid "
    "ispaid paidonly membersonly ismembersonly memberonly subscribersonly subscriberonly "
    "issubscriberonly requiressubscription subscriptionrequired gated isgated",
    "public": "published ispublished public ispublic visible isvisible isaccessibleforfree",
    "password": "password",
    "embargo": "embargo embargoed embargountil embargoeduntil embargodate",
}
_FIELDS = ("title", "text", "date", "url", "id", "source", "authors", "summary")
_FLAGS = tuple(field for field in _NAMES if field not in _FIELDS)
MAPPABLE = tuple(_NAMES)
_NO_COLUMN = "none"  # mapped to a field, it says that no column holds that field
_RANKS = {
    field: {name: rank for rank, name in enumerate(names.split())}
    for field, names in _NAMES.items()
}
_PREFIX = re.compile("^(?:article|post|story|news|item)")
_NOTHING = frozenset(["", "-", "n/a", "na", "#n/a", "nan", "nat", "null", "none", "\\n", "[]"])
_WHOLE_NUMBER = re.compile(r"\d+\.0")  # as pandas writes an id beside an empty cell
# Where web APIs put the text of a value that is an object.
_INNER_KEYS = "rendered main basic name original value text title content $date $oid".split()


class Columns:
    """The columns that can give each field, best first."""

    def __init__(self, names: Iterable[str], chosen: Mapping[str, str]) -> None:
        self.names = list(names)
        words = {name: plain(name) for name in self.names}
        taken = {plain(column) for column in chosen.values()}
        self.of: dict[str, list[str]] = {}
        for field, ranks in _RANKS.items():
            if field in chosen:
                ranked = {name: 0 for name in words if words[name] == plain(chosen[field])}
            else:
                ranked = {
                    name: rank
                    for name, word in words.items()
                    if word not in taken
                    and (rank := ranks.get(word, ranks.get(_PREFIX.sub("", word)))) is not None
                }
            if ranked:
                self.of[field] = sorted(ranked, key=ranked.__getitem__)
        self._sources = [(field, name) for field in _FIELDS for name in self.of.get(field, ())]
        self._flagged = [(field, name) for field in _FLAGS for name in self.of.get(field, ())]
        releases = (name for name in self.of.get("date", ()) if words[name] == "publishedat")
        self._release = None if "draft" in chosen else next(releases, None)
        self._stamps = [name for name in words if words[name] in ("createdat", "updatedat")]
        self.missing = [
            column
            for field, column in chosen.items()
            if field not in self.of and plain(column) != _NO_COLUMN
        ]

    @cached_property
    def score(self) -> int:
        """How much this looks like the header of a table of articles: 0 if not at all."""
        if not self.of.keys() & {"title", "text", "summary"}:
            return 0
        return sum(field in self.of for field in _FIELDS)

    def complaint(self) -> str:
        shown = ", ".join(name[:40] for name in self.names[:20] if name) or "none"
        if self.missing:
            return f"no column is named {self.missing[0]!r} (found: {shown}). Check --map"
        return (
            f"no column has a usual name for a title or a text (found: {shown}). "
            "Name them with --map title=COLUMN and --map text=COLUMN"
        )

    def item(self, row: Mapping[str, Any], where: str) -> Item:
        rest = {name: value for name, value in row.items() if value != ""}
        found: dict[str, str] = {}
        authors: list[str] = []
        for field, name in self._sources:
            value = rest.get(name)
            text = as_text(value)
            if _is_nothing(text):
                if not (value and isinstance(value, dict | list)):  # else its shape is unknown
                    rest.pop(name, None)
            elif field not in found and _can_give(field, text, found):
                found[field] = text
                if name != CRAWL_DATE:
                    del rest[name]
                if field == "authors":
                    authors = _authors(value)
        item = Item(
            where,
            title=line_text(found.get("title", "")),
            text=body_text(found.get("text") or found.get("summary", "")),
            date=found.get("date"),
            url=found.get("url"),
            id=found["id"].removesuffix(".0")
            if _WHOLE_NUMBER.fullmatch(found.get("id", ""))
            else found.get("id"),
            source=line_text(found.get("source", "")),
            authors=authors,
            fields=rest,
        )
        item.summary = None if "text" in found else item.text
        if flags := self._flags(row):
            item.withdrawn, item.draft = status.why_unpublished(flags), status.why_draft(flags)
            item.embargo = status.embargo(flags)
            item.changed, item.version = (flags.get(f, [None])[0] for f in ("updated", "version"))
        return item

    def _flags(self, row: Mapping[str, Any]) -> dict[str, Any]:
        flags: dict[str, list[str]] = {}
        for field, name in self._flagged:
            value = row.get(name)
            if field == "version" and isinstance(value, dict):  # as Arc XP has it
                field, value = "public", value.get("published")
            text = as_text(value)
            if field == "status" and text.lower() in NO and plain(name).endswith("status"):
                field = "public"  # as Drupal has it
            if not _is_nothing(text):
                flags.setdefault(field, []).append(text)
        if isinstance(content := row.get("content"), dict) and content.get("protected"):
            flags["password"] = ["yes"]  # as the WordPress API has it
        if as_text(row.get("_id")).startswith("drafts."):  # as Sanity has it
            flags["draft"] = ["yes"]
        if not flags.keys() & {"status", "public", "draft"} and self._is_unreleased(row):
            flags["unreleased"] = ["yes"]
        return flags

    def _is_unreleased(self, row: Mapping[str, Any]) -> bool:
        """Publishing systems leave a draft's `published_at` empty, and so do collections of
        undated articles. Two signs of the first kind decide it."""
        name = self._release
        if name is None or not _is_nothing(as_text(row.get(name))):
            return False
        is_strapis = name == "publishedAt" and row.get(name, "") is None
        has_stamps = any(as_text(row.get(stamp)) for stamp in self._stamps)
        has_link = any(as_text(row.get(link)) for link in self.of.get("url", ()))
        return is_strapis + has_stamps + (not has_link) >= 2


@lru_cache(maxsize=256)
def _columns(names: tuple[str, ...], chosen: tuple[tuple[str, str], ...]) -> Columns:
    return Columns(names, dict(chosen))


def columns_of(record: Mapping[str, Any], chosen: Mapping[str, str]) -> Columns:
    """The columns of a JSON object. Most of a file's objects have the same ones."""
    return _columns(tuple(record), tuple(chosen.items()))


def as_text(value: Any, depth: int = 0) -> str:
    if isinstance(value, str):
        return value.strip()
    if value is None or depth > 3:
        return ""
    if isinstance(value, dict):
        return next((as_text(value[key], depth + 1) for key in _INNER_KEYS if value.get(key)), "")
    if isinstance(value, list):
        return "\n\n".join(filter(None, (as_text(each, depth + 1) for each in value[:10_000])))
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime) and value.time() == time() and not value.tzinfo:
        return value.date().isoformat()  # a spreadsheet has no cell for a day alone
    return str(value)


def _is_nothing(text: str) -> bool:
    return text.lower() in _NOTHING if len(text) <= 4 else text.startswith("ONLY AVAILABLE IN ")


def _can_give(field: str, text: str, found: Mapping[str, str]) -> bool:
    if field == "date":  # "published" may be a flag
        return text.lower() not in YES + NO
    return field != "summary" or "text" not in found


def _authors(value: Any) -> list[str]:
    if isinstance(value, str) and value.startswith(("['", '["')) and len(value) < 2000:
        with suppress(SyntaxError, ValueError, TypeError, MemoryError, RecursionError):
            value = ast.literal_eval(value)  # a list, as pandas writes one into a cell
    if isinstance(value, list):
        return [as_text(author) for author in value]
    return split_byline(as_text(value))
