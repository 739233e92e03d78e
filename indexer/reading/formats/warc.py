"""Web archives (WARC), and the text that Common Crawl extracts from them (WET)."""

import zlib
from typing import Any

from warcio.archiveiterator import WARCIterator
from warcio.exceptions import ArchiveLoadFailed
from werkzeug.http import parse_options_header

from indexer.decoding import encoding_of
from indexer.reading import limits
from indexer.reading.entries import Rejected
from indexer.reading.files import File, declared_encoding
from indexer.reading.formats import Items, page
from indexer.reading.items import Item, revision
from indexer.reading.links import host_of


def read(file: File) -> Items:
    with file.path.open("rb") as stream:
        try:
            for number, record in enumerate(WARCIterator(stream), 1):
                url = record.rec_headers.get_header("WARC-Target-URI")
                # The other records describe the crawl.
                if record.rec_type in ("response", "resource", "conversion") and host_of(url):
                    found = _item(record, url, f"{file.label}, record {number}", file)
                    if isinstance(found, Item):
                        # The day of the crawl orders a page's versions, but is not its date.
                        found.revision = revision(record.rec_headers.get_header("WARC-Date"))
                    yield found
        except (ArchiveLoadFailed, EOFError, ValueError, AttributeError, zlib.error) as error:
            raise file.error(f"it is not a sound web archive ({str(error)[:100]})") from None


def _item(record: Any, url: str, where: str, file: File) -> Item | Rejected:
    answer = record.http_headers
    if answer and answer.get_statuscode() != "200":
        return Rejected(where, f"the site answered {answer.get_statuscode()[:10]}")
    kind = (answer.get_header("Content-Type") if answer else record.content_type) or "text/html"
    if "html" not in kind.lower() and record.rec_type != "conversion":
        return Rejected(
            where, f"it is not a web page (its type is {kind.partition(';')[0][:40]!r})"
        )
    content = record.content_stream().read(limits.PAGE_BYTES + 1)
    if len(content) > limits.PAGE_BYTES:
        return Rejected(where, f"the page is over {limits.PAGE_BYTES // limits.MB} MB")
    declared = parse_options_header(kind)[1].get("charset") or declared_encoding(content)
    encoding = file.options.encoding or encoding_of(content, declared)
    text = content.decode(encoding, errors="replace").lstrip("\ufeff")
    if record.rec_type != "conversion":
        return page.item(text, where, url)
    title, _, body = text.strip().partition("\n")
    return Item(where, title=title, text=body, url=url)
