"""What a page's wikitext says: links, categories and a short description."""

import html
import re
from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import unquote

_CATEGORY_NAMESPACE = 14
# Valid on every wiki whatever its language, with Wikimedia's prefixes for its other projects.
_NAMESPACES = (
    "media|special|talk|user|project|wikipedia|wp|wt|file|image|mediawiki|template|help|category"
    "|portal|draft|module|wikt|wiktionary|commons|meta|species|doi|simple|wikisource|wikiquote"
    "|wikibooks|wikinews|wikiversity|wikivoyage|wikispecies|wikidata"
)
_LANGUAGE_PREFIX = re.compile(r"[a-z]{1,3}(?:-[a-z]+)*")
_NOT_MARKUP = re.compile(
    r"<(?:!--.*?(?:-->|\Z)"
    r"|(nowiki|pre|math|source|syntaxhighlight)(?:\s[^<>]{0,200})?(?<!/)>.*?(?:</\1\s*>|\Z))",
    re.DOTALL,
)
_LINK = re.compile(r"\[\[([^\[\]{}<>|\n]{1,255})(?:\|([^\[\]\n]{0,255}))?\]\]([a-z]{0,20})")
_DESCRIPTION = re.compile(r"\{\{\s*[Ss]hort[ _]description\s*\|(?:1=)?([^{}|\n]{1,200})[|}]")
_DISAMBIGUATION = re.compile(
    r"\{\{ *(?:[a-z -]{0,30}disambiguation|disambig|disamb|dab|hndis|geodis) *[|}]", re.IGNORECASE
)
_SECTION_REDIRECT = re.compile(r"[^\[]{0,50}\[\[[^\]#|]*#")
_NOT_PLAIN = re.compile(r"[<>{}|]")
_LONGEST_ANCHOR = 80


class Markup(NamedTuple):
    links: list[tuple[str, str]]  # title and anchor text, empty unless it names the whole page
    categories: list[str]
    description: str
    is_disambiguation: bool


class WikitextReader:
    def __init__(self, namespaces: Mapping[int, str]) -> None:
        names = {*_NAMESPACES.split("|"), *(name.lower() for name in namespaces.values())}
        self._prefixes = names | {f"{name} talk" for name in names}
        self._category = {"category", namespaces.get(_CATEGORY_NAMESPACE, "category").lower()}

    def read(self, wikitext: str) -> Markup:
        wikitext = _NOT_MARKUP.sub("", wikitext)
        links, categories = [], []
        for target, anchor, ending in _LINK.findall(wikitext):
            if ":" in target:
                prefix, _, rest = target.lstrip(": ").partition(":")
                namespace = prefix.replace("_", " ").strip().lower()
                if namespace in self._category and not target.startswith(":"):
                    categories.append(page_title(rest))
                if rest and (namespace in self._prefixes or _LANGUAGE_PREFIX.fullmatch(prefix)):
                    continue
                target = target.lstrip(": ")
            if title := page_title(target):
                text = "" if "#" in target else _plain((anchor or target) + ending)
                links.append((title, text))
        found = _DESCRIPTION.search(wikitext)
        description = _plain(found[1], 200) if found else ""
        return Markup(
            links,
            [*dict.fromkeys(filter(None, categories))],
            "" if description.lower() == "none" else description,
            _DISAMBIGUATION.search(wikitext) is not None or "__DISAMBIG__" in wikitext,
        )


def page_title(target: str) -> str:
    """A link's target as MediaWiki spells the title."""
    if "&" in target or "%" in target:
        target = html.unescape(unquote(target))
    title = " ".join(target.partition("#")[0].replace("_", " ").split())
    first = title[:1].upper()
    return first + title[1:] if len(first) == 1 else title


def redirects_to_section(wikitext: str) -> bool:
    return _SECTION_REDIRECT.match(wikitext) is not None


def _plain(text: str, longest: int = _LONGEST_ANCHOR) -> str:
    if "&" in text:
        text = html.unescape(text)
    if len(text) > longest or _NOT_PLAIN.search(text):
        return ""
    return " ".join(text.replace("'''", "").replace("''", "").replace("_", " ").split())
