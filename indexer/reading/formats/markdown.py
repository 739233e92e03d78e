"""A Markdown file that is one article, with the front matter of a static site if it has any."""

import re
import tomllib
from typing import Any

import yaml
from markdown_it import MarkdownIt

from indexer.reading import limits
from indexer.reading.columns import columns_of
from indexer.reading.embargoes import embargo_in
from indexer.reading.files import File
from indexer.reading.formats import Items, document
from indexer.reading.markup import html_text
from indexer.reading.text import safe

_FRONT_MATTER = re.compile(r"(---|\+\+\+)[ \t]*\n(.*?\n)??\1[ \t]*(?:\n|$)", re.DOTALL)
_HEADING = re.compile(r"\s*<h[1-3]>(.*?)</h[1-3]>", re.DOTALL)
_MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
_FRONT_MATTER_CHARACTERS = 100_000


class _Loader(yaml.BaseLoader):
    """Every value stays text. Aliases, which can multiply a small file, are refused."""

    def compose_node(self, parent: Any, index: Any) -> Any:
        if self.check_event(yaml.AliasEvent):
            raise yaml.YAMLError("aliases are not read")
        return super().compose_node(parent, index)


def read(file: File) -> Items:
    source = safe(file.text(2 * limits.MB)).lstrip()
    stated: dict[str, Any] = {}
    if match := _FRONT_MATTER.match(source[:_FRONT_MATTER_CHARACTERS]):
        stated, source = _front_matter(match[1], match[2] or "", file), source[match.end() :]
    item = columns_of(stated, file.options.columns).item(stated, file.label)
    markup = _MARKDOWN.render(source)
    if not stated and markup.count("<h1>") > 1:
        document.refuse_many(html_text(markup).split("\n"), file, "markdown")
    if (heading := _HEADING.match(markup)) and item.title in ("", html_text(heading[1])):
        item.title, markup = html_text(heading[1]), markup[heading.end() :]
    item.text = html_text(markup) or item.text
    item.date = item.date or document.date_in_name(file)
    item.id = item.id or file.own_id
    item.embargo = item.embargo or embargo_in([item.title, *item.text.split("\n")])
    # A file has one version, so a draft is no edit of another.
    item.withdrawn = item.withdrawn or item.draft or document.why_draft(file)
    yield item


def _front_matter(fence: str, text: str, file: File) -> dict[str, Any]:
    try:
        found = tomllib.loads(text) if fence == "+++" else yaml.load(text, _Loader)
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        # It may be what marks the article as a draft, so it cannot be passed over.
        raise file.error(
            f"its front matter is not valid ({' '.join(str(error).split())[:100]})"
        ) from None
    return found if isinstance(found, dict) else {}
