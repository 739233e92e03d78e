"""Rich Text Format."""

from striprtf.striprtf import rtf_to_text

from indexer.reading import limits
from indexer.reading.files import File
from indexer.reading.formats import Items, document
from indexer.reading.lines import lines_of


def read(file: File) -> Items:
    source = file.text(limits.DOCUMENT_BYTES)
    if not source.rstrip("\0\x1a \t\r\n").endswith("}"):
        raise file.error("it is cut short, or is not RTF")
    try:
        # The space keeps striprtf from its pattern for links, which can swallow the text between
        # two of them, and which writes their addresses into the text.
        text = rtf_to_text(source.replace("\\fldinst{", "\\fldinst {"), errors="replace")
    except (ValueError, TypeError, LookupError, OverflowError) as error:
        raise file.error(f"it is not sound RTF ({str(error)[:100]})") from None
    # RTF writes a character beyond 16 bits as its two surrogates.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return document.read(lines_of(text), file, "rtf")
