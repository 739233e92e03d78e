"""Word documents (docx), as they read with their tracked changes accepted."""

import zipfile
import zlib

import docx
from docx.exceptions import PythonDocxError
from docx.opc.exceptions import OpcError
from docx.oxml.ns import qn
from lxml import etree

from indexer.reading import limits
from indexer.reading.files import File
from indexer.reading.formats import Items, document
from indexer.reading.lines import lines_of

_DAMAGE = (OpcError, PythonDocxError, zipfile.BadZipFile, zlib.error, etree.XMLSyntaxError)
# A second copy of a text box, and the place from which text was moved.
_COPIES = ("{*}Fallback", qn("w:moveFrom"), qn("w:del"))


def read(file: File) -> Items:
    try:
        with zipfile.ZipFile(file.path) as archive:
            if sum(part.file_size for part in archive.infolist()) > limits.DOCUMENT_BYTES:
                raise file.too_large(limits.DOCUMENT_BYTES)
        with file.path.open("rb") as stream:
            body = docx.Document(stream).element.body
        etree.strip_elements(body, *_COPIES)
    except (*_DAMAGE, LookupError, ValueError, AttributeError, TypeError, RuntimeError) as error:
        raise file.error(f"it is not a sound Word document ({str(error)[:100]})") from None
    # `Document.paragraphs` leaves out tables, content controls and tracked insertions.
    paragraph, hidden = qn("w:p"), f"{qn('w:rPr')}/{qn('w:vanish')}"
    text = "".join(
        "\n" if element.tag == paragraph else element.text
        for element in body.iter(paragraph, qn("w:r"))
        if (mark := element.find(hidden)) is None or not mark.val
    )
    return document.read(lines_of(text), file, "docx")
