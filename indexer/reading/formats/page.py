"""A saved web page: its article, without the menus, notices and comments around it."""

import logging
import re
import warnings

from lxml.html import HtmlElement

from indexer.reading import databases
from indexer.reading.databases import factiva
from indexer.reading.embargoes import embargo_in
from indexer.reading.entries import Rejected
from indexer.reading.files import File
from indexer.reading.formats import Items, document, page_metadata
from indexer.reading.items import Item
from indexer.reading.lines import lines_of
from indexer.reading.markup import html_text
from indexer.reading.text import safe

with warnings.catch_warnings(action="ignore"):  # of a proxy library that only its crawler uses
    from trafilatura import bare_extraction, load_html
    from trafilatura.settings import Document

logging.getLogger("trafilatura").addHandler(logging.NullHandler())


def read(file: File) -> Items:
    markup = document.source_text(file, _lines)
    lines = _lines(markup)
    if export := databases.read(lines, file):
        yield from export
        return
    found = item(markup, file.label, file.url)
    # A publisher's page lists other articles beside its own, and says which is its own.
    if not (isinstance(found, Item) and (found.url or (found.date and found.source))):
        document.refuse_many(lines, file, "html")
    if isinstance(found, Item):
        found.id, found.withdrawn = file.own_id, document.why_draft(file)
        if not found.url:  # else it has been published already
            found.embargo = embargo_in(lines) or embargo_in(found.text.split("\n"))
    yield found


def _lines(markup: str) -> list[str]:
    return lines_of(html_text(factiva.with_codes(markup), between_cells="|"))


def tree_of(markup: str) -> HtmlElement | None:
    markup = re.sub(r"^\s*<\?xml[^>]*>", "", safe(markup))
    return load_html(markup if "<html" in markup[:4096].lower() else f"<html><body>{markup}")


def item(markup: str, where: str, fetched_from: str | None) -> Item | Rejected:
    tree = tree_of(markup)
    if tree is None:
        return Rejected(where, "it is not a web page")
    stated = page_metadata.stated(tree, fetched_from)
    headings = {stated.title, *page_metadata.headings_of(tree)}
    found = bare_extraction(tree, include_comments=False)
    if not isinstance(found, Document) or not found.text:
        return Rejected(where, "no article was found on the page")
    paragraphs = [line.strip() for line in found.text.split("\n") if line.strip()]
    if len(paragraphs) > 1 and " ".join(paragraphs[0].split()) in headings:
        del paragraphs[0]
    stated.where, stated.text = where, "\n\n".join(paragraphs)
    return stated
