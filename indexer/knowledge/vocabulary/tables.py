"""Term lists, and taxonomies in CSV or TSV: a path in each row, or a term and its parent."""

import csv
import io
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain, zip_longest

from indexer.decoding import encoding_of, separator_of
from indexer.knowledge.vocabulary.model import DEEPEST, Entry, Vocabulary, as_tree
from lexicon.folding import term_key

Row = dict[str, list[str]]  # cells by the role of their column

_ROLES = {
    "level": r"(?:tier|level|l) ?\d+|(?:sub ?)+(?:category|topic)",
    "id": r"(?:unique |concept |term )?id|code|uri",
    "parent": r"(?:parent|broader)(?: id| code| term| name)?",
    "label": r"(?:pref(?:erred)? ?)?(?:term|label|name|concept|keyword)s?",
    "path": r"(?:full )?paths?",
    "category": r"category|topic",
    "synonyms": r"synonyms?|alias(?:es)?|alt(?:ernative)? ?labels?",
    "definition": r"definition|description",
    "retired": r"retired|deprecated",
    "status": r"status",
}
_NAMING_ROLES = {"level", "label", "path", "category"}
_HEADER_WITHIN = 10
_STEP = re.compile(r"\s*(?:->|>|»|›|→)\s*")


def read(content: bytes, suffix: str) -> Vocabulary:
    text = content.decode(encoding_of(content), "replace")
    if "\0" in text or "\ufffd" in text:
        raise ValueError("it is not text; save it as CSV in UTF-8")
    roles, table = _split_header(_cells(text, suffix))
    rows: list[Row] = []
    for cells in table:
        rows.append(defaultdict(list))
        for role, cell in zip_longest(roles, cells, fillvalue=""):
            rows[-1][role if roles else "level"].append(cell)
    by_parent = "parent" in roles and "level" not in roles
    entries, retired = [], set()
    for row, placed in (_by_parent if by_parent else _by_path)(rows):
        entries += placed
        placed[-1].synonyms += filter(
            None, (name.strip() for cell in row["synonyms"] for name in re.split(r"[|;,]", cell))
        )
        placed[-1].definition = placed[-1].definition or _first(row, "definition")
        if _first(row, "retired").lower() not in ("", "no", "n", "false", "0") or (
            _first(row, "status").lower() in ("retired", "deprecated", "obsolete")
        ):
            retired.add(placed[-1].key)
    return Vocabulary("", as_tree(entries, retired))


def _cells(text: str, suffix: str) -> list[list[str]]:
    lines = [line for line in text.splitlines(keepends=True) if not re.match(r"#(?:\s|#|$)", line)]
    if lines and re.fullmatch(r"sep=.\s*", lines[0]):  # Excel's hint
        del lines[0]
    # In a plain list, a comma is part of a term.
    separators = "\t;,|" if suffix in (".csv", ".tsv") else "\t"
    text = "".join(lines)
    separator = separator_of(text, separators, lambda rows: sum(len(row) > 1 for row in rows))
    rows = csv.reader(
        io.StringIO(text, newline=""),
        delimiter=separator,
        strict=True,
        quoting=csv.QUOTE_MINIMAL if len(separators) > 1 else csv.QUOTE_NONE,
        skipinitialspace=True,
    )
    table = [[" ".join(cell.split()) for cell in row] for row in rows]
    return [row for row in table if any(row)]


def _split_header(table: list[list[str]]) -> tuple[list[str], list[list[str]]]:
    """The columns' roles, none if there is no header, and the rows below it."""
    for number, row in enumerate(table[:_HEADER_WITHIN]):
        roles = [
            next(
                (role for role, names in _ROLES.items() if re.fullmatch(names, term_key(cell))), ""
            )
            for cell in row
        ]
        # Further down, a lone "Name" or "Label" is a term, unless a title is all that is above.
        below_title = number == 1 and sum(map(bool, table[0])) == 1 and row[0].lower() != "label"
        if _NAMING_ROLES.intersection(roles) and (
            number == 0 or below_title or sum(map(bool, roles)) > 1
        ):
            order = sorted(range(len(row)), key=lambda column: _level(row[column]))
            below = [cells + [""] * len(row) for cells in table[number + 1 :]]
            return [roles[at] for at in order], [[cells[at] for at in order] for cells in below]
    return [], table


