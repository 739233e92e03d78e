"""Exports of news databases: many articles in one document, whatever its file format."""

from collections.abc import Iterator, Sequence

from indexer.reading.databases import factiva, nexis, proquest
from indexer.reading.databases.records import Vendor, items_of
from indexer.reading.entries import Rejected
from indexer.reading.files import File
from indexer.reading.items import Item

# ProQuest numbers its records as Nexis does, so it is tried first.
_VENDORS = (proquest.VENDOR, factiva.VENDOR, nexis.NUMBERED, nexis.UNI)


def vendor_of(text: str) -> Vendor | None:
    """Whose export this text is, with a paragraph on each line."""
    return next((vendor for vendor in _VENDORS if vendor.recognises(text)), None)


def read(lines: Sequence[str], file: File) -> Iterator[Item | Rejected] | None:
    """The articles of an export, or `None` if these lines are not one."""
    vendor = vendor_of("\n".join(lines))
    return items_of(lines, vendor, file) if vendor else None
