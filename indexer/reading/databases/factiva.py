"""Factiva's article format, with its field codes ("plus Indexing") or without."""

import re

from indexer.reading.databases.records import COPYRIGHT, Record, Vendor, labels, line_pattern
from indexer.reading.errors import BadRow
from indexer.reading.items import split_byline
from indexer.reading.lines import date_at_start

_FIELDS = labels(
    title="hd",
    byline="by",
    date="pd",
    source="sn",
    body="lp, td",
    section="se",
    column="clm",
    credit="cr",
    length="wc",
    edition="ed",
    page="pg",
    volume="vol",
    language="la",
    copyright="cy",
    notes="rf",
    contact="ct",
    graphic="art",
    correction="cx",
    company="co",
    industry="in",
    subject="ns",
    region="re",
    publisher="pub",
    unused="et, sc, ngc, gc, ipc, ipd, an",
)
_INDEXING = ("company", "industry", "subject", "region")
_WORDS = r"\d[\d,. ]{0,8} ?(?:words?|Wörter|mots|palabras|parole|palavras|слов|語|字)"
_WORD_COUNT = re.compile(_WORDS + "$")
_CLOCK = re.compile(r"\d\d?:\d\d\b")
_LANGUAGE = re.compile("(?:English|Deutsch|German|Français|French|Español|Spanish|Italiano?)$")
_NOT_HEADINGS = re.compile(r"Factiva$|Dow Jones$|.*(?:\.{4}|\t) ?\d+$")  # a logo, a contents list
_BY = re.compile(r"(?:By|BY|Von|Par|Por) [A-ZÀ-Ý]")
_SMALL_WORD = re.compile(r" (?!and |in |at |for |de |van |von |und |et )[a-zà-ÿ]")
_SENTENCE_END = re.compile(r"(?<!Inc)(?<!Ltd)(?<!Co)(?<!Corp)(?<!\.[A-Z])[.!?][\"”’')]?$")
# In a web page without field codes, the markup still tells a headline from a byline.
_MARKED = re.compile(r"""<div (?:id=["']?(hd)|class=["']?author)["']?\s*>""", re.IGNORECASE)


def with_codes(markup: str) -> str:
    """A web page, with field codes in front of the headlines and bylines of a Factiva export."""
    if "articleParagraph" not in markup:
        return markup
    return _MARKED.sub(lambda tag: f"{tag[0]}{'HD' if tag[1] else 'BY'}|", markup)


def _complete(record: Record) -> list[str]:
    fields = record.fields
    if "date" not in fields:
        _by_position(record)
    for name in fields.keys() & _INDEXING:
        fields[name] = "; ".join(term.split(" : ")[-1] for term in fields[name].split(" | "))
    fields["date"] = date_at_start(fields["date"]) or fields["date"]
    return split_byline(fields.pop("byline", None))


def _by_position(record: Record) -> None:
    """Headings, word count, date, time, source, other details, language, copyright and body."""
    fields = record.fields
    lines = record.body if "title" in fields else [line for line in record.top if line]
    counted = (at for at, line in enumerate(lines[:-2]) if _WORD_COUNT.match(line))
    at = next((at for at in counted if date_at_start(lines[at + 1])), None)
    if at is None:
        raise BadRow("it has no word count with a date below it")
    if "title" not in fields:
        fields.update(_headings(lines[:at]))
    details = [line for line in lines[at + 2 : at + 4] if not _CLOCK.match(line)]
    fields.update(length=lines[at], date=lines[at + 1], source=details[0] if details else "")
    near = range(at + 3, min(at + 12, len(lines)))
    end = next((n for n in near if _LANGUAGE.match(lines[n]) or COPYRIGHT.search(lines[n])), None)
    if end is None:
        raise BadRow("neither a language nor a copyright shows where its text begins")
    body = lines[end + 1 :]
    if not COPYRIGHT.search(lines[end]) and body and COPYRIGHT.search(body[0]):
        del body[0]
    if len(body) > 1 and len(body[-1]) < 80 and not _SENTENCE_END.search(body[-1]):
        fields["publisher"] = body.pop()
    record.body = body


def _headings(lines: list[str]) -> dict[str, str]:
    """A section may stand above the headline, and a byline below it."""
    lines = [line for line in lines if not _NOT_HEADINGS.match(line)][-4:]
    if not lines:
        return {}

    def likelihood(at: int) -> int:
        # Sections and bylines are short, and in title case.
        is_byline = at > 0 and _BY.match(lines[at])
        return 0 if is_byline else len(lines[at]) + 30 * bool(_SMALL_WORD.search(lines[at]))

    at = max(range(len(lines)), key=likelihood)
    byline = lines[at + 1] if lines[at + 1 :] else ""
    return {"section": "; ".join(lines[:at]), "title": lines[at], "byline": byline}


VENDOR = Vendor(
    name="Factiva",
    boundary=line_pattern(
        r"(?:AN[ |\t]+)?(?:Do[ck]umento?|Документ|文件|文書) "
        r"(?P<id>(?=[A-Z0-9]{3})(?:[A-Za-z0-9]{20,30}|[A-Z]+\d\w*))"
    ),
    proof=line_pattern(rf"(?:PD|HD)(?: ?[|\t].*)?|{_WORDS}"),
    label=re.compile(r"([A-Z]{2,3})(?: ?[|\t]\s*|$)"),
    fields=_FIELDS,
    after_body=frozenset({*_INDEXING, "notes", "contact", "graphic", "publisher", "unused"}),
    complete=_complete,
    closes=True,
)
