"""CSV and its relatives, with commas, tabs, semicolons or bars."""

import csv
import io
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any, TextIO

from indexer.decoding import separator_of
from indexer.reading import limits
from indexer.reading.entries import Rejected
from indexer.reading.files import File
from indexer.reading.formats import Items
from indexer.reading.formats.table import HEADER_ROWS, Header, find_header
from indexer.reading.items import Item

csv.field_size_limit(max(csv.field_size_limit(), limits.ROW_CHARACTERS))
_NO_SEPARATOR = "\x1f"


def header_score(file: File, rows: int = HEADER_ROWS) -> int:
    return _layout(file, rows)[1].columns.score


def read(file: File) -> Items:
    separator, header, header_lines = _layout(file)
    columns = header.columns
    if not columns.score or columns.missing:
        raise file.error(columns.complaint())
    width = len(header.cells)
    content = columns.of.get("text") or columns.of.get("title") or columns.of["summary"]
    needed = min(columns.names.index(name) for name in content) + 1
    with file.open() as stream:
        for line, cells in _Rows(file, stream, separator, width, header_lines):
            where = f"{file.label}, line {line}"
            if isinstance(cells, str):
                yield Rejected(where, cells)
            elif item := header.item(cells, where):
                count = f"the header has {width} cells, but this row has {len(cells)}"
                if len(cells) < needed or "".join(cells[width:]).strip():
                    item = Rejected(where, f"{count}; is a quotation mark or a cell missing?")
                elif isinstance(item, Item) and "".join(header.cells[len(cells) :]).strip():
                    item.warning = count
                yield item


def _layout(file: File, rows: int = HEADER_ROWS) -> tuple[str, Header, int]:
    """The separator that gives the best header, that header, and the line on which it ends."""

    def header_in(table: Iterable[list[str]]) -> Header:
        return find_header(islice(table, rows), file.options.columns)

    separators = "\t,;|" if file.suffix in (".tsv", ".tab") else ",\t;|"
    separator = separator_of(file.head, separators, lambda table: header_in(table).rank)
    lines = io.StringIO(file.head, newline="")
    parser = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    top = [(cells, parser.line_num) for cells in islice(parser, rows)] or [([], 0)]
    header = header_in(cells for cells, _ in top)
    # In a list of headlines, a comma is only a comma.
    return separator if header.cells[1:] else _NO_SEPARATOR, header, top[header.row][1]


class _Rows:
    """Rows with their first line's number, or a cause in place of the cells.

    A stray quotation mark would swallow the rows after it, so those are read again.
    """

    def __init__(self, file: File, stream: TextIO, separator: str, width: int, skip: int) -> None:
        self._file, self._stream, self._separator, self._width = file, stream, separator, width
        for _ in range(skip):
            stream.readline()
        self._line = skip + 1
        self._taken: list[str] = []
        self._taken_size = 0
        self._again: deque[str] = deque()
        self._rereading_left = 4 * file.path.stat().st_size + limits.MB

    def __iter__(self) -> Iterator[tuple[int, list[str] | str]]:
        parser = self._parser(iter(self._next_line, ""))
        while True:
            self._taken, self._taken_size = [], 0
            try:
                cells: list[str] | str = next(parser)
            except StopIteration:
                return
            except csv.Error:
                cells = self._recover()
                parser = self._parser(iter(self._next_line, ""))
            yield self._line, cells
            self._line += len(self._taken)

    def _parser(self, lines: Iterator[str], **dialect: Any) -> Iterator[list[str]]:
        return csv.reader(
            lines, delimiter=self._separator, skipinitialspace=True, strict=True, **dialect
        )

    def _next_line(self) -> str:
        most = limits.ROW_CHARACTERS
        line = self._again.popleft() if self._again else self._stream.readline(most + 1)
        self._taken.append(line)
        self._taken_size += len(line)
        if self._taken_size > most:
            raise self._file.error(
                f"the row at line {self._line} is over {most:,} characters long, "
                "or has a quotation mark that is never closed"
            )
        return line

    def _recover(self) -> list[str] | str:
        whole = [*self._taken[:-1], self._taken[-1].rstrip(" \r\n")]
        attempts: list[tuple[list[str], dict[str, Any]]] = [
            (whole, {}),
            (whole, {"escapechar": "\\"}),
        ]
        if self._separator in ("\t", _NO_SEPARATOR):  # These often have no quoting at all.
            attempts.append((self._taken[:1], {"quoting": csv.QUOTE_NONE}))
        found: list[str] | str = "a quotation mark is out of place, or never closed"
        used = 1
        for lines, dialect in attempts:
            with suppress(csv.Error):
                rows = list(self._parser(iter(lines), **dialect))
                if len(rows) == 1 and len(rows[0]) == self._width:
                    found, used = rows[0], len(lines)
                    break
        rest = [line for line in self._taken[used:] if line]
        del self._taken[used:]
        self._again.extendleft(reversed(rest))
        self._rereading_left -= sum(map(len, rest))
        if self._rereading_left < 0:
            raise self._file.error(f"its quotation marks do not pair up, from line {self._line}")
        return found
