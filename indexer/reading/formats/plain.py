"""A text file: a database's export, or one article whose short first line is its title."""

import re

from indexer.reading import databases
from indexer.reading.embargoes import embargo_in
from indexer.reading.files import File
from indexer.reading.formats import Items, document
from indexer.reading.items import Item
from indexer.reading.lines import lines_of, unwrapped

_FIRST_LINE = re.compile(r"([^\r\n]*)(?:\r\n|\r|\n|$)(?:[=-]{3,}[ \t]*(?=[\r\n]))?")


def read(file: File) -> Items:
    text = document.source_text(file, lines_of).strip()
    lines = lines_of(unwrapped(text))
    if export := databases.read(lines, file):
        yield from export
        return
    document.refuse_many(lines, file, "text")
    item = Item(file.label, text=text, id=file.own_id, date=document.date_in_name(file))
    item.embargo = embargo_in(lines)
    if (first := _FIRST_LINE.match(text)) and _is_title(first[1].strip(), text[first.end() :]):
        item.title, item.text = first[1], text[first.end() :]
    yield item


def _is_title(line: str, rest: str) -> bool:
    if not rest.strip() or not document.could_be_title(line):
        return False
    next_line = rest.splitlines()[0].strip()
    # In text wrapped to a width, the first line is as long as the second.
    return not next_line or (not next_line[0].islower() and len(line) < 0.8 * len(next_line))
