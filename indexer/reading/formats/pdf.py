"""PDF files with a text layer. Printed lines are joined into paragraphs by where they stand."""

import re
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from typing import Any, NamedTuple

import pypdfium2

from indexer.reading import limits
from indexer.reading.files import File
from indexer.reading.formats import Items, document
from indexer.reading.lines import lines_of, stands_alone

_PDFIUM = threading.Lock()  # it is not thread-safe
_PAGE_NUMBER = re.compile(r"(?:Page \d+(?: of \d+(?: ©.*)?)?|\d{1,4}|- \d+ -)$")
_HYPHENATION = dict.fromkeys([0x02, 0xFFFE])  # PDFium's mark for a hyphen at a line's end


class _Line(NamedTuple):
    text: str
    left: float
    right: float
    top: float
    bottom: float
    height: float  # of its type


def read(file: File) -> Items:
    if file.path.stat().st_size > limits.DOCUMENT_BYTES:
        raise file.too_large(limits.DOCUMENT_BYTES)
    pages: list[str] = []
    scanned = size = 0
    try:
        with _PDFIUM, closing(pypdfium2.PdfDocument(file.path)) as pdf:
            for page in pdf:
                with closing(page):
                    pages.append(_page_text(list(_lines(page))))
                    scanned += _is_scan(page, pages[-1])
                if (size := size + len(pages[-1])) > limits.DOCUMENT_BYTES:
                    raise file.too_large(limits.DOCUMENT_BYTES)
    except pypdfium2.PdfiumError as error:
        raise file.error(f"it is damaged, or needs a password ({str(error)[:100]})") from None
    if not size or 2 * scanned > len(pages):
        raise file.error(
            "it is a scanned PDF, with no text layer. Run it through OCR first, as OCRmyPDF does"
        )
    # A sentence that a page break interrupts goes on in lower case.
    text = re.sub(r"(?<=[\w,])\f(?=[a-z])", " ", "\f".join(filter(None, pages)))
    return document.read(lines_of(text), file, "pdf")


def _is_scan(page: Any, text: str) -> bool:
    """A picture with no more text than a scanner's or a library's stamp."""
    images = page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])
    sizes = (image.get_bounds() for image in images)
    return len(text) < 200 and any(top - low > page.get_height() / 2 for _, low, _, top in sizes)


def _lines(page: Any) -> Iterator[_Line]:
    with closing(page.get_textpage()) as layer:
        index = pypdfium2.raw.FPDFText_GetCharIndexFromTextIndex
        found = list(re.finditer(r"\S(?:[^\r\n]*\S)?", layer.get_text_range()))
        for number, match in enumerate(found):
            if (number < 2 or number == len(found) - 1) and _PAGE_NUMBER.match(match[0]):
                continue
            first, last = (
                layer.get_charbox(max(0, index(layer, at)), loose=True)
                for at in (match.start(), match.end() - 1)
            )
            text = match[0].translate(_HYPHENATION)
            yield _Line(text, first[0], last[2], first[3], last[1], max(1, first[3] - first[1]))


def _page_text(lines: list[_Line]) -> str:
    if not lines:
        return ""
    heights: Counter[float] = Counter()
    margins: dict[int, float] = {}  # the right edge of each column, by its left edge
    for line in lines:
        heights[line.height] += len(line.text)
        margins[_column(line)] = max(line.right, margins.get(_column(line), 0))
    usual = heights.most_common(1)[0][0]
    parts = [lines[0].text]
    for above, line in zip(lines, lines[1:], strict=False):
        runs_on = _runs_on(above, line, margins[_column(above)], usual)
        parts += [" " if runs_on else "\n", line.text]
    return "".join(parts)


def _column(line: _Line) -> int:
    return round(line.left / 50)


def _runs_on(above: _Line, line: _Line, margin: float, usual_height: float) -> bool:
    if abs(above.height - line.height) > 0.1 * line.height or stands_alone(line.text):
        return False
    if line.text[:1].islower():
        return True
    if not -line.height < above.bottom - line.top < 0.6 * line.height:
        return False
    if line.height > 1.2 * usual_height:  # a headline
        return True
    next_word = (len(line.text.partition(" ")[0]) + 2) * 0.6 * line.height
    was_full = len(above.text) > 30 and above.right + next_word > margin
    return was_full and line.left < above.left + line.height / 2
