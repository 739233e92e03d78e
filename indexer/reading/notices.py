"""Telling an article from the log-in or maintenance page that a URL answers with instead."""

import re

from indexer.reading import limits
from indexer.reading.files import File

_DATA_ADDRESS = re.compile(r"[/.](?:rss2?|atom|feeds?|xml|rdf|jsonl?|csv|tsv|xlsx|zip|gz)/?$", re.I)
_LEAST_PROSE = 500  # characters, on a page that does not say that it is an article


def refuse_notice(file: File, found: str) -> None:
    """Raises if a download in the detected format is not what its address promised."""
    if file.url is None or found not in ("html", "text"):
        return
    if found == "text":
        genuine = file.suffix in (".txt", ".text")
    else:
        genuine = not _DATA_ADDRESS.search(file.url) and _is_article(file)
    if not genuine:
        raise file.error(
            "it answered with a page that is no feed or article, such as a log-in or maintenance "
            f"page. If it is an article, give --format {found}"
        )


def _is_article(file: File) -> bool:
    from indexer.reading.formats import page, page_metadata
    from indexer.reading.items import Item

    markup = file.text(limits.PAGE_BYTES)
    found, tree = page.item(markup, file.label, file.url), page.tree_of(markup)
    if tree is None or not isinstance(found, Item):
        return False
    if page_metadata.claims_to_be_article(tree):
        return True
    # Some sites have a log-in form on every page.
    has_form = bool(tree.xpath("//input[translate(@type, 'PASWORD', 'pasword') = 'password']"))
    return len(found.text) >= _LEAST_PROSE and (bool(found.date) or not has_form)
