"""What a web page says of its article. A date is taken only where the page states one."""

import json
import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import urljoin

from lxml.html import HtmlElement

from indexer.reading.columns import as_text
from indexer.reading.dates import parse
from indexer.reading.items import Item, split_byline
from indexer.reading.links import host_of
from indexer.reading.text import line_text

_DATE_TAGS = (
    "article:published_time og:article:published_time article:published datepublished pubdate "
    "publishdate publish-date publish_date publication_date parsely-pub-date sailthru.date "
    "dc.date.issued dcterms.issued dc.date dcterms.date dcterms.created date "
    "originalpublicationdate cxenseparse:recs:publishtime"
)
_DATE_ELEMENTS = (
    "//*[@itemprop='datePublished']/@datetime | //*[@itemprop='datePublished']/@content",
    "//time[@pubdate or contains(@class, 'publish') or contains(@class, 'entry-date')]/@datetime",
    "//*[@itemprop='datePublished']/text()",
    "(//h1)[1]/ancestor::article[1]//time/@datetime",
    "//time[count(//time) = 1]/@datetime",
)
_DATE_IN_URL = re.compile(r"/((?:19|20)\d\d[/-]\d\d?[/-]\d\d?)/")
_TITLE_PARTS = re.compile(r" [|–—·»-] ")


def stated(page: HtmlElement, fetched_from: str | None) -> Item:
    """An item with all but its text."""
    tags: dict[str, str] = {}
    for tag in page.iter("meta"):
        name = tag.get("property") or tag.get("name") or tag.get("itemprop") or ""
        tags.setdefault(name.lower(), tag.get("content", "").strip())
    article = next(_linked_articles(page), {})
    url = _url([*page.xpath("//link[@rel='canonical']/@href"), tags.get("og:url")], fetched_from)
    dates = [
        as_text(article.get("datePublished")),
        *(tags.get(name, "") for name in _DATE_TAGS.split()),
        *(str(found) for path in _DATE_ELEMENTS for found in page.xpath(path)[:1]),
        *_DATE_IN_URL.findall(url or ""),
    ]
    site = line_text(tags.get("og:site_name") or as_text(article.get("publisher")))
    authors = article.get("author")
    bylines = [as_text(each) for each in (authors if isinstance(authors, list) else [authors])]
    bylines = list(filter(None, bylines)) or [tags.get("author") or tags.get("byl") or ""]
    return Item(
        "",
        title=_title(page, [tags.get("og:title", ""), as_text(article.get("headline"))]),
        date=next((date for date in dates if date and parse(date)), None),
        url=url,
        source=host_of(site) or site,
        authors=[
            name for byline in bylines if not host_of(byline) for name in split_byline(byline)
        ],
    )


def claims_to_be_article(page: HtmlElement) -> bool:
    tagged = "@property='og:type' and @content='article' or @property='article:published_time'"
    return bool(page.xpath(f"//meta[{tagged}]")) or any(_linked_articles(page))


def headings_of(page: HtmlElement) -> list[str]:
    return [" ".join(heading.text_content().split()) for heading in page.xpath("//h1")[:20]]


def _url(claims: list[str | None], fetched_from: str | None) -> str | None:
    """The canonical address, unless the page names only its site."""
    for claim in filter(None, claims):
        try:
            url = urljoin(fetched_from or "", claim.strip())
        except ValueError:
            continue
        if host_of(url) and url.partition("//")[2].partition("/")[2]:
            return url
    return fetched_from


def _title(page: HtmlElement, claims: list[str]) -> str:
    """The heading that the page's metadata bears out, or else the title that it declares."""
    tab = page.findtext(".//title") or ""
    declared = [" ".join(line_text(claim[:1000]).split()) for claim in (*claims, tab) if claim]
    headings = headings_of(page)
    for title in declared:
        # The other parts of a title name the site or the section.
        parts = [_letters(part) for part in _TITLE_PARTS.split(title)]
        for heading in headings:
            letters = _letters(heading)
            if letters in _letters(title) and len(letters) >= max(1, *map(len, parts)):
                return heading
    if not declared:
        return next(iter(headings), "")
    parts = _TITLE_PARTS.split(declared[0])
    shorter = declared[0].removesuffix(parts[-1])[:-3]
    is_site = not any(claims) or declared[0][len(shorter) :].startswith(" | ")
    return (
        shorter
        if shorter and (shorter in headings or is_site and len(shorter) > len(parts[-1]))
        else declared[0]
    )


def _letters(text: str) -> str:
    return re.sub(r"\W+", "", text.casefold())


def _linked_articles(page: HtmlElement) -> Iterator[dict[str, Any]]:
    """The schema.org articles in the page's JSON-LD."""
    for script in page.xpath("//script[@type='application/ld+json']/text()"):
        try:
            data = json.loads(script, strict=False)
        except (ValueError, RecursionError):
            continue
        things = data.get("@graph", [data]) if isinstance(data, dict) else data
        for thing in things if isinstance(things, list) else []:
            if isinstance(thing, dict) and re.search("Article|Posting", str(thing.get("@type"))):
                yield thing
