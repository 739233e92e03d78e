"""Factiva's XML export."""

from indexer.reading.databases.records import Record
from indexer.reading.files import File
from indexer.reading.formats import Items
from indexer.reading.formats.xml_elements import elements, find_all, place, value
from indexer.reading.items import split_byline
from indexer.reading.markup import element_text

_FIELDS = {
    "id": "accessionNo",
    "date": "publicationDate",
    "source": "sourceName",
    "section": "sectionName",
    "language": "baseLanguage",
    "publisher": "publisherName",
    "copyright": "copyright",
}
_INDEXING = {
    "company": "company",
    "industry": "industry",
    "subject": "newsSubject",
    "region": "region",
}


def read(file: File) -> Items:
    for article in elements(file, "article"):

        def texts(path: str) -> list[str]:
            return list(filter(None, map(element_text, find_all(article, path))))  # noqa: B023

        fields = {name: value(article, path) for name, path in _FIELDS.items()}
        fields |= {name: "; ".join(texts(f"{path}/name")) for name, path in _INDEXING.items()}
        fields["title"] = " ".join(texts("headline/paragraph")) or value(article, "headline")
        body = texts("leadParagraph/paragraph") + texts("tailParagraphs/paragraph")
        item = Record(fields=fields, body=body).item(place(file, article), "Factiva")
        item.authors = split_byline(value(article, "byline"))
        yield item
