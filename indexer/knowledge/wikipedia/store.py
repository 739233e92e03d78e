"""The imported Wikipedia: one read-only SQLite file, which processes share in memory."""

import json
import math
import sqlite3
import struct
from pathlib import Path
from typing import Any, NamedTuple

from indexer.knowledge.errors import KnowledgeFileError
from indexer.knowledge.phrases import Memo

FORMAT = 1
SCHEMA = """
CREATE TABLE about (json TEXT);
CREATE TABLE pages (
    id INTEGER PRIMARY KEY, title TEXT, incoming INTEGER, common INTEGER,
    description TEXT, categories TEXT
);
CREATE TABLE links (page INTEGER PRIMARY KEY, targets BLOB);
CREATE TABLE synonyms (page INTEGER, text TEXT, score REAL, PRIMARY KEY (page, text)) WITHOUT ROWID;
CREATE TABLE names (
    key TEXT, page INTEGER, titled INTEGER, qualified INTEGER, capitalised INTEGER, lowered INTEGER,
    PRIMARY KEY (key, page)
) WITHOUT ROWID;
"""
LICENCE = "CC BY-SA 4.0, Wikipedia contributors"


class Page(NamedTuple):
    id: int
    title: str
    incoming: int  # how many other pages link here
    common: bool  # a common noun: most links to it are in lower case


class Sense(NamedTuple):
    """A page that a name can mean, and how often the name is used for it."""

    page: int
    titled: int  # titles and redirects
    qualified: int  # titles that add a word in brackets, as "Mercury (planet)" does
    capitalised: int  # anchor texts
    lowered: int


class Store:
    def __init__(self, path: Path) -> None:
        self._path = path
        try:
            # Immutable holds: an import replaces the file and never writes to it.
            self._db = sqlite3.connect(f"{path.resolve().as_uri()}?immutable=1", uri=True)
        except sqlite3.Error as error:
            raise self._unreadable(error) from error
        if self._rows("PRAGMA user_version")[0][0] > FORMAT:
            raise self._unreadable("a later release of Facetwire made it")
        self._rows(f"PRAGMA mmap_size = {1 << 40}")
        self.about: dict[str, Any] = json.loads(self._rows("SELECT json FROM about")[0][0])
        self.pages = Memo(self._read_page)

    def senses(self, key: str) -> list[Sense]:
        query = "SELECT page, titled, qualified, capitalised, lowered FROM names WHERE key = ?"
        return [Sense(*row) for row in self._rows(query, key)]

    def probe(self, key: str) -> tuple[list[Sense] | None, bool]:
        """The key's senses, and whether a longer name starts with it."""
        # A space sorts before any other character of a key, and "!" next.
        query = "SELECT key FROM names WHERE key >= ? AND key < ? ORDER BY key LIMIT 1"
        first = self._rows(query, key, f"{key}!")
        if not first or first[0][0] != key:
            return None, bool(first)
        return self.senses(key), bool(self._rows(query, f"{key} ", f"{key}!"))

    def links(self, page: int) -> tuple[int, ...]:
        """The pages that this one links to, by falling score, and then by title."""
        rows = self._rows("SELECT targets FROM links WHERE page = ?", page)
        return struct.unpack(f"<{len(rows[0][0]) // 4}i", rows[0][0]) if rows else ()

    def rarity(self, page: int) -> float:
        """The paper's log(N / in)."""
        return math.log(max(self.about["articles"], 1) / max(self.pages[page].incoming, 1))

    def scored_links(self, page: int, count: int) -> list[tuple[Page, float]]:
        """The best links by the paper's log(N / in) / out."""
        links = self.links(page)
        return [(self.pages[link], self.rarity(link) / len(links)) for link in links[:count]]

    def synonyms(self, page: int) -> list[tuple[str, float | None]]:
        """Redirects, which have no score, and then anchor texts by the paper's tf / f."""
        return self._rows(
            "SELECT text, score FROM synonyms WHERE page = ? "
            "ORDER BY score IS NOT NULL, score DESC, length(text), text",
            page,
        )

    def descriptions(self, page: int) -> list[str]:
        """The short description and then the categories."""
        [row] = self._rows("SELECT description, categories FROM pages WHERE id = ?", page)
        return [text for text in (row[0], *row[1].split("|")) if text]

    def _read_page(self, page: int) -> Page:
        return Page(
            *self._rows("SELECT id, title, incoming, common FROM pages WHERE id = ?", page)[0]
        )

    def _rows(self, query: str, *values: object) -> list[Any]:
        try:
            return self._db.execute(query, values).fetchall()
        except sqlite3.Error as error:
            raise self._unreadable(error) from error

    def _unreadable(self, cause: object) -> KnowledgeFileError:
        return KnowledgeFileError(
            f"Cannot read the Wikipedia store {self._path}: {cause}. Import the dumps again, "
            "or run: facetwire knowledge remove wikipedia"
        )
