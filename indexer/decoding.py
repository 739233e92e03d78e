"""The encoding and the separator of a file that a user saved."""

import codecs
import csv
import io
from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from typing import Any

import chardet

# Given a free choice, any detector takes Western names for Central European ones.
_UNDECLARED = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


def encoding_of(content: bytes, declared: str | None = None) -> str:
    """Files that declare ASCII or Latin-1 are mostly in one of their supersets."""
    with suppress(LookupError, ValueError):
        if declared and codecs.lookup(declared).name not in ("ascii", "iso8859-1"):
            return io.TextIOWrapper(io.BytesIO(), declared).encoding  # refuses "hex" and the like
    return chardet.detect(content, include_encodings=_UNDECLARED)["encoding"] or "utf-8"


def separator_of(text: str, separators: str, rank: Callable[[list[list[str]]], Any]) -> str:
    """The separator whose first rows rank highest, or the first of those that tie."""

    def rows(separator: str) -> list[list[str]]:
        lines = io.StringIO(text, newline="")
        return list(islice(csv.reader(lines, delimiter=separator, skipinitialspace=True), 1000))

    return max(separators, key=lambda separator: rank(rows(separator)))
