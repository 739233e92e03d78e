"""Highlights. The engine marks matches with two non-characters; the text is escaped here, once."""

import re
from typing import Any

from markupsafe import Markup, escape

SNIPPET_LENGTH = 220
# Unicode keeps these for internal use. The engine would trim control characters off the ends.
_OPEN, _CLOSE = "\ufdd0", "\ufdd1"
_MARKED = re.compile(f"{_OPEN}([^{_OPEN}{_CLOSE}]*){_CLOSE}")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufdd0\ufdd1\ufffe\uffff]")
_SENTENCE_END = re.compile(r"[.!?…][\"'’”)\]]*$")

REQUEST: dict[str, Any] = {
    "pre_tags": [_OPEN],
    "post_tags": [_CLOSE],
    "fields": {
        "title": {"number_of_fragments": 0},
        "text": {
            "number_of_fragments": 1,
            "fragment_size": SNIPPET_LENGTH,
            "no_match_size": SNIPPET_LENGTH,
        },
    },
}


def excerpt(fragment: str) -> str:
    """A fragment on one line, showing where it was cut in mid-sentence."""
    text = " ".join(fragment.split())
    if len(text) > 2 * SNIPPET_LENGTH:  # no word boundary for the engine to cut at
        text = text[: 2 * SNIPPET_LENGTH]
    cut = len(text) > SNIPPET_LENGTH // 2 and not _SENTENCE_END.search(text)
    return text.rstrip(",;:") + " …" if cut else text


def as_html(marked: str) -> Markup:
    return Markup(as_text(_MARKED.sub(r"<mark>\1</mark>", str(escape(marked)))))


def as_text(marked: str) -> str:
    """Without marks, or any other character that a feed may not hold."""
    return _NOT_XML.sub("", marked)
