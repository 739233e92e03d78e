"""Parsing XML with no fetching and no entity expansion, an element at a time."""

from collections.abc import Iterator
from typing import TypeAlias

from lxml import etree

from indexer.reading import limits
from indexer.reading.files import HEAD, File
from indexer.reading.markup import element_text
from indexer.reading.text import safe

Element: TypeAlias = etree._Element
ENTITIES_REFUSED = "it declares XML entities, which are never expanded. Remove its DOCTYPE"


def elements(file: File, *names: str) -> Iterator[Element]:
    """Each element with one of these names, in any namespace. It lasts until the next."""
    parser = etree.XMLPullParser(
        events=("end",),
        tag=[f"{{*}}{name}" for name in names],
        encoding="utf-8",
        resolve_entities=False,
        load_dtd=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
    )
    since_last = 0
    try:
        with file.open() as stream:
            block = stream.read(HEAD).lstrip()
            while block:
                if block.endswith("\r"):  # keep a Windows line end in one piece
                    block += stream.read(1)
                # Real exports hold control characters, which XML forbids.
                parser.feed(safe(block).encode())
                since_last += len(block)
                for _, element in parser.read_events():
                    _refuse_entities(file, element)
                    yield element
                    since_last = 0
                    element.clear()
                    while element.getprevious() is not None and element.getparent() is not None:
                        del element.getparent()[0]
                if since_last > 4 * limits.ROW_CHARACTERS:
                    raise file.error(
                        f"an item is over {4 * limits.ROW_CHARACTERS:,} characters long"
                    )
                block = stream.read(HEAD)
        parser.close()
    except etree.XMLSyntaxError as error:
        raise file.error(f"it is not well-formed XML ({error.msg})") from None


def _refuse_entities(file: File, element: Element) -> None:
    declarations = element.getroottree().docinfo.internalDTD
    if declarations is not None and declarations.entities():
        raise file.error(ENTITIES_REFUSED)


def find(parent: Element, path: str) -> Element | None:
    return next(find_all(parent, path), None)


def find_all(parent: Element, path: str) -> Iterator[Element]:
    """As `iterfind`, in any namespace: publishers differ on those."""
    steps = (step if step in ("", ".") else f"{{*}}{step}" for step in path.split("/"))
    yield from parent.iterfind("/".join(steps))


def value(parent: Element, *paths: str) -> str:
    """The first text that one of these paths gives. `a/b@c` is an attribute."""
    for path in paths:
        steps, _, attribute = path.partition("@")
        for element in find_all(parent, steps):
            found = element.get(attribute, "") if attribute else element_text(element)
            if found.strip():
                return str(found.strip())
    return ""


def place(file: File, element: Element) -> str:
    return f"{file.label}, line {element.sourceline}"
