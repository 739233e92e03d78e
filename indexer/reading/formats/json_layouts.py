"""Where publishing systems and web APIs put their articles, and the parts of each."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Set
from typing import Any

from indexer.reading import limits, status
from indexer.reading.columns import as_text, columns_of
from indexer.reading.items import Item

Row = dict[str, Any]

LIST_NAMES = "articles items posts stories entries results docs data hits content_elements".split()
# Objects that hold more of the article itself, and those that describe something else.
_CONTAINERS = re.compile(r"fields|attributes|_source|data|node|properties|meta(?:data)?")
_OTHER_THINGS = re.compile(
    r"image|photo|media|video|thumb|comment|related|user|parent|categor|tag|link|quote|seo"
    r"|revision|version|histor",
    re.IGNORECASE,
)
_WITHHOLDING = ("status", "draft", "private", "paywall", "public", "embargo")
_CUT_SHORT = re.compile(r"(?:…|\.\.\.)? ?\[\+?\d+ chars\]$")


def article_lists(wrapper: Row, fields_of: Callable[[Any], Set[str]]) -> list[Any] | None:
    """The rows of the lists, at any depth, that look most like articles."""
    found = []
    for name, rows, siblings in _lists(wrapper, 0):
        if fields := set().union(*map(fields_of, rows[:10])):
            is_named = name.lower() in LIST_NAMES
            rank = is_named and "title" in fields, "title" in fields, "text" in fields, is_named
            is_whole = fields >= {"title", "text"} and not _OTHER_THINGS.search(name)
            found.append((rank, is_whole, _with_authors(rows, siblings)))
    if not found:
        return None
    top = max(rank for rank, _, _ in found)
    chosen = (rows for rank, is_whole, rows in found if is_whole or rank == top)
    return [row for rows in chosen for row in rows]


def _lists(parent: Row, depth: int) -> Iterator[tuple[str, list[Any], Row]]:
    """Each list of objects, with its name and the object that holds it."""
    values = list(parent.values())
    are_objects = len(values) > 1 and all(isinstance(each, dict) for each in values)
    if are_objects and values[0].keys() == values[1].keys():  # rows by their ids
        yield "", values, {}
    for name, value in parent.items() if depth < limits.NESTING else ():
        if status.withholds(name):  # such as "drafts"
            continue
        children = value if isinstance(value, list) else [value]
        if isinstance(value, list) and value:
            yield name, value, parent
        for child in children:
            if isinstance(child, dict) and "text" not in columns_of(child, {}).of:
                yield from _lists(child, depth + 1)


def _with_authors(rows: list[Any], tables: Row) -> list[Any]:
    """A dump of a database links posts to their authors in a table of its own."""

    def table(*names: str) -> list[Row]:
        found = (tables[name] for name in names if isinstance(tables.get(name), list))
        return [row for each in found for row in each if isinstance(row, dict)]

    people = {as_text(row.get("id")): row.get("name") for row in table("users", "authors")}
    if not people:
        return rows
    names = defaultdict(list)
    for link in table("posts_authors"):
        names[as_text(link.get("post_id"))].append(people.get(as_text(link.get("author_id"))))

    def with_names(row: Row) -> Row:
        found = names.get(as_text(row.get("id"))) or [people.get(as_text(row.get("author_id")))]
        return {"authors": found, **row} if any(found) else row

    return [with_names(row) if isinstance(row, dict) else row for row in rows]


def flattened(record: Row, depth: int = 0) -> Row:
    """The record, with the fields that it lacks brought up from the objects within it."""
    for name, child in [pair for pair in record.items() if isinstance(pair[1], dict)]:
        if (
            depth > 4
            or _OTHER_THINGS.search(name)
            or not columns_of(child, {}).of
            and _is_flat(child)
        ):
            continue
        column = columns_of({name: child}, {}).of.keys()
        is_value = column and (as_text(child) or "text" not in column) and name != "_source"
        if is_value and not columns_of(child, {}).of.keys() >= {"title", "text"}:
            continue  # such as a source with its own name and address
        own = columns_of({key: None for key in record if key != name}, {}).of
        child = flattened(child, depth + 1)
        inner = columns_of(child, {}).of
        lacking = [field for field in inner if field not in own]
        if _CONTAINERS.fullmatch(name) or {"title", "text"}.intersection(lacking):
            # A flag that withholds an article counts wherever it stands.
            moved = {key for field in (*lacking, *_WITHHOLDING) for key in inner.get(field, ())}
            moved -= record.keys() - {name}
            rest = {key: value for key, value in child.items() if key not in moved}
            record = {key: value for key, value in record.items() if key != name}
            record |= {name: rest} if rest else {}
            record |= {key: value for key, value in child.items() if key in moved}
    return record


def _is_flat(record: Row) -> bool:
    return not any(isinstance(value, dict) for value in record.values())


def is_by_column(record: Row) -> bool:
    """Whether an object holds each column whole, as pandas writes a table by default."""
    sizes = {len(value) if isinstance(value, dict | list) else 0 for value in record.values()}
    titles = columns_of(record, {}).of.get("title")
    if not titles or len(sizes) != 1 or sizes == {0}:
        return False
    column = record[titles[0]]
    return isinstance(column, list) or all(key.isdigit() for key in column)


def rows_of_columns(record: Row) -> list[Row]:
    columns = (list(each.values()) if isinstance(each, dict) else each for each in record.values())
    return [dict(zip(record, cells, strict=True)) for cells in zip(*columns, strict=True)]


def without_additions(item: Item) -> Item:
    """Aggregators cut a text short, and add the source's name to the title and the byline."""
    if item.text.endswith("chars]") and (mark := _CUT_SHORT.search(item.text[-40:])):
        start = item.text.removesuffix(mark[0])
        summary = as_text(item.fields.get("description"))
        repeats = not summary or start.startswith(summary[:60])
        item.text = item.summary = f"{start}…" if repeats else f"{summary}\n\n{start}…"
    if item.source and item.url:
        item.title = item.title.removesuffix(f" - {item.source}")
        item.authors = [by for by in item.authors if by.strip() != item.source] or item.authors
    return item
