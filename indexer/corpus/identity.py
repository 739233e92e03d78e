"""Whether two rows are one article. A key, a link and a text are each evidence of it.

In doubt the answer is no, since a wrong yes takes an article from readers.
"""

import hashlib
import re
import zlib
from dataclasses import dataclass
from datetime import datetime, timedelta
from difflib import get_close_matches
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Any, Self

import orjson

from es_mappings.records import Article
from indexer.corpus.minhash import MinHash
from indexer.reading.links import plain_link

ROW_NUMBER = "#"  # starts a name that means nothing outside its file
_SECOND_KEY = re.compile(r"~[0-9a-f]{12}$")
_WORD = re.compile(r"\w+")
_SLUG = re.compile(r"/[^\W_]+(?:[-_][^\W_]+){3}")
_CAPITALISED = re.compile(r"(?<=[\w,] )[A-ZÀ-Ý]\w*")  # within a sentence
_COMPARED, _SKETCHED = 10_000, 1_000  # characters from the start of a text
_PHRASE, _SENTENCE, _PARAGRAPH, _PAGE = 10, 20, 50, 100  # lengths, in pairs of words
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
        return self.remains[0] if self.remains else crc(self.title.casefold().rstrip(".!? "))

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
    notice = _is_notice(a, b) or _is_notice(b, a)
    if not ids:
        return _same_day(a.date, b.date) and (notice or _same_row(a, b, revised))
    if notice or (down and not all(each.title_hash or each.length for each in (a, b))):
        return True
    teased = _same_title(a, b) and (_is_teaser(a, b) or _is_teaser(b, a))
    if (down or teased) and (_is_permalink(a, 4) or _is_permalink(b, 4)):
        return True  # whatever their days: a feed may date an article anew
    own_address = ids > 1 or _is_permalink(a, 3) or _is_permalink(b, 3)
    if not _same_day(a.date, b.date):
        withdrawal = any(each.taken_down and not each.remains for each in (a, b))
        return _same_on_another_day(a, b, own_address or withdrawal)
    # What is left of a removal has no headline to tell a permalink by.
    slug = any(_SLUG.search(each.url or "") for each in (a, b)) and (a.remains or b.remains)
    if down and (own_address or slug or _same_title(a, b)):
        return True
    return _same_page(a, b, own_address, confirmed=revised or ids > 1)


def _is_notice(row: Evidence, other: Evidence) -> bool:
    """Whether a row withdraws the other with no more than its name, and perhaps its headline."""
    is_bare = row.taken_down and not row.remains and row.length < _PHRASE
    return is_bare and (_same_title(row, other) or not (row.title or row.text))


def _same_row(a: Evidence, b: Evidence, revised: bool) -> bool:
    """They share only a row number, which every day's file may use again."""
    length, overlap = min(a.length, b.length), text_overlap(a, b)
    if revised and _like_title(a, b):
        return overlap >= 0.3
    if _same_title(a, b):
        one_is_bare = not length and not (a.text and b.text)
        return one_is_bare or overlap >= (0.3 if length >= _PAGE else 0.7)
    return length >= _SENTENCE and overlap >= (0.7 if length >= _PAGE else 0.95)


def _same_on_another_day(a: Evidence, b: Evidence, own_address: bool) -> bool:
    """A daily market report repeats its link, its headline and nearly all of its words."""
    length, overlap = min(a.length, b.length), text_overlap(a, b)
    if own_address:
        return overlap >= (0.5 if length >= _PAGE else 0.8)
    excerpt = max(a.length, b.length) >= 2 * length >= _SENTENCE
    return overlap >= 0.9 and (excerpt or length >= 2 * _PAGE)


def _same_page(a: Evidence, b: Evidence, own_address: bool, *, confirmed: bool) -> bool:
    """They share a link or a guid. A second one, or their revisions, may have `confirmed` it."""
    length, overlap = min(a.length, b.length), text_overlap(a, b)
    if _like_title(a, b):
        if confirmed or (length and (_is_teaser(a, b) or _is_teaser(b, a))):
            return True
        if not length:
            return _same_title(a, b) or bool(a.length or b.length)
    sure = confirmed or own_address or length >= 2 * _PAGE
    if not sure and _have_other_subjects(a, b):
        return False
    if _swaps_a_word(a, b) and not sure:
        return overlap >= (0.8 if length >= _PARAGRAPH else 0.95)  # as two funds' dividends do
    if _like_title(a, b):
        return overlap >= (0.3 if length >= _PARAGRAPH else 0.5)
    is_stock_phrase = length < _PHRASE and max(a.length, b.length) > 2 * length
    return overlap >= 0.5 if sure else overlap >= 0.8 and not is_stock_phrase


def near_copy(a: Evidence, b: Evidence) -> bool:
    """Whether the texts are all but the same, whatever their keys and links."""
    if a.digests & b.digests:
        return True
    length, likeness = min(a.sketch.size, b.sketch.size), a.sketch.jaccard(b.sketch)
    same_title = a.title_hash == b.title_hash
    if not _same_day(a.date, b.date):
        return likeness >= 0.95 if length >= _PAGE else likeness == 1 and same_title
    if same_title:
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


@lru_cache(maxsize=2048)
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


def _same_title(a: Evidence, b: Evidence) -> bool:
    return a.title_hash == b.title_hash != 0


def _like_title(a: Evidence, b: Evidence) -> bool:
    first, second = set(words(a.title)), set(words(b.title))
    return _same_title(a, b) or len(first & second) >= 0.6 * max(len(first), len(second), 1)


def _swaps_a_word(a: Evidence, b: Evidence) -> bool:
    first, second = ({word for word in words(each.title) if word.isalpha()} for each in (a, b))
    return bool(first - second and second - first)


def _have_other_subjects(a: Evidence, b: Evidence) -> bool:
    """Whether one template is filled with other names. A correction changes a word or two."""

    def has_own_name(one: Evidence, other: Evidence) -> bool:
        text, others = one.text[:_COMPARED], set(words(other.text[:_COMPARED]))
        own = set(words(text)) - others
        headlined = own.intersection(words(one.title)).difference(words(other.title))
        named = {word for word in headlined if word.isalpha()}
        if len(own) > 2:
            named |= own.intersection(map(str.casefold, _CAPITALISED.findall(text)))
        return any(not get_close_matches(word, others, 1, 0.75) for word in named)

    return has_own_name(a, b) and has_own_name(b, a)


def _is_permalink(evidence: Evidence, headline_words: int) -> bool:
    """Whether the link has a serial number, or was made from the headline: `/pool-to-close`."""
    path = words((plain_link(evidence.url) or "").partition("/")[2])
    numbered = any(len(word) > 4 and word.isdecimal() for word in path)
    return numbered or len(set(path) & set(words(evidence.title))) >= headline_words


def _pairs(text: str) -> frozenset[int]:
    return frozenset(crc(" ".join(pair)) for pair in pairwise(words(text)))


def crc(text: str) -> int:
    return zlib.crc32(text.encode())
