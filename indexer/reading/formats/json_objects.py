"""What a JSON object is: an article, an exported one, a wire item, a feed, or a wrapper."""

import json
from collections.abc import Set
from typing import Any

from indexer.reading import limits
from indexer.reading.columns import Columns, as_text, columns_of
from indexer.reading.entries import Rejected
from indexer.reading.files import File
from indexer.reading.formats import Items, json_feed, json_layouts, ninjs
from indexer.reading.items import Item

# Python refuses to convert very long numbers, and no engine could store them.
DECODER = json.JSONDecoder(
    strict=False, parse_int=lambda text: int(text) if len(text) < 20 else text
)
TOO_DEEP = f"it is nested more than {limits.NESTING} deep"
_EXPORTED = frozenset({"key", "origin", "title", "text"})
_NOT_FIELDS = _EXPORTED | {"id", "date", "url", "source", "authors", "facets", "revision", "event"}
_PATIENCE = 100  # objects without a known key, after which the rest are taken to be alike


class Objects:
    """Reads the objects of one file, and fails if none of them has a title or a text."""

    def __init__(self, file: File) -> None:
        self._file = file
        self._chosen = file.options.columns
        self._unknown: list[Columns] = []
        self._understood = False

    def read(self, value: Any, where: str) -> Items:
        if not isinstance(value, dict):
            yield Rejected(where, "it is not a JSON object")
        elif value.keys() >= _EXPORTED and "facets" in value:
            self._understood = True
            yield _exported(value, where)
        elif json_feed.recognises(value):
            yield from json_feed.items(value, self._file)
        elif ninjs.recognises(value) and not self._chosen:
            self._understood = True
            yield ninjs.item(value, where)
        elif (articles := self._wrapped(value)) is not None:
            for number, article in enumerate(articles, 1):
                yield from self.read(article, f"{where}, item {number}")
        else:
            yield self._article(value, where)

    def finish(self) -> None:
        if self._unknown and not self._understood:
            raise self._file.error(self._unknown[0].complaint())

    def _article(self, record: dict[str, Any], where: str) -> Item | Rejected:
        record = self._flat(record)
        columns = columns_of(record, self._chosen)
        if columns.score and not columns.missing:
            self._understood = True
        elif not self._understood:
            self._unknown.append(columns)
            if len(self._unknown) == _PATIENCE:
                self.finish()
        if not columns.score:
            return Rejected(where, columns.complaint())
        item = json_layouts.without_additions(columns.item(record, where))
        return Rejected(where, "its service has removed it") if item.title == "[Removed]" else item

    def _flat(self, record: dict[str, Any]) -> dict[str, Any]:
        """The record, with a key for each mapped column such as `fields.body`."""
        for column in self._chosen.values():
            value: Any = record
            for key in column.split("."):
                value = value.get(key) if isinstance(value, dict) else None
            if value is not None and column not in record:
                record = {**record, column: value}
        return json_layouts.flattened(record)

    def _wrapped(self, record: dict[str, Any]) -> list[Any] | None:
        """The articles in an answer such as `{"status": "ok", "articles": [...]}`."""
        own = columns_of(record, self._chosen)
        texts = [record[name] for name in own.of.get("text", ())]
        if any(isinstance(text, str) and text.strip() for text in texts):
            return None
        if json_layouts.is_by_column(record):
            return json_layouts.rows_of_columns(record)
        if any(map(as_text, texts)):
            return None
        if own.score:  # a list may have a title, and an article a list of pictures
            record = {k: v for k, v in record.items() if k.lower() in json_layouts.LIST_NAMES}
        elif len(record) > 1 and self._holds_one_article(record):
            return None
        return json_layouts.article_lists(record, self._fields)

    def _holds_one_article(self, record: dict[str, Any]) -> bool:
        inner = [value for value in record.values() if isinstance(value, dict)]
        return sum(bool(columns_of(each, {}).score) for each in inner) < 2 and (
            self._fields(record) >= {"title", "text"}
        )

    def _fields(self, value: Any) -> Set[str]:
        """The fields that a value would give, if it is an article at all."""
        if not isinstance(value, dict):
            return set()
        if ninjs.recognises(value):
            return {"title", "text"}
        columns = columns_of(self._flat(value), self._chosen)
        return columns.of.keys() if columns.score else set()


def _exported(line: dict[str, Any], where: str) -> Item:
    """A line of `facetwire export`. It was cleaned once, and comes back as it is."""
    fields = {name: value for name, value in line.items() if name not in _NOT_FIELDS}
    if isinstance(fields.get("fields"), dict):
        fields.update(fields.pop("fields"))
    authors = line.get("authors")
    return Item(
        where,
        title=as_text(line["title"]),
        text=as_text(line["text"]),
        date=as_text(line.get("date")),
        url=as_text(line.get("url")),
        id=as_text(line.get("id")),
        source=as_text(line.get("source")),
        authors=[as_text(each) for each in (authors if isinstance(authors, list) else [authors])],
        fields=fields,
        key=as_text(line["key"]),
        origin=as_text(line["origin"]),
        revision=as_text(line.get("revision"))[:100] or None,
    )
