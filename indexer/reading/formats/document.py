"""What text, Word, RTF and PDF files have in common: each is an export or one article."""

import re
from collections.abc import Callable, Sequence

from indexer.reading import databases, limits
from indexer.reading.databases.unknown import sign_of_many
from indexer.reading.embargoes import embargo_in, is_notice
from indexer.reading.files import File
from indexer.reading.formats import Items
from indexer.reading.items import Item, split_byline
from indexer.reading.lines import BYLINE, date_alone

LONGEST_TITLE = 200
_OPENING = 8  # lines in which a title, a date or a byline may stand
_BANNER = re.compile(r"(?:for immediate|press|news|media) release:?$", re.IGNORECASE)


def source_text(file: File, as_lines: Callable[[str], Sequence[str]]) -> str:
    """The whole file. An export may be larger than one article."""
    if file.path.stat().st_size > limits.PAGE_BYTES:
        with file.open() as stream:
            if databases.vendor_of("\n".join(as_lines(stream.read(2 * limits.MB)))):
                return file.text(limits.DOCUMENT_BYTES)
    return file.text(limits.PAGE_BYTES)


def refuse_many(lines: Sequence[str], file: File, format_name: str) -> None:
    if not file.options.format and (sign := sign_of_many(lines)):
        raise file.error(
            f"it seems to hold many articles, in a layout that is not read: {sign}. Export them "
            f"as CSV or JSON; or if it is one article, give --format {format_name}"
        )


def read(lines: Sequence[str], file: File, format_name: str) -> Items:
    if export := databases.read(lines, file):
        yield from export
        return
    refuse_many(lines, file, format_name)
    paragraphs = [line for line in lines if line]
    item = Item(file.label, id=file.own_id, date=date_in_name(file), embargo=embargo_in(paragraphs))
    start = 0
    for line in paragraphs[: min(_OPENING, len(paragraphs) - 1)]:
        if date := date_alone(line):
            item.date = date
        elif BYLINE.match(line) and item.title:
            item.authors = split_byline(line)
        elif not (_BANNER.match(line) or is_notice(line)):
            if item.title or not could_be_title(line):
                break
            item.title = line
        start += 1
    item.text = "\n\n".join(paragraphs[start:])
    yield item


def could_be_title(line: str) -> bool:
    """False for the end of a sentence, or the middle of one."""
    return len(line) <= LONGEST_TITLE and not re.search(r"[a-z]{4}\.$|[,;]$", line)


def date_in_name(file: File) -> str | None:
    match = re.match(r"(?:19|20)\d\d-\d\d-\d\d(?!\d)", file.name.name)
    return match[0] if match else None


def why_draft(file: File) -> str | None:
    """Jekyll keeps drafts in a folder of their own, and Medium's export marks their names."""
    name = file.name
    is_marked = name.parent.name == "posts" and name.name.startswith("draft_")
    return "it is filed as a draft" if is_marked or "_drafts" in name.parts[-3:-1] else None
