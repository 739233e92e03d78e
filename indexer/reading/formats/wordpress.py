"""A WordPress export (WXR). Only published posts and pages are articles."""

import re

from indexer.reading.entries import Rejected
from indexer.reading.files import File
from indexer.reading.formats import Items, wire
from indexer.reading.formats.xml_elements import Element, elements, place
from indexer.reading.items import Item, revision, scoped
from indexer.reading.links import host_of
from indexer.reading.markup import html_text
from indexer.reading.text import line_text

# WordPress's own machinery. Any other type is a site's own kind of post.
_NOT_ARTICLES = re.compile(
    r"attachment|revision|nav_menu_item|custom_css|customize_changeset|oembed_cache|user_request"
    r"|feedback|shop_.*|flamingo_.*|wp_.*|wpcf7_.*|acf-.*"
)
# Square brackets are also how editors write "[sic]", so a shortcode must prove itself one.
_SHORTCODE = re.compile(
    r"\[(?:/[a-z][\w-]*|[a-z][\w-]* [^\[\]=]*=[^\[\]]*|[a-z]+_[\w-]+"
    r"|(?:gallery|audio|video|playlist|wpvideo|youtube|vimeo)\b[^\[\]]*)\]"
)
_SHORTCODE_NAME = re.compile(r"\[([a-z][\w-]*)\]")


def read(file: File) -> Items:
    names: dict[str, str] = {}
    for element in elements(file, "item", "author"):
        parts = _parts(element)
        if element.tag == "item":
            yield _item(element, parts, names, place(file, element))
        else:
            names[parts.get("author_login", "")] = parts.get("author_display_name", "")


def _parts(element: Element) -> dict[str, str]:
    """The text of each child by its local name. The content and the excerpt share one."""
    parts: dict[str, str] = {}
    for child in element.iterchildren("{*}*"):
        namespace, _, name = child.tag.rpartition("}")
        if name == "encoded":
            name = "excerpt" if "excerpt" in namespace else "content"
        parts.setdefault(name, (child.text or "").strip())
    return parts


def _item(
    element: Element, parts: dict[str, str], names: dict[str, str], where: str
) -> Item | Rejected:
    def part(name: str) -> str:
        found = parts.get(name, "")
        return "" if found.startswith("0000-00-00") else found

    if _NOT_ARTICLES.fullmatch(part("post_type")):
        return wire.not_text(where, part("post_type"))
    withdrawn = None
    if part("status") != "publish":
        withdrawn = f"its status is {part('status')[:40]!r}"
    elif part("post_password"):
        withdrawn = "it is protected by a password"
    changed = part("post_modified_gmt")
    labels: dict[str, list[str]] = {}
    for label in element.iterchildren("category"):
        name = "tags" if label.get("domain") == "post_tag" else "categories"
        labels.setdefault(name, []).append(line_text(label.text or ""))
    return Item(
        where,
        title=line_text(part("title")),
        text=html_text(_without_shortcodes(part("content") or part("excerpt"))),
        date=part("post_date_gmt") or part("post_date") or part("pubDate"),
        url=part("link"),
        id=part("post_id"),
        authors=[line_text(names.get(part("creator")) or part("creator"))],
        fields=dict(labels),
        key=_key(part("guid"), part("post_id"), part("link")),
        permanent=True,
        # A scheduled post goes live with no change of time, so a withdrawal has no revision.
        revision=revision(changed) if changed and not withdrawn else None,
        withdrawn=withdrawn,
    )


def _key(guid: str, post_id: str, link: str) -> str | None:
    """A post's link changes when it is published. Its guid does not, but a copy may share it."""
    key = scoped(guid or post_id, host_of(link))
    return key if not key or key.endswith((f"={post_id}", f"#{post_id}")) else f"{key}#{post_id}"


def _without_shortcodes(content: str) -> str:
    closed = set(re.findall(r"\[/([\w-]+)\]", content))
    content = _SHORTCODE_NAME.sub(lambda code: "" if code[1] in closed else code[0], content)
    return _SHORTCODE.sub("", content)
