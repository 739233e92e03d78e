"""Excel workbooks (xlsx). Every visible sheet that is a table of articles is read."""

import warnings
import zipfile
import zlib
from collections.abc import Iterator
from datetime import date, time
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from indexer.reading.entries import Rejected
from indexer.reading.files import File
from indexer.reading.formats import Items
from indexer.reading.formats.table import Header, find_header

_DAMAGE = (zipfile.BadZipFile, zlib.error, SyntaxError, LookupError, ValueError, TypeError, OSError)
_MOST_COLUMNS = 500
_MOST_ROWS = 1_048_576  # Excel's own limit

# It warns of styles and extensions that it would not write back.
warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")


def read(file: File) -> Items:
    try:
        with file.path.open("rb") as stream:
            book = load_workbook(stream, read_only=True, data_only=True, keep_links=False)
            yield from _sheets(book, file)
    except _DAMAGE as error:
        raise file.error(f"it is not a sound xlsx workbook ({error})") from None


def _sheets(book: Any, file: File) -> Items:
    sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    headers = [find_header(_rows(sheet, None), file.options.columns) for sheet in sheets]
    if any(header.columns.score and len(header.cells) > _MOST_COLUMNS for header in headers):
        raise file.error(f"a sheet has over {_MOST_COLUMNS} columns. Save it as CSV")
    best = max(headers, key=lambda header: header.rank, default=find_header([], {}))
    if not best.columns.score or best.columns.missing:
        raise file.error(best.columns.complaint())
    for sheet, header in zip(sheets, headers, strict=True):
        label = f"{file.label}, sheet {sheet.title}" if len(sheets) > 1 else file.label
        if header.columns.score and _content(header) >= _content(best):
            for number, cells in enumerate(_rows(sheet, len(header.cells)), 1):
                if number > header.row + 1 and (
                    item := header.item(cells, f"{label}, row {number}")
                ):
                    yield item
        elif header.cells:
            yield Rejected(label, "the sheet lacks the columns for title and text that another has")


def _content(header: Header) -> set[str]:
    return header.columns.of.keys() & {"title", "text"}


def _rows(sheet: Any, width: int | None) -> Iterator[list[Any]]:
    sheet.reset_dimensions()  # some programs state them wrongly
    for _, row in zip(range(_MOST_ROWS), sheet.iter_rows(max_col=width), strict=False):
        cells = [None if cell.data_type == "e" else _value(cell.value) for cell in row]
        while cells and cells[-1] is None:
            cells.pop()
        yield cells


def _value(value: Any) -> Any:
    if isinstance(value, str):
        return unescape(value)
    return value.isoformat() if type(value) in (date, time) else value
