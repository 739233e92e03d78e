"""Reading a program's articles exactly as the same rows would be read from a file."""

import json
import re
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import Any

import narwhals

from es_mappings.records import Article
from indexer.reading import ReadOptions, read
from indexer.reading.entries import Accepted, Entry

# Strings, dictionaries or a data frame.
Articles = Iterable[str | Mapping[str, Any]] | Any

_LINE = re.compile(r", line (\d+)")


@contextmanager
def entries(
    articles: Articles, columns: Mapping[str, str] | None, origin: str = "python"
) -> Iterator[tuple[int, Iterator[Entry]]]:
    """How many articles were given, and what the readers make of them."""
    with tempfile.TemporaryDirectory(prefix="facetwire-") as folder:
        path, count = Path(folder, "articles.jsonl"), 0
        with path.open("wb") as file:
            for row in _rows(articles):
                count += 1
                named = {
                    str(name): None if _is_missing(value) else value for name, value in row.items()
                }
                file.write(json.dumps(named, default=_plain).encode() + b"\n")
        options = ReadOptions(origin, "jsonl", "utf-8", columns or {}, uploaded_as="articles")
        yield count, read([str(path)], options) if count else iter(())


def paths(
    articles: Articles,
    columns: Mapping[str, str] | None,
    tag: Callable[[list[Article]], list[dict[str, Any]]],
) -> list[list[list[str]]]:
    """The facets of every article given, in order. One that cannot be read has none."""
    with entries(articles, columns) as (count, found):
        usable = [entry for entry in found if isinstance(entry, Accepted)]
    facets: list[list[list[str]]] = [[] for _ in range(count)]
    for entry, tags in zip(usable, tag([entry.article for entry in usable]), strict=True):
        facets[int(_LINE.findall(entry.where)[0]) - 1] = tags["facets"]
    return facets


def _rows(articles: Articles) -> Iterator[dict[str, Any]]:
    if isinstance(articles, str | bytes | Mapping | Path):
        raise TypeError(
            f"Give a list of strings or dictionaries, or a DataFrame, and not one "
            f"{type(articles).__name__}."
        )
    frame = narwhals.from_native(articles, eager_only=True, pass_through=True)
    for row in frame.iter_rows(named=True) if isinstance(frame, narwhals.DataFrame) else articles:
        if isinstance(row, Mapping):
            yield dict(row)
        elif isinstance(row, str) or _is_missing(row):
            yield {"text": row if isinstance(row, str) else ""}
        else:
            raise TypeError(f"An article is a string or a dictionary, and not {row!r:.50}.")


def _plain(value: Any) -> Any:
    """The JSON form of a data frame's cell."""
    if _is_missing(value):
        return None
    if isinstance(value, date):
        return value.isoformat()
    return value.tolist() if hasattr(value, "tolist") else str(value)


def _is_missing(value: Any) -> bool:
    plain = isinstance(value, str | list | dict)
    return value is None or not plain and str(value) in ("nan", "NaT", "<NA>")
