"""What a JSON object is: an article, an exported one, a wire item, a feed, or a wrapper."""

import json
from typing import Any

from indexer.reading import limits
from indexer.reading.columns import Columns, as_text, columns_of
from indexer.reading.entries import Rejected
from indexer.reading.files import File
from indexer.reading.formats import Items, json_feed, ninjs
from indexer.reading.items import Item

# Python refuses to convert very long numbers, and no engine could store them.
DECODER = json.JSONDecoder(
    strict=False, parse_int=lambda text: int(text) if len(text) < 20 else text
)
TOO_DEEP = f"it is nested more than {limits.NESTING} deep"
_LISTS = ("articles", "items", "posts", "stories", "entries", "results", "docs", "data", "hits")
_EXPORTED = frozenset({"key", "origin", "title", "text"})
_NOT_FIELDS = _EXPORTED | {"id", "date", "url", "source", "authors", "facets", "revision"}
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
        record = self._with_inner_keys(record)
        columns = columns_of(record, self._chosen)
        if columns.score and not columns.missing:
            self._understood = True
        elif not self._understood:
            self._unknown.append(columns)
            if len(self._unknown) == _PATIENCE:
                self.finish()
        return (
            columns.item(record, where) if columns.score else Rejected(where, columns.complaint())
        )

    def _with_inner_keys(self, record: dict[str, Any]) -> dict[str, Any]:
        """The record, with a key for each mapped column such as `fields.body`."""
        for column in self._chosen.values():
            value: Any = record
            for key in column.split("."):
                value = value.get(key) if isinstance(value, dict) else None
            if value is not None and column not in record:
                record = {**record, column: value}
        return record

    def _wrapped(self, record: dict[str, Any], depth: int = 0) -> list[Any] | None:
        """The articles in an answer such as `{"status": "ok", "articles": [...]}`."""
        own = columns_of(self._with_inner_keys(record), self._chosen)
        if "text" in own.of or depth > 4:
            return None
        for key, value in record.items():
            if own.score and key.lower() not in _LISTS:
                continue
            if isinstance(value, dict) and (inner := self._wrapped(value, depth + 1)) is not None:
                return inner
            if isinstance(value, list) and any(map(self._is_article, value[:10])):
                return value
        return None

    def _is_article(self, value: Any) -> bool:
        return isinstance(value, dict) and (
            ninjs.recognises(value)
            or columns_of(self._with_inner_keys(value), self._chosen).score > 0
        )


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
