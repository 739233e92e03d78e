"""Telling an article from the log-in or maintenance page that a URL answers with instead."""

import re

from indexer.reading import limits
from indexer.reading.files import File
from indexer.reading.items import Item

_DATA_ADDRESS = re.compile(r"[/.](?:rss2?|atom|feeds?|xml|rdf|jsonl?|csv|tsv|xlsx|zip|gz)/?$", re.I)
_LEAST_PROSE = 500  # characters, on a page that does not say that it is an article


def refuse_notice(file: File, found: str) -> None:
    """Raises if a download in the detected format is not what its address promised."""
    if file.url is None or found not in ("html", "text"):
        return
    if found == "text":
        genuine = file.suffix in (".txt", ".text")
    else:
        markup = file.text(limits.PAGE_BYTES)
        genuine = not _DATA_ADDRESS.search(file.url) and article_on(markup, file.url) is not None
    if not genuine:
        raise file.error(
            "it answered with a page that is no feed or article, such as a log-in or maintenance "
            f"page. If it is an article, give --format {found}"
        )


def article_on(markup: str, url: str, headline: str = "") -> Item | None:
    """What a fetched page holds, unless it is a notice. It may be expected to have a `headline`."""
    from indexer.reading.formats import page, page_metadata

    found, tree = page.item(markup, url, url), page.tree_of(markup)
    if tree is None or not isinstance(found, Item):
        return None
    if page_metadata.claims_to_be_article(tree):
        return found
    # Some sites have a log-in form on every page.
    has_form = bool(tree.xpath("//input[translate(@type, 'PASWORD', 'pasword') = 'password']"))
    is_expected = bool(headline) and headline.casefold() in found.title.casefold()
    is_enough = is_expected or len(found.text) >= _LEAST_PROSE
    return found if is_enough and (found.date or not has_form) else None
