"""A text file that is one article. A short first line is its title."""

import re

from indexer.reading import limits
from indexer.reading.files import File
from indexer.reading.formats import Items
from indexer.reading.items import Item

_LONGEST_TITLE = 200
_FIRST_LINE = re.compile(r"([^\r\n]*)(?:\r\n|\r|\n|$)(?:[=-]{3,}[ \t]*(?=[\r\n]))?")


def read(file: File) -> Items:
    text = file.text(limits.PAGE_BYTES).strip()
    item = Item(file.label, text=text, id=file.own_id, date=date_in_name(file))
    if (first := _FIRST_LINE.match(text)) and _is_title(first[1].strip(), text[first.end() :]):
        item.title, item.text = first[1], text[first.end() :]
    yield item


def date_in_name(file: File) -> str | None:
    match = re.match(r"(?:19|20)\d\d-\d\d-\d\d(?!\d)", file.name.name)
    return match[0] if match else None


def _is_title(line: str, rest: str) -> bool:
    if len(line) > _LONGEST_TITLE or not rest.strip():
        return False
    if re.search(r"[a-z]{4}\.$|[,;]$", line):  # the end of a sentence, or the middle of one
        return False
    next_line = rest.splitlines()[0].strip()
    # In text wrapped to a width, the first line is as long as the second.
    return not next_line or (not next_line[0].islower() and len(line) < 0.8 * len(next_line))
