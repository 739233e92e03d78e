"""Reading articles from files, folders, URLs and standard input."""

import os
from collections.abc import Iterator, Sequence

from indexer.reading import archives, limits, sources
from indexer.reading.columns import MAPPABLE
from indexer.reading.dates import AmbiguousDates, DateColumn
from indexer.reading.detection import detect
from indexer.reading.entries import Entry, Rejected
from indexer.reading.errors import ReadError, UnreadableFile
from indexer.reading.files import File
from indexer.reading.formats import FORMAT_NAMES, reader, substack
from indexer.reading.items import Finisher, Item
from indexer.reading.notices import refuse_notice
from indexer.reading.options import ReadOptions
from indexer.reading.text import safe

__all__ = ["FORMAT_NAMES", "MAPPABLE", "ReadError", "ReadOptions", "read"]


def read(names: Sequence[str], options: ReadOptions | None = None) -> Iterator[Entry]:
    """Stream an entry for every row or item of these sources. "-" is standard input.

    A missing source raises `ReadError` at once, and an unreadable one when its turn comes.
    An unreadable file inside a folder or an archive is only `Rejected`.
    """
    options = options or ReadOptions()
    sources.check(names, options)
    return (entry for name in names for entry in _read_source(name, options))


def _read_source(source: str, options: ReadOptions) -> Iterator[Entry]:
    try:
        if options.uploaded_as is None and os.path.exists(source):
            substack.refuse_part(source)
        if sources.is_folder(source, options):
            for file in sources.files_in(source, options):
                yield from _read_member(file, archives.Allowance(file), 0)
        else:
            with sources.opened(source, options) as file:
                yield from _read_file(file, archives.Allowance(file), 0)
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

    finisher = Finisher(file.origin, DateColumn(file.options.day_first, every_date))
    try:
        found = file.options.format or detect(file)
        if not file.options.format:
            refuse_notice(file, found)
        items = reader(found)
        item = None
        for item in items(file):
            if isinstance(item, Item):
                yield finisher.entry(item)
            else:
                yield Rejected(safe(item.where), safe(item.cause))
        if item is None:
            yield Rejected(safe(file.label), "it holds no articles")
    except AmbiguousDates as error:
        raise file.error(str(error)) from None
    except UnicodeError:
        raise file.error(
            f"it is not in {file.encoding}. Name its encoding with --encoding"
        ) from None
