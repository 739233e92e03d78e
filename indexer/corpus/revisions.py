"""Which of two versions of an article readers get, and what is kept of the other."""

import re
from dataclasses import replace
from datetime import datetime
from typing import Any, NamedTuple

from es_mappings.records import Article
from indexer.corpus import identity
from indexer.reading.links import host_of

KEPT = 5  # versions of an article, besides the published one
_KEPT_CHARACTERS = 4_000_000  # of their texts together
_CUT_MARK = re.compile(r"(?:\[?(?:\.\.\.|…)\]?|\b(?:read more|continue reading)\b).{0,40}$", re.I)
_SENTENCE_END = re.compile(r"[.!?:][\"'”’)\]]*$")


class Edition(NamedTuple):
    """One version of an article's text, with its other fields."""

    article: Article
    revision: str | None = None
    summary: bool = False  # the text may be only a teaser
    overruled: bool = False  # an admin restored another in its place

    @classmethod
    def load(cls, stored: dict[str, Any]) -> "Edition":
        return cls(**stored)._replace(article=Article(**stored["article"]))

    @property
    def digest(self) -> str:
        return identity.digest(self.article)


def is_later(a: str | None, b: str | None) -> bool:
    """Whether one revision is known to follow another. Version numbers count if both have one."""
    if a is None or b is None:
        return False
    (number, _, time), (other_number, _, other_time) = a.partition(" "), b.partition(" ")
    if time and other_time and not (_is_numbered(number) and _is_numbered(other_number)):
        return time > other_time
    return a > b


def why_worse(new: Edition, old: Edition) -> str | None:
    """Why `old` stays published, if it does. With nothing to choose by, the one read last wins."""
    if is_poorer(new, old):
        return "a fuller copy is stored"
    if is_poorer(old, new):
        return None
    if new.revision and old.revision:
        older = is_later(old.revision, new.revision)
    else:
        older = new.digest != old.digest and _dated_later(old.article.date, new.article.date)
    return "a later version is stored" if older else None


def completed(article: Article, other: Article) -> Article:
    """The article, with the other's value wherever it has none."""
    named = article.source and article.source != host_of(article.url)
    origin = article if article.id else other
    fields = other.fields | article.fields
    if date := article.date or other.date:
        fields.pop("date_as_written", None)
    return Article(
        key=article.key,
        origin=origin.origin,
        id=origin.id,
        title=article.title or other.title,
        text=article.text or other.text,
        date=date,
        url=article.url or other.url,
        source=article.source if named else other.source or article.source,
        authors=article.authors or other.authors,
        fields=fields,
    )


def kept(published: Edition, others: list[Edition]) -> list[Edition]:
    """The few to keep of these, which come last read first. Each has a text of its own."""
    if all(edition.revision for edition in others):
        others = sorted(others, key=lambda edition: edition.revision or "", reverse=True)
    key, seen, room, result = published.article.key, {published.digest}, _KEPT_CHARACTERS, []
    for edition in others:
        room -= len(edition.article.text)
        if edition.digest not in seen and room >= 0:
            seen.add(edition.digest)
            result.append(edition._replace(article=replace(edition.article, key=key)))
    return result[:KEPT]


def is_excerpt(short: Article, full: Article) -> bool:
    """Whether the short text has nothing that the full one lacks."""
    own = identity.words(short.text[:-60] + _CUT_MARK.sub("", short.text[-60:]))
    return " ".join(own) in " ".join(identity.words(full.text))


def is_poorer(a: Edition, b: Edition) -> bool:
    """Whether `a` is a teaser of `b`, as against a correction that made it shorter."""
    short, full = a.article.text, b.article.text
    if len(short) >= len(full):
        return False
    if not short:
        return True
    corrects = is_later(a.revision, b.revision) and not (a.summary and not b.summary)
    if corrects and _is_numbered(a.revision or "") and _is_numbered(b.revision or ""):
        return False
    halved = 2 * len(short) < len(full)
    if is_excerpt(a.article, b.article):
        broken_off = _CUT_MARK.search(short[-60:]) or (
            _SENTENCE_END.search(full[-5:]) and not _SENTENCE_END.search(short[-5:])
        )
        return bool(halved or broken_off or (a.summary and not b.summary))
    return not corrects and halved and (len(full) - len(short) >= 100 or a.summary > b.summary)


def _is_numbered(revision: str) -> bool:
    return bool(revision.partition(" ")[0].strip("0"))


def _dated_later(a: str | None, b: str | None) -> bool:
    if not a or not b:
        return False
    if len(a) == 10 or len(b) == 10:
        return a[:10] > b[:10]
    return datetime.fromisoformat(a) > datetime.fromisoformat(b)
