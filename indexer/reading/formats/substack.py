"""A Substack export: `posts.csv` says what is public, and `posts/` has each post's body."""

import csv
import os
import re
from pathlib import Path

from indexer.reading import limits
from indexer.reading.columns import columns_of
from indexer.reading.entries import Rejected
from indexer.reading.errors import ReadError
from indexer.reading.files import File, Opener, on_disk_beside
from indexer.reading.formats import Items
from indexer.reading.items import Item

_TELLING = (b"post_id", b"is_published", b"audience")
_POST_ID = re.compile(r"(\d+)\.[\w-]*")
_WHOLE_PAGE = re.compile(rb"<(?:!doctype|html|head|title)\b", re.IGNORECASE)


def is_list(start: bytes) -> bool:
    header = start.partition(b"\n")[0]
    return all(name in header for name in _TELLING) and not header.startswith((b"{", b"["))


def is_part(file: File) -> bool:
    """Whether the file is in an export's `posts/`, and so is read only with its row."""
    return file.name.parent.name == "posts" and _has_list(file.beside, "../posts.csv")


def refuse_stray(file: File) -> None:
    """A post's body without its list may be a draft. It is bare markup, named by the post's id."""
    named = file.name.parent.name == "posts" and file.suffix == ".html"
    if named and _POST_ID.fullmatch(file.name.stem) and not _WHOLE_PAGE.search(file.first_bytes):
        raise file.error(
            "it looks like a post of a Substack export, whose posts.csv says what may be "
            "published. Give the whole export, or --format html"
        )


def refuse_part(source: str) -> None:
    path = Path(os.path.abspath(source))
    folder = path if path.is_dir() else path.parent
    if folder.name == "posts" and _has_list(on_disk_beside(folder), "posts.csv"):
        raise ReadError(
            f"{source} is part of a Substack export, whose posts.csv says what may be published. "
            f"Name the whole export: {folder.parent}"
        )


def read(file: File) -> Items:
    done = set()
    with file.open() as stream:
        rows = csv.DictReader(stream, restkey="", restval="")
        try:
            for row in rows:
                if (post := row.get("post_id", "")) not in done:
                    done.add(post)
                    yield _item(row, post, file, f"{file.label}, line {rows.line_num}")
        except csv.Error as error:
            raise file.error(f"it is not a well-formed table ({error})") from None


def _item(row: dict[str, str], post: str, file: File, where: str) -> Item | Rejected:
    from indexer.reading.markup import html_text

    if not (match := _POST_ID.fullmatch(post)):
        return Rejected(where, "its post_id is not that of a Substack post")
    item = columns_of(row, file.options.columns).item(row, where)
    item.key, item.permanent = f"substack:{match[1]}", True
    if item.withdrawn:
        return item
    body = file.beside(f"posts/{post}.html")
    if body is None:
        return Rejected(where, f"its file posts/{post}.html is missing. Give the whole export")
    with body:
        markup = body.read(limits.PAGE_BYTES + 1)
    if len(markup) > limits.PAGE_BYTES:
        return Rejected(where, f"its file is over {limits.PAGE_BYTES // limits.MB} MB")
    if text := html_text(markup.decode(errors="replace")):
        if item.summary:
            item.fields["subtitle"] = item.summary
        item.text = text
    return item


def _has_list(beside: Opener, path: str) -> bool:
    if (stream := beside(path)) is None:
        return False
    with stream:
        return is_list(stream.read(4096))
