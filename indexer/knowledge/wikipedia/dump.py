"""Cutting a MediaWiki XML dump into runs of pages, and turning each run into table rows."""

import codecs
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO, NamedTuple
from xml.etree import ElementTree

from indexer.knowledge.errors import KnowledgeFileError
from indexer.knowledge.files import DAMAGE, unpacked
from indexer.knowledge.wikipedia.wikitext import WikitextReader, page_title, redirects_to_section
from indexer.progress import Advance

RUN_BYTES = 4 << 20
LARGEST_PAGE = 64 << 20  # Wikipedia's own limit for a revision is 2 MB
_PAGES_A_RUN = 1 << 32
_WIKI = re.compile(rb"<dbname>(\w+)</dbname>")
_NAMESPACE = re.compile(r'<namespace key="(-?\d+)"[^<>]*>([^<]+)</namespace>')
_ROOT = re.compile(rb"<mediawiki[\s>]")


class Run(NamedTuple):
    """Whole `<page>` elements."""

    path: Path
    wiki: str
    namespaces: dict[int, str]
    xml: bytes


def is_dump(path: Path) -> bool:
    try:
        with unpacked(path) as (content, _):
            return _ROOT.search(next(_utf8_blocks(content, 4096), b"")) is not None
    except DAMAGE as error:
        raise _damaged(path, error) from error


def runs(path: Path, threads: int, advance: Advance) -> Iterator[Run]:
    """`advance` counts the file's bytes."""
    pending, header, reported = b"", None, 0
    for block, position in _blocks(path, threads):
        advance(position - reported)
        reported = position
        pending += block
        pages, end, rest = pending.rpartition(b"</page>")
        if end:
            if header is None:
                head = pages.partition(b"<page>")[0]
                header, pages = _header(path, head), pages[len(head) :]
            yield Run(path, *header, pages + end)
            pending = rest
        if len(pending) > LARGEST_PAGE:
            raise KnowledgeFileError(
                f"{path} has a page of over {LARGEST_PAGE >> 20} MB. "
                "Import a dump of current revisions, not of histories."
            )
    if b"<page>" in pending or not pending.rstrip().endswith(b"</mediawiki>"):
        raise _damaged(path, "it ends before </mediawiki>")
    advance(path.stat().st_size - reported)


@dataclass
class Spooler:
    """A worker's task: spool a numbered run, and say which wiki it is of."""

    folder: Path

    def __call__(self, numbered: tuple[int, Run]) -> str:
        number, run = numbered
        _spool(run, number, self.folder)
        return run.wiki


def _spool(run: Run, number: int, folder: Path) -> None:
    """Write the run's pages and links as tab-separated files. No value holds a tab or newline."""
    try:
        root = ElementTree.fromstring(b"<pages>" + run.xml + b"</pages>")
    except ElementTree.ParseError as error:
        raise _damaged(run.path, f"its XML is malformed: {str(error).split(':')[0]}") from None
    reader = WikitextReader(run.namespaces)
    pages, links = [], []
    for serial, page in enumerate(root.iter("page"), number * _PAGES_A_RUN):
        title = page_title(page.findtext("title", ""))
        if page.findtext("ns", "").strip() != "0" or not title:
            continue
        revisions = page.findall("revision")
        text = revisions[-1].findtext("text", "") if revisions else ""
        if (redirect := page.find("redirect")) is not None:
            written = redirect.get("title", "")
            if reader.read(f"[[{written}]]").links:
                kind = "section" if redirects_to_section(text) else "redirect"
                pages.append(f"{serial}\t{title}\t{kind}\t{page_title(written)}\t\t\n")
            continue
        markup = reader.read(text)
        if markup.is_disambiguation or title.endswith(" (disambiguation)"):
            pages.append(f"{serial}\t{title}\tdisambiguation\t\t\t\n")
            continue
        categories = "|".join(markup.categories)
        pages.append(f"{serial}\t{title}\tarticle\t\t{markup.description}\t{categories}\n")
        links += [f"{serial}\t{target}\t{anchor}\n" for target, anchor in markup.links]
    for name, rows in ("pages", pages), ("links", links):
        (folder / f"{number}.{name}").write_bytes("".join(rows).encode())


def _header(path: Path, head: bytes) -> tuple[str, dict[int, str]]:
    if not _ROOT.search(head):
        raise KnowledgeFileError(f"{path} is not a MediaWiki XML dump.")
    wiki = _WIKI.search(head)
    names = _NAMESPACE.findall(head.decode(errors="replace"))
    return wiki[1].decode() if wiki else "", {int(key): name for key, name in names}


def _blocks(path: Path, threads: int) -> Iterator[tuple[bytes, int]]:
    try:
        with unpacked(path, threads) as (content, position):
            for block in _utf8_blocks(content, RUN_BYTES):
                yield block, position()
    except DAMAGE as error:
        raise _damaged(path, error) from error


def _utf8_blocks(content: IO[bytes], size: int) -> Iterator[bytes]:
    block = content.read(size)
    is_utf16 = block.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    decoder = codecs.getincrementaldecoder("utf-16")()
    while block:
        yield decoder.decode(block).encode() if is_utf16 else block
        block = content.read(size)


def _damaged(path: Path, cause: object) -> KnowledgeFileError:
    return KnowledgeFileError(
        f"{path} is cut short or corrupt ({cause}). Nothing was imported; download it again."
    )
