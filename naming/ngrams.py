"""Usage in books, from Google Books Ngram files that the admin imports."""

import gzip
import math
import re
import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import groupby
from pathlib import Path

from naming.errors import NamingError

FORMAT = 1
FIRST_YEAR, LAST_YEAR = 1970, 2019
_YEAR_WEIGHTS = sum(range(LAST_YEAR - FIRST_YEAR + 1))
# "The" is printed about a billion times a year.
_COMMONEST = 1e9
_LONGEST_LINE = 100_000
_WORDS = re.compile(r"[A-Za-z]+(?: [A-Za-z]+){0,4}")


class Ngrams:
    """An SQLite file of recency-weighted yearly counts. It need not exist."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def add(self, file: Path) -> int:
        """Import a whole file or none of it; again changes nothing. Returns the n-grams kept."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with self._database() as database, database:
            database.execute("PRAGMA journal_mode = WAL")  # naming goes on during a long import
            database.execute(
                "CREATE TABLE IF NOT EXISTS ngrams (words TEXT, spelling TEXT, yearly REAL,"
                " PRIMARY KEY (words, spelling)) WITHOUT ROWID"
            )
            database.execute(f"PRAGMA user_version = {FORMAT}")
            return database.executemany(
                "REPLACE INTO ngrams VALUES (?, ?, ?)", _rows(file)
            ).rowcount

    def size(self) -> int:
        if not self.path.exists():
            return 0
        with self._database() as database:
            return int(database.execute("SELECT count(*) FROM ngrams").fetchone()[0])

    def clear(self) -> None:
        for suffix in ("", "-wal", "-shm"):
            Path(f"{self.path}{suffix}").unlink(missing_ok=True)

    def usage(self, names: Sequence[Sequence[str]]) -> list[float]:
        """From 0 to 1, on a log scale, for each name closed up or as separate words."""
        if not self.path.exists():
            return [0.0] * len(names)
        query = "SELECT total(yearly) FROM ngrams WHERE words IN (?, ?)"
        with self._database() as database:
            counts = [database.execute(query, ("".join(n), " ".join(n))).fetchone() for n in names]
        return [min(1.0, math.log1p(count) / math.log1p(_COMMONEST)) for (count,) in counts]

    @contextmanager
    def _database(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(self.path)) as database:
                if database.execute("PRAGMA user_version").fetchone()[0] > FORMAT:
                    raise NamingError(f"{self.path} was written by a later release. Upgrade.")
                yield database
        except sqlite3.Error as error:
            raise NamingError(
                f"Could not use {self.path}: {error}. "
                "If it is damaged, run `facetwire ngrams clear` and import the files again."
            ) from error


def _rows(file: Path) -> Iterator[tuple[str, str, float]]:
    """Tagged variants (word_NOUN) repeat the plain word's counts, so they are left out."""
    opener = gzip.open if file.suffix.lower() == ".gz" else open
    try:
        with opener(file, "rt", encoding="utf-8-sig") as text:
            lines = iter(lambda: text.readline(_LONGEST_LINE), "")
            for spelling, group in groupby(_records(lines, file), key=lambda record: record[0]):
                if weighted := sum(count for _, count in group):
                    yield spelling.lower(), spelling, weighted / _YEAR_WEIGHTS
    except (OSError, EOFError, UnicodeError, zlib.error) as error:
        raise NamingError(f"Could not read {file}: {error}. Nothing of it was imported.") from error


def _records(lines: Iterable[str], file: Path) -> Iterator[tuple[str, int]]:
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        spelling, *fields = line.strip().split("\t")
        if fields and not _WORDS.fullmatch(spelling):
            continue
        # Version 3 has a field "year,matches,volumes" for each year; version 2 has a line.
        years = [field.split(",") for field in fields] if "," in line else [fields]
        try:
            counts = [(int(year), int(matches)) for year, matches, _volumes in years or [[]]]
        except ValueError:
            raise NamingError(
                f"{file}, line {number}, is not a Google Books Ngram record (an n-gram, then "
                "tab-separated year,matches,volumes). Nothing of this file was imported."
            ) from None
        recent = ((year, count) for year, count in counts if FIRST_YEAR < year <= LAST_YEAR)
        yield spelling, sum((year - FIRST_YEAR) * max(count, 0) for year, count in recent)
