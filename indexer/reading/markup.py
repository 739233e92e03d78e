"""The words of HTML and of NITF, with a blank line between paragraphs."""

import html
import re

from lxml import etree

_BLOCKS = frozenset(
    {"address", "article", "aside", "blockquote", "dd", "div", "dl", "dt", "figcaption", "figure"}
    | {"footer", "h1", "h2", "h3", "h4", "h5", "h6", "header", "hr", "li", "ol", "p", "pre"}
    | {"section", "table", "tr", "ul", "block", "bq", "hl1", "hl2"}
)
_UNSEEN = frozenset(
    {"head", "iframe", "noscript", "script", "style", "svg", "template", "title"}
    | {"media", "note", "table.metadata", "nitf-table-metadata"}
)
_BREAK = "\0"
_BLANK_LINE = re.compile(r"\n[ \t\r]*\n")


class _Paragraphs:
    """A parser target. No tree is built, so tags that are never closed cost nothing."""

    def __init__(self, between_cells: str = " ") -> None:
        self._between_cells = between_cells
        self._parts: list[str] = []
        self._unseen = 0

    def start(self, tag: str, _attributes: object = None) -> None:
        self._unseen += tag in _UNSEEN
        self._separate(tag)
        if tag == "br":
            self.data(_BREAK)

    def end(self, tag: str) -> None:
        self._unseen -= tag in _UNSEEN
        self._separate(tag)
        if tag in ("td", "th"):
            self.data(self._between_cells)

    def _separate(self, tag: str) -> None:
        if tag in _BLOCKS:
            self.data("\n\n")
        elif tag in ("td", "th"):
            self.data(" ")

    def data(self, text: str) -> None:
        if self._unseen <= 0:
            self._parts.append(text)

    def close(self) -> str:
        # A blank line parts paragraphs even without tags, as WordPress stores them.
        blocks = _BLANK_LINE.split("".join(self._parts))
        lines = (" ".join(line.split()) for block in blocks for line in [*block.split(_BREAK), ""])
        return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def html_text(markup: str, between_cells: str = " ") -> str:
    parser = etree.HTMLParser(target=_Paragraphs(between_cells), encoding="utf-8", huge_tree=True)
    parser.feed(b"<body>" + markup.replace("\0", "").encode(errors="replace"))
    return str(parser.close())


def element_text(element: etree._Element | None) -> str:
    if element is None:
        return ""
    paragraphs = _Paragraphs()

    def walk(node: etree._Element) -> None:
        if node.tag is etree.Entity:
            paragraphs.data(html.unescape(node.text))
        elif isinstance(node.tag, str):
            # The element that was asked for is read even if it is, say, a title.
            tag = "" if node is element else node.tag.rpartition("}")[2]
            paragraphs.start(tag)
            paragraphs.data(node.text or "")
            for child in node:
                walk(child)
                paragraphs.data(child.tail or "")
            paragraphs.end(tag)

    walk(element)
    return paragraphs.close()
