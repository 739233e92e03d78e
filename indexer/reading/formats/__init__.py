"""The table of formats. Each module is imported when a file needs it."""

from collections.abc import Callable, Iterator
from importlib import import_module

from indexer.reading.entries import Rejected
from indexer.reading.files import File
from indexer.reading.items import Item

Items = Iterator[Item | Rejected]

# A module's `read(file) -> Items` raises `file.error(...)` if the whole file is unreadable.
_MODULES = {
    "csv": "delimited",
    "xlsx": "workbook",
    "json": "json_document",
    "jsonl": "json_lines",
    "feed": "feed",
    "wordpress": "wordpress",
    "substack": "substack",
    "nitf": "nitf",
    "newsml-g2": "newsml_g2",
    "newsml": "newsml_1",
    "html": "page",
    "warc": "warc",
    "markdown": "markdown",
    "text": "plain",
    "docx": "word",
    "rtf": "rtf",
    "pdf": "pdf",
    "email": "mail",
    "parquet": "parquet",
    "factiva-xml": "factiva_xml",
}
FORMAT_NAMES = tuple(_MODULES)


def reader(name: str) -> Callable[[File], Items]:
    read: Callable[[File], Items] = import_module(f"{__name__}.{_MODULES[name]}").read
    return read
