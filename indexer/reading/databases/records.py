"""The one reader of labelled fields. A vendor's table says what the labels are."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from indexer.reading.entries import Rejected
from indexer.reading.errors import BadRow
from indexer.reading.files import File
from indexer.reading.items import Item

COPYRIGHT = re.compile(
    r"^(?:copyright|\(c\))(?!\w)|©|all rights reserved|rechte vorbehalten|droits réservés",
    re.IGNORECASE,
)


@dataclass
class Record:
    """One article's lines: those above the first label, the labelled fields, and the body."""

    top: list[str] = field(default_factory=list)  # with its empty lines
    fields: dict[str, str] = field(default_factory=dict)
    body: list[str] = field(default_factory=list)

    def item(self, where: str, vendor: str) -> Item:
        """The fields named like an article's parts become those; the others are kept."""
        rest = {name: value for name, value in self.fields.items() if value and name != "unused"}
        text = "\n\n".join(self.body) or rest.pop("summary", "")
        identifier = rest.pop("id", None)
        return Item(
            where,
            title=rest.pop("title", ""),
            text=text,
            date=rest.pop("date", None),
            url=rest.pop("url", None),
            source=rest.pop("source", None),
            id=identifier,
            key=identifier and f"{vendor.lower()}#{identifier}",
            fields=rest,
        )


@dataclass(frozen=True)
class Vendor:
    name: str
    boundary: re.Pattern[str]  # the line between two records; its group `id` names the first
    proof: re.Pattern[str]  # a line that an article has, and a cover page has not
    label: re.Pattern[str]  # a label and its value, whether or not the label is known
    fields: Mapping[str, str]  # by label, in lower case; "body" is the article's text
    after_body: frozenset[str]  # the fields that never stand above or within the body
    # Fills in what has no label, and gives the byline's names. Raises `BadRow` if it cannot.
    complete: Callable[[Record], list[str]]
    closes: bool = False  # whether every record ends with a boundary

    def recognises(self, text: str) -> bool:
        return bool(self.boundary.search(text) and self.proof.search(text))

    def field_of(self, line: str) -> tuple[str | None, str]:
        """The field that a line opens, if any, and the rest of the line."""
        match = self.label.match(line)
        name = match and self.fields.get(match[1].lower().replace("-", " "))
        return (name, line[match.end() :]) if match and name else (None, line)


def labels(**names: str) -> dict[str, str]:
    """A table of labels, from each field's labels with commas between them."""
    return {label.strip(): name for name, each in names.items() for label in each.split(",")}


def kept(names: str) -> dict[str, str]:
    """Labels whose fields keep their names."""
    return {name.strip(): name.strip().replace(" ", "_") for name in names.split(",")}


def line_pattern(pattern: str) -> re.Pattern[str]:
    return re.compile(f"^(?:{pattern})$", re.MULTILINE)


def items_of(lines: Sequence[str], vendor: Vendor, file: File) -> Iterator[Item | Rejected]:
    number = 0
    for part, opened, end in _parts(lines, vendor):
        is_framed = end is not None if vendor.closes else opened and end is not None
        if not any(part) or not (is_framed or any(map(vendor.proof.match, part))):
            continue  # a cover page, or a closing notice
        number += 1
        where = f"{file.label}, article {number}"
        if vendor.closes and end is None:
            yield Rejected(where, "the export is cut short here")
            continue
        record = _record(part, vendor)
        if end and (identifier := end.groupdict().get("id")):
            record.fields["id"] = identifier
        try:
            authors = vendor.complete(record)
        except BadRow as error:
            yield Rejected(where, f"it is not laid out as a {vendor.name} article ({error})")
        else:
            item = record.item(where, vendor.name)
            item.authors = authors
            yield item


def _parts(
    lines: Sequence[str], vendor: Vendor
) -> Iterator[tuple[Sequence[str], bool, re.Match[str] | None]]:
    """The lines between boundaries, whether one came before them, and the one after."""
    start = 0
    for at, line in enumerate(lines):
        if end := vendor.boundary.match(line):
            yield lines[start:at], start > 0, end
            start = at + 1
    yield lines[start:], start > 0, None


def _record(lines: Sequence[str], vendor: Vendor) -> Record:
    first = next((at for at, line in enumerate(lines) if vendor.field_of(line)[0]), len(lines))
    record = Record(top=list(lines[:first]))
    rest = [line for line in lines[first:] if line]
    parsed = [vendor.field_of(line) for line in rest]
    names = [name for name, _ in parsed]
    # Without a label of its own, the body follows the length. Fields above that may run on.
    length = names.index("length") if "length" in names[:12] else 0
    unlabelled = next((at for at in range(length, len(names)) if not names[at]), len(names))
    start = names.index("body") if "body" in names else unlabelled
    end = _end_of_body(rest, names, start, vendor)
    for at in range(start, end):
        # The body may have a second field, but its own label recurs only as part of the text.
        opens = names[at] == "body" and (at == start or rest[at][:2] != rest[start][:2])
        if line := parsed[at][1] if opens else rest[at]:
            record.body.append(line)
    values: dict[str, list[str]] = {}
    current: list[str] = []
    for name, value in parsed[:start] + parsed[end:]:
        if not name and COPYRIGHT.match(value) and current:
            name = "copyright"
        if name:
            current = values.setdefault(name, [])
        if value and value not in current[:2]:
            current.append(value)
    record.fields = {name: "\n".join(value) for name, value in values.items()}
    return record


def _end_of_body(
    lines: Sequence[str], names: Sequence[str | None], start: int, vendor: Vendor
) -> int:
    """Where the closing fields begin. A body may hold lines that only look like fields."""
    after = range(start, len(lines))
    end = next((at for at in after if names[at] in vendor.after_body), len(lines))
    if end == len(lines) and not vendor.closes:
        end = next((at for at in after[1:][-3:] if COPYRIGHT.match(lines[at])), end)
    at = end - 1
    while at > start and vendor.label.match(lines[at]) and names[at] != "body":
        if names[at]:
            end = at
        at -= 1
    return end
