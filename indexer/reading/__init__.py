"""Reading articles from files, folders, URLs and standard input."""

import os
from collections.abc import Iterator, Sequence

from indexer.reading import archives, gaps, limits, sources
from indexer.reading.columns import MAPPABLE
from indexer.reading.dates import AmbiguousDates, DateColumn
from indexer.reading.detection import detect
from indexer.reading.entries import Entry, Rejected
from indexer.reading.errors import ReadError, UnreadableFile
from indexer.reading.files import File
from indexer.reading.formats import FORMAT_NAMES, Items, reader, substack
from indexer.reading.items import Finisher, Item
from indexer.reading.notices import refuse_notice
from indexer.reading.options import ReadOptions
from indexer.reading.text import safe

__all__ = ["FORMAT_NAMES", "MAPPABLE", "ReadError", "ReadOptions", "read", "read_file"]
EMPTY = "it holds no articles"


def read(names: Sequence[str], options: ReadOptions | None = None) -> Iterator[Entry]:
    """Stream an entry for every row or item of these sources. "-" is standard input.

    A missing source raises `ReadError` at once, and an unreadable one when its turn comes.
    An unreadable file inside a folder or an archive is only `Rejected`.
    """
    options = options or ReadOptions()
    sources.check(names, options)
    return (entry for name in names for entry in _read_source(name, options))


def read_file(file: File) -> Iterator[Entry]:
    """The entries of a file that is already at hand."""
    return _read_file(file, archives.Allowance(file), 0)


def _read_source(source: str, options: ReadOptions) -> Iterator[Entry]:
    try:
        if options.uploaded_as is None and os.path.exists(source):
            substack.refuse_part(source)
        if sources.is_folder(source, options):
            for file in sources.files_in(source, options):
                yield from _read_member(file, archives.Allowance(file), 0)
        else:
            with sources.opened(source, options) as file:
                yield from read_file(file)
    except OSError as error:
        raise ReadError(
            f"{options.uploaded_as or error.filename or 'The input'}: {error.strerror}."
        ) from error


def _read_member(file: File, allowance: archives.Allowance, depth: int) -> Iterator[Entry]:
    try:
        if not substack.is_part(file):
            yield from _read_file(file, allowance, depth)
    except UnreadableFile as error:
        yield Rejected(safe(error.where), safe(error.cause))


def _read_file(file: File, allowance: archives.Allowance, depth: int) -> Iterator[Entry]:
    if depth > limits.ARCHIVE_DEPTH:
        raise ReadError(f"{file.label}: archives are nested more than {limits.ARCHIVE_DEPTH} deep.")
    if archives.is_compressed(file):
        for inner in archives.unpack(file, allowance):
            yield from _read_file(inner, allowance, depth + 1)
    elif archives.is_archive(file, allowance):
        for inner in archives.unpack(file, allowance):
            yield from _read_member(inner, allowance, depth + 1)
    else:
        yield from _read_articles(file)


def _read_articles(file: File) -> Iterator[Entry]:
    def every_date() -> Iterator[tuple[str, str]]:
        for item in items(file):
            if isinstance(item, Item):
                where = item.where.removeprefix(f"{file.label}, ")
                yield from ((where, date) for date in (item.date, item.changed) if date)

    def finished(found: Items) -> Iterator[Entry]:
        finisher = Finisher(file.origin, DateColumn(file.options.day_first, every_date))
        item = None
        for item in found:
            if isinstance(item, Item):
                yield finisher.entry(item)
            else:
                yield Rejected(safe(item.where), safe(item.cause))
        if item is None:
            yield Rejected(safe(file.label), EMPTY)

    try:
        found = file.options.format or detect(file)
        if not file.options.format:
            refuse_notice(file, found)
            substack.refuse_stray(file)
        items = reader(found)
        entries = finished(items(file))
        yield from gaps.noted(entries, safe(file.label)) if found in gaps.TABLES else entries
    except AmbiguousDates as error:
        raise file.error(str(error)) from None
    except UnicodeError:
        raise file.error(
            f"it is not in {file.encoding}. Name its encoding with --encoding"
        ) from None
