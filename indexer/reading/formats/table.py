"""Rows under a header, as CSV files and workbooks both have them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple

from indexer.reading.columns import Columns, as_text
from indexer.reading.entries import Rejected
from indexer.reading.items import Item

HEADER_ROWS = 50  # how far down a header may be
_NUMBER = r"\d[\d,.' ]{0,20}"
_ROWS = "(?:row|record|result|item|article)s?"
# What spreadsheets and database clients write below a table: "Grand Total", "(30 rows)".
_TALLY = re.compile(
    rf"(?:(?:grand |sub-?)?totals?(?: {_ROWS})?|(?:row )?count)(?: ?[:=])?"
    rf"(?: ?{_NUMBER}(?:{_ROWS})?)?|\(?{_NUMBER}{_ROWS}(?: selected| affected| in total)?[.)]?",
    re.IGNORECASE,
)


class Header(NamedTuple):
    columns: Columns
    row: int  # counted from 0
    cells: Sequence[Any]
    title_rows: int = 0  # how far above it a title stands that would pass for a header

    @property
    def rank(self) -> tuple[int, int, int]:
        """Failing a real header, the widest row is the one to show in a message."""
        score = self.columns.score
        return score, (self.title_rows - self.row if score else 0), len(self.cells)

    def item(self, cells: Sequence[Any], where: str) -> Item | Rejected | None:
        """`None` for a row that is empty, repeats the header or only adds up the others."""
        if cells == self.cells or _is_empty_or_tally(cells):
            return None
        names = self.columns.names
        row = {name: cell for name, cell in zip(names, cells, strict=False) if cell is not None}
        return self.columns.item(row, where)


def find_header(rows: Iterable[Sequence[Any]], chosen: Mapping[str, str]) -> Header:
    """The early row that names the most fields. Titles and notes may stand above it."""
    headers = [
        Header(Columns(_names(cells), chosen), number, cells)
        for number, cells in enumerate(islice(rows, HEADER_ROWS))
    ]
    if any(header.columns.score for header in headers):
        best = max(headers, key=lambda header: header.rank)
        # A title may be a column's name too: "Headlines", above "Headline".
        below = next((one for one in headers[best.row + 1 :] if any(one.cells)), best)
        is_title = below.columns.score and not any(best.cells[1:])
        return below._replace(title_rows=below.row - best.row) if is_title else best
    wide = (header for header in headers if sum(map(bool, header.cells)) > 1)
    return next(wide, headers[0] if headers else Header(Columns([], chosen), 0, []))


def _is_empty_or_tally(cells: Sequence[Any]) -> bool:
    filled = (text for cell in cells if (text := as_text(cell).strip("-=")))
    if not (first := next(filled, "")):
        return True
    return bool(_TALLY.fullmatch(first)) and all(re.fullmatch(_NUMBER, text) for text in filled)


def _names(cells: Sequence[Any]) -> list[str]:
    names: dict[str, None] = {}
    for number, cell in enumerate(cells, 1):
        name = " ".join(as_text(cell)[:200].split()) or f"column {number}"
        names[f"{name} {number}" if name in names else name] = None
    return list(names)
