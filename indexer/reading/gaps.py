"""Telling the admin when no row of a table has a text, or none has a date."""

from collections.abc import Iterable, Iterator

from es_mappings.records import Article
from indexer.reading.columns import CRAWL_DATE, as_text
from indexer.reading.dates import parse
from indexer.reading.entries import Accepted, Entry

TABLES = frozenset({"csv", "xlsx", "json", "jsonl", "parquet"})
_SAMPLE = 20  # articles in which to look for a column that might serve
_MOST_HELD = 1000


def noted(entries: Iterable[Entry], label: str) -> Iterator[Entry]:
    """The same entries. The last article carries a note of what the whole file lacks."""
    entries = iter(entries)
    sample: list[Article] = []
    held: list[Entry] = []  # from the latest article on
    has_text = has_date = False
    for entry in entries:
        if isinstance(entry, Accepted) or len(held) > _MOST_HELD:
            yield from held
            held = []
        held.append(entry)
        if isinstance(entry, Accepted):
            article = entry.article
            sample += [article] if len(sample) < _SAMPLE else []
            has_text |= bool(article.text)
            has_date |= bool(article.date) and CRAWL_DATE not in article.fields
            if has_text and has_date:
                yield entry
                yield from entries
                return
    if held and isinstance(last := held[0], Accepted):
        gaps = [] if has_text else [_no_text(sample)]
        gaps += [] if has_date else [_no_date(sample)]
        last.note = f"{label}: {' '.join(gaps)}"
    yield from held


def _values(sample: list[Article]) -> Iterator[tuple[str, str]]:
    for article in sample:
        for name, value in article.fields.items():
            inner = value.items() if isinstance(value, dict) else ()
            yield from ((f"{name}.{key}", as_text(each)) for key, each in inner)
            yield name, as_text(value)


def _no_text(sample: list[Article]) -> str:
    prose = [(text.count(" "), name) for name, text in _values(sample) if not text.startswith("{")]
    spaces, name = max(prose, default=(0, ""))
    return "No row has a text." + (_advice("text", name) if spaces >= 4 else "")


def _no_date(sample: list[Article]) -> str:
    if any(article.date for article in sample):
        return f"No row has a date of publication, so {CRAWL_DATE!r}, when it was crawled, is used."
    for name, text in _values(sample):
        # Ids and counts can pass for Unix times and spreadsheet days.
        is_number = text.replace(".", "", 1).isdigit()
        if is_number and (len(text) < 8 or name.lower().endswith("id")):
            continue
        if name != "date_as_written" and (parse(text, True) or parse(text, False)):
            return "No row has a date." + _advice("date", name)
    return "No row has a date."


def _advice(field: str, column: str) -> str:
    column = column[:60]
    argument = f'"{field}={column}"' if " " in column else f"{field}={column}"
    return f" The column {column!r} might serve: give --map {argument}."
