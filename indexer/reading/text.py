"""Text and values as the engine can store them."""

import html
import math
import re
import unicodedata
from typing import Any

from indexer.reading import limits
from indexer.reading.errors import BadRow

_CONTROLS = bytes(code for code in range(32) if code not in b"\t\n\r")
_PAGE_BREAKS = bytes.maketrans(b"\v\f", b"\n\n")
_DROPPED = _CONTROLS.translate(None, b"\v\f")
_COLOUR_CODE = re.compile(rb"\x1b\[[\d;]*m")
_SURROGATE = re.compile("[\ud800-\udfff]")
_ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[a-zA-Z][a-zA-Z0-9]{1,30});")

_INLINE = "a|abbr|b|cite|code|em|font|i|mark|p|small|span|strong|sub|sup|u"
_BLOCK = "article|blockquote|body|div|figure|h[1-6]|html|li|ol|pre|section|table|ul"
# Wire copy writes ticker symbols as <P> and <BR>, so an upper-case tag alone proves nothing.
_HTML = re.compile(
    rf"<(?:(?i:/(?:{_INLINE}|{_BLOCK})>|br ?/>|img [^<>]{{0,500}}src=|iframe )|br>|p>|hr ?/?>)"
)
_INLINE_TAG = re.compile(rf"</?(?:{_INLINE}|br|div|h[1-6])(?: [^<>]*|/)?>", re.IGNORECASE)


def safe(text: str) -> str:
    """Without control characters or lone surrogates, in composed form, with plain line ends."""
    if text.isascii() and text.isprintable():
        return text
    try:
        encoded = text.encode()
    except UnicodeEncodeError:
        return safe(_SURROGATE.sub("\ufffd", text))
    cleaned = encoded.translate(_PAGE_BREAKS, _DROPPED)
    if cleaned != encoded:
        text = _COLOUR_CODE.sub(b"", encoded).translate(_PAGE_BREAKS, _DROPPED).decode()
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", text)


def is_damaged(text: str) -> bool:
    """Whether the text holds bytes that its encoding could not explain."""
    try:
        text.encode()
    except UnicodeEncodeError:
        return True
    return False


def body_text(text: str) -> str:
    """The text of a body that may or may not be HTML."""
    if "<" in text and _HTML.search(text):
        from indexer.reading.markup import html_text

        return html_text(text)
    return _unescape(text)


def line_text(text: str) -> str:
    """The text of a headline or a byline. Tags other than formatting are part of what it says."""
    if "<" in text and _HTML.search(text):
        text = _INLINE_TAG.sub(lambda tag: " " if "<br" in tag[0].lower() else "", text)
    return _unescape(text)


def _unescape(text: str) -> str:
    return _ENTITY.sub(_character, text) if "&" in text else text


def _character(entity: re.Match[str]) -> str:
    # Left to itself, `unescape` reads "&notes;" as "¬es;".
    found = html.unescape(entity[0])
    return entity[0] if len(found) > 2 else found


def safe_fields(fields: dict[Any, Any]) -> dict[str, Any]:
    """The same values as JSON that any parser accepts."""
    values_left, characters_left = limits.ROW_VALUES, limits.ROW_CHARACTERS

    def convert(value: Any, depth: int) -> Any:
        nonlocal values_left, characters_left
        values_left -= 1
        is_text = isinstance(value, str)
        characters_left -= len(value) if is_text else 0
        if values_left < 0 or characters_left < 0:
            raise BadRow(
                f"it holds more than {limits.ROW_VALUES:,} values "
                f"or {limits.ROW_CHARACTERS:,} characters"
            )
        if is_text:
            return safe(value)
        if depth > limits.NESTING:
            raise BadRow(f"it is nested more than {limits.NESTING} deep")
        if isinstance(value, dict):
            return {convert(str(key), 0): convert(each, depth + 1) for key, each in value.items()}
        if isinstance(value, list):
            return [convert(each, depth + 1) for each in value]
        if isinstance(value, float):
            return value if math.isfinite(value) else None
        if value is None or (isinstance(value, int) and abs(value) < 2**63):
            return value
        return safe(str(value))

    converted: dict[str, Any] = convert(fields, 0)
    return converted
