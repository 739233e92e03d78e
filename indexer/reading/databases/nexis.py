"""Nexis: the older exports that number their documents, and those of Nexis Uni."""

import re
from dataclasses import replace

from indexer.reading.databases.records import COPYRIGHT, Record, Vendor, kept, labels, line_pattern
from indexer.reading.errors import BadRow
from indexer.reading.items import split_byline
from indexer.reading.lines import date_at_start

_FIELDS = labels(
    title="headline, überschrift, titre",
    byline="byline, author, autor, auteur",
    body="body",
    section="section, rubrik, rubrique",
    length="length, länge, longueur, lengte",
    summary="highlight, encart, abstract",
    load_date="load date, date chargement",
    language="language, sprache, langue, taal",
    publication_type="publication type, type publication",
    journal_code="journal code, zeitungs code, code revue",
    graphic="graphic, grafik, graphique",
    link="url",
    unused="classification",
) | kept(
    "dateline, source, show, anchors, guests, series, type, document type, distribution, notes, "
    "update, correction, correction date, subject, person, organization, company, ticker, "
    "industry, geographic, country, state, city, region, sujet, societe"
)
_FIELDS["source"] = "credit"  # the publication has no label
_HEADINGS = "Body|Graphic|Classification|Notes|Correction"
_EDITION = re.compile(r"\b(?:[eé]dition|ausgabe|final)\b[\w ;,-]{0,20}$|^correction app", re.I)
_PERIOD = re.compile(r"[^\W\d]+(?: ?[-/] ?[^\W\d]+)?,? \d{4}$")  # as a magazine is dated
_NO_DATE = "no line above its fields is a date"


def _date(line: str) -> str | None:
    return date_at_start(line) or (line if _PERIOD.match(line) else None)


def _numbered(record: Record) -> list[str]:
    """Publication, date and edition are centred above the headline."""
    top = [line for line in record.top if not COPYRIGHT.search(line)]
    at = next((at for at, line in enumerate(top) if _date(line)), None)
    if at is None:
        raise BadRow(_NO_DATE)
    below = top[at + 1 :]
    gap = below.index("") if "" in below else 0
    if any(below[gap:]):
        below = below[gap:]
    else:
        below = [line for line in below if not _EDITION.search(line)]
    if not record.fields:
        raise BadRow("it has no labelled fields")
    above = list(filter(None, top[:at]))
    record.fields.setdefault("title", " ".join(filter(None, below)))
    record.fields.update(source=above[-1] if above else "", date=_date(top[at]) or "")
    return split_byline(record.fields.pop("byline", None))


def _uni(record: Record) -> list[str]:
    """Headline, publication and date come first; a cover page may stand above them."""
    top = list(filter(None, record.top))
    dated = [at for at, line in enumerate(top) if at and _date(line)]
    if not dated:
        raise BadRow(_NO_DATE)
    has_cover = dated[0] > 4 or any(re.match(r"1\. |Job Number:|Documents? \(", x) for x in top)
    at = dated[-1] if has_cover else next((at for at in dated if at > 1), dated[0])
    *headline, source = top[max(0, at - 2) if has_cover else 0 : at]
    # A second line continues the headline only after a semicolon; else it names a publisher.
    ends = (count for count, line in enumerate(headline, 1) if not line.endswith(";"))
    title = " ".join(headline[: next(ends, None)])
    record.fields.update(title=title, source=source, date=_date(top[at]) or "")
    record.body = [line for line in record.body if line != title]  # a PDF's running head
    return split_byline(record.fields.pop("byline", None))


NUMBERED = Vendor(
    name="Nexis",
    boundary=line_pattern(
        r"(?i:(?:focus - )?[\d,]+ (?:of|von|de|sur|van) [\d,]+ do[ck]ument(?:s|en?)?"
        r"|do[ck]ument \d+ (?:of|von|de|sur|van) \d+)"
    ),
    proof=line_pattern(r"(?:LENGTH|LÄNGE|LONGUEUR|LENGTE|LOAD-DATE|BYLINE|BODY):.*"),
    label=re.compile(r"([A-ZÄÖÜÉ][A-ZÄÖÜÉ -]{1,24}):(?:\s+|$)"),
    fields=_FIELDS,
    after_body=frozenset({"load_date", "publication_type", "journal_code", "graphic"}),
    complete=_numbered,
)
UNI = replace(
    NUMBERED,
    boundary=line_pattern("End of Document|Ende des Dokuments|Fin du document"),
    proof=line_pattern(r"Body|(?:Length|Länge|Longueur): ?\d.*|Load-Date:.*"),
    label=re.compile(rf"((?:{_HEADINGS})$|[A-Z][\w -]{{1,24}}(?=:(?:\s|$))):?\s*"),
    complete=_uni,
    closes=True,
)