def _level(heading: str) -> int:
    digits = re.search(r"\d{1,3}", heading)
    return int(digits[0]) if digits else heading.lower().count("sub")


def _by_path(rows: list[Row]) -> Iterator[tuple[Row, list[Entry]]]:
    paths = list(_paths(rows))
    keyed = [tuple(map(term_key, path)) for path in paths]
    places = {keys[:depth] for keys in keyed for depth in range(1, len(keys) + 1)}
    namesakes = Counter(place[-1] for place in places)
    identifiers = {keys: _first(row, "id") for keys, row in zip(keyed, rows, strict=True)}
    entries: dict[tuple[str, ...], Entry] = {}
    for row, path, keys in zip(rows, paths, keyed, strict=True):
        placed: list[Entry] = []
        for depth, label in enumerate(path, 1):
            place = keys[:depth]
            # Where it can, a key survives the entry's move to another parent.
            key = identifiers.get(place) or "/".join(
                place if namesakes[place[-1]] > 1 else place[-1:]
            )
            parent = placed[-1].key if placed else None
            placed.append(entries.setdefault(place, Entry(key, label, parent)))
        if placed:
            yield row, placed


def _paths(rows: list[Row]) -> Iterator[list[str]]:
    cells = [row["category"] + row["level"] + row["path"] for row in rows]
    for row, steps in zip(rows, cells, strict=True):
        # A name column may repeat the path's last step.
        label = _first(row, "label")
        last = _STEP.split(next(filter(None, reversed(steps)), ""))[-1]
        if label and term_key(label) != term_key(last) and not last.endswith(f"/{label}"):
            steps.append(label)
    # A slash may be part of a term ("HIV/AIDS"), so it parts steps only where nothing else does.
    lone = ["".join(steps) for steps in cells if sum(map(bool, steps)) == 1]
    slashed = (
        len(lone) == len(cells)
        and not any(map(_STEP.search, lone))
        and 2 * sum("/" in cell for cell in lone) >= len(lone) > 1
    )
    step = re.compile(r"\s*/\s*") if slashed else _STEP
    above: list[str] = []
    for row, steps in zip(rows, cells, strict=True):
        # In an outline, blank cells on the left repeat the row above.
        blanks = next((place for place, cell in enumerate(steps) if cell), 0)
        above = ([] if row["label"] else above[:blanks]) + steps[blanks:]
        # In one of several level columns, as in "Income > 50k", an arrow is part of the label.
        labels = above if len(row["level"]) > 1 else chain(*map(step.split, above))
        path = list(filter(term_key, labels))
        if len(path) > DEEPEST:
            raise ValueError(f"{path[0]!r} leads more than {DEEPEST} levels deep")
        yield path if any(steps) else []


def _by_parent(rows: list[Row]) -> Iterator[tuple[Row, list[Entry]]]:
    labels = [_first(row, "label", "category", "path") for row in rows]
    keys = [_first(row, "id") or term_key(label) for row, label in zip(rows, labels, strict=True)]
    known = dict(zip(map(term_key, labels), keys, strict=True)) | {key: key for key in keys}
    for row, label, key in zip(rows, labels, keys, strict=True):
        written = _first(row, "parent")
        parent = known.get(written) or known.get(term_key(written))
        unlisted = []
        # A parent named by its label need not have a row of its own.
        if written and not parent and not _first(row, "id"):
            unlisted = [Entry(parent := term_key(written), written)]
        if key:
            yield row, [*unlisted, Entry(key, label, parent)]


def _first(row: Row, *roles: str) -> str:
    return next((cell for role in roles for cell in row[role] if cell), "")
