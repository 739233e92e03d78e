"""Whether two rows are one article. A key, a link and a text are each evidence of it.

In doubt the answer is no, since a wrong yes takes an article from readers.
"""

import hashlib
import re
import zlib
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from itertools import pairwise
from typing import Any, Self

import orjson

from es_mappings.records import Article
from indexer.corpus.minhash import MinHash
from indexer.reading.links import plain_link

ROW_NUMBER = "#"  # starts a name that means nothing outside its file
_SECOND_KEY = re.compile(r"~[0-9a-f]{12}$")
_WORD = re.compile(r"\w+")
_COMPARED, _SKETCHED = 10_000, 1_000  # characters from the start of a text
_SENTENCE, _PARAGRAPH, _PAGE = 20, 50, 100  # lengths, in pairs of words
_TEASER = 500  # characters


@dataclass(frozen=True)
class Evidence:
    """What is known of a row or a stored article. Of one that was taken down, only hashes."""

    names: frozenset[str]  # hashes of its keys and links
    digests: frozenset[str]  # of the title and text of each version
    date: str | None = None
    title: str = ""
    text: str = ""
    url: str | None = None
    revision: str | None = None
    summary: bool = False  # the text may be only a teaser
    permanent: str | None = None  # the name that its publisher keeps through every version
    taken_down: bool = False
    remains: tuple[int, MinHash] | None = None  # in place of the title and the text

    @classmethod
    def of(cls, article: Article, **known: Any) -> Self:
        if "names" not in known:
            known |= {"names": names(article), "digests": frozenset([digest(article)])}
        return cls(
            date=article.date, title=article.title, text=article.text, url=article.url, **known
        )

    @cached_property
    def title_hash(self) -> int:
        return self.remains[0] if self.remains else _crc(self.title.casefold().rstrip(".!? "))

    @cached_property
    def sketch(self) -> MinHash:
        return self.remains[1] if self.remains else MinHash.of(_pairs(self.text[:_SKETCHED]))

    @cached_property
    def pairs(self) -> frozenset[int]:
        return _pairs(self.text[:_COMPARED])

    @property
    def length(self) -> int:
        return self.sketch.size if self.remains else len(self.pairs)


def same_article(a: Evidence, b: Evidence) -> bool:
    """Whether these are versions or copies of one article, which share a key or a link."""
    shared = a.names & b.names
    if not shared:
        return False
    if a.digests & b.digests:
        return True
    revised = None not in (a.revision, b.revision) and a.revision != b.revision
    down = a.taken_down or b.taken_down
    if shared & {a.permanent, b.permanent} and (down or revised or not (a.revision and b.revision)):
        return True
    ids = sum(not name.startswith(ROW_NUMBER) for name in shared)
    if ids and any(not (each.title_hash or each.length) for each in (a, b)) and down:
        return True  # A bare notice has only its name.
    length, overlap = min(a.length, b.length), text_overlap(a, b)
    same_title = a.title_hash == b.title_hash != 0
    like_title = same_title or _title_overlap(a, b) >= 0.6

    if not _same_day(a.date, b.date):
        # A daily market report repeats its headline and nearly all of its words.
        own_address = ids > 1 or _spells_title(a) or _spells_title(b)
        excerpt = max(a.length, b.length) >= 2 * length >= _SENTENCE
        return bool(ids) and overlap >= 0.8 and (own_address or excerpt or length >= _PAGE)
    if not ids:
        if revised and like_title:
            return overlap >= 0.3
        if same_title:
            return overlap >= (0.3 if length >= _PAGE else 0.7) or not (length or a.text and b.text)
        return overlap >= (0.7 if length >= _PAGE else 0.95) and length >= _SENTENCE
    if down and (ids > 1 or same_title):
        return True
    if like_title:
        teaser = _is_teaser(a, b) or _is_teaser(b, a)
        if length == 0 and not same_title:
            return revised or ids > 1 or bool(a.length or b.length)
        return revised or ids > 1 or teaser or length == 0 or overlap >= _enough(length)
    return overlap >= (0.5 if revised or ids > 1 or length >= _PAGE else 0.8)


def near_copy(a: Evidence, b: Evidence) -> bool:
    """Whether the texts are all but the same, whatever their keys and links."""
    if a.digests & b.digests:
        return True
    length, likeness = min(a.sketch.size, b.sketch.size), a.sketch.jaccard(b.sketch)
    if not _same_day(a.date, b.date):
        return likeness >= (0.95 if length >= _PAGE else 1) and a.title_hash == b.title_hash
    if a.title_hash == b.title_hash:
        return likeness >= 0.7
    return length >= _SENTENCE and likeness >= (0.8 if length >= _PARAGRAPH else 1)


def text_overlap(a: Evidence, b: Evidence) -> float:
    """The share of the shorter text's pairs of words that the other has too."""
    if a.remains or b.remains:
        return a.sketch.containment(b.sketch)
    return len(a.pairs & b.pairs) / max(min(a.length, b.length), 1)


def names(article: Article) -> frozenset[str]:
    key = first_key(article.key)
    local = key.startswith("sha256:") or key == f"{article.origin}#{article.id}"
    found = {row_name(key) if local else name(key)}
    return frozenset(found | {name(article.url)} if plain_link(article.url) else found)


def name(key_or_link: str | None) -> str:
    return hashed(plain_link(key_or_link) or key_or_link)[:16]


def row_name(key: str) -> str:
    return ROW_NUMBER + hashed(key)[:16]


def digest(article: Article) -> str:
    """Equal for duplicates. A headline alone is too little: it may come every day."""
    if article.text:
        return hashed(article.title, article.text)
    day = article.date and article.date[:10]
    return hashed(article.title or article.key, day, plain_link(article.url))


def first_key(key: str) -> str:
    return _SECOND_KEY.sub("", key)


def second_key(key: str, suffix: str) -> str:
    """For an article whose own key an unrelated one has."""
    return f"{first_key(key)}~{suffix[:12]}"


def hashed(*parts: object) -> str:
    return hashlib.sha256(orjson.dumps(parts, option=orjson.OPT_SORT_KEYS)).hexdigest()[:32]


def words(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


def _enough(length: int) -> float:
    """Short items under one headline share more of their words by chance."""
    return 0.3 if length >= _PARAGRAPH else 0.5


def _is_teaser(short: Evidence, full: Evidence) -> bool:
    """A standfirst need not share a word with the text."""
    ratio = 2 if short.summary and not full.summary else 5
    return len(short.text) <= _TEASER and len(short.text) * ratio <= len(full.text)


def _same_day(a: str | None, b: str | None) -> bool:
    """True if either is unknown. Two zones may give one moment different days."""
    if not a or not b or a[:10] == b[:10]:
        return True
    if len(a) == 10 or len(b) == 10:
        return False
    return abs(datetime.fromisoformat(a) - datetime.fromisoformat(b)) < timedelta(hours=6)


def _title_overlap(a: Evidence, b: Evidence) -> float:
    first, second = set(words(a.title)), set(words(b.title))
    return len(first & second) / max(len(first), len(second), 1)


def _spells_title(evidence: Evidence) -> bool:
    """Whether the link was made from the headline, as `/pool-to-close-in-may`."""
    path = (plain_link(evidence.url) or "").partition("/")[2]
    return len(set(words(path)) & set(words(evidence.title))) >= 3


def _pairs(text: str) -> frozenset[int]:
    return frozenset(_crc(" ".join(pair)) for pair in pairwise(words(text)))


def _crc(text: str) -> int:
    return zlib.crc32(text.encode())
