"""CSV that a spreadsheet opens safely."""

import csv
import io
from codecs import BOM_UTF8
from collections.abc import Iterable

from search_ui.searching.pivot import Pivot

_FORMULA_STARTS = tuple("=+-@＝＋－＠")


def of_pivot(table: Pivot) -> bytes:
    """The table as the page shows it, with its totals. Shares are percentages."""
    rows, columns = (
        [*(band.label for band in axis.bands), axis.total_label]
        for axis in (table.rows, table.columns)
    )
    return header([table.rows.label, *columns]) + lines(
        [label, *(f"{figure:.2%}" if isinstance(figure, float) else str(figure) for figure in row)]
        for label, row in zip(rows, table.figures(), strict=True)
    )


def header(names: Iterable[str]) -> bytes:
    # Without the mark, Excel takes the file for the computer's own code page.
    return BOM_UTF8 + lines([names])


def lines(rows: Iterable[Iterable[str | None]]) -> bytes:
    text = io.StringIO()
    # All quoted, or a spreadsheet that splits at semicolons could start a cell in mid-text.
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(map(_inert, row) for row in rows)
    return text.getvalue().encode()


def _inert(cell: str | None) -> str:
    """A spreadsheet shows this as text, and never runs it as a formula."""
    cell = cell or ""
    runs = cell.lstrip().startswith(_FORMULA_STARTS) or cell.startswith(("\t", "\r"))
    return "'" + cell if runs else cell
