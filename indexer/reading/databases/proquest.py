"""ProQuest's "Text only" export."""

import re

from indexer.reading.databases.records import Record, Vendor, kept, labels, line_pattern
from indexer.reading.errors import BadRow
from indexer.reading.lines import DATE

_FIELDS = labels(
    title="title",
    byline="author, authors",
    body="full text",
    summary="abstract, abstract (summary)",
    date="publication date",
    source="publication title",
    id="proquest document id",
    url="document url",
    keywords="identifier / keyword",
    company="company / organization",
    language="language of publication",
    unused="links, proquest document link",
) | kept(
    "publication info, subject, business indexing term, location, people, classification, "
    "credit, illustration, pages, first page, number of pages, volume, issue, section, column, "
    "publication year, year, dateline, publisher, place of publication, country of publication, "
    "publication subject, issn, coden, source type, document type, document feature, doi, "
    "accession number, copyright, last updated, database"
)
_NUMBERING = re.compile(r"Document \d+ of \d+$")


def _complete(record: Record) -> list[str]:
    fields = record.fields
    top = [line for line in record.top if line and not _NUMBERING.match(line)]
    if not fields.keys() & {"source", "id", "publication_info"}:
        raise BadRow("it names no publication")
    # Without its indexing, a record has its publication and date only in the citation.
    citation = fields.pop("publication_info", "")
    date = DATE.search(citation)
    fields.setdefault("title", top[0] if top else "")
    fields.setdefault("date", date[0] if date else "")
    source = fields.get("source") or citation[: date.start() if date else None]
    fields["source"] = re.split(r";| \[", source)[0].strip(" .,(")
    if record.body == ["Not available."]:
        record.body = []
    if fields.get("summary") == "None available.":
        del fields["summary"]
    return fields.pop("byline", "").partition("\n")[0].split(";")


VENDOR = Vendor(
    name="ProQuest",
    boundary=line_pattern("_{20,}"),
    proof=line_pattern(r"(?:ProQuest document ID|Publication info): .*"),
    label=re.compile(r"(ProQuest document link$|[A-Z][\w /()-]{1,30}(?=:(?:\s|$))):?\s*"),
    fields=_FIELDS,
    after_body=frozenset({"source", "id", "url", "publication_year"}),
    complete=_complete,
)
