"""The records that a run has met, kept on disk so that memory stays flat, and how rows find them.

A record is found by its key, by its digests and by clues, which are made from its names. Few
records may hold any one clue, so a link that thousands of rows share costs no more than another.
"""

import os
import sqlite3
import tempfile
from collections import OrderedDict
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import orjson

from indexer.corpus import identity
from indexer.corpus.decisions import Record
from indexer.corpus.identity import Evidence
from indexer.corpus.store import Version, record_of

_HOLDERS = 4
_CACHED = 32  # records, with the pairs of their words


class Stamp(NamedTuple):
    committed: int | None  # the epoch of the version that counted before this run
    seen: bool  # a row of this run has had this key


class KnownRecords:
    def __init__(self) -> None:
        self._db = sqlite3.connect("")  # a temporary file that goes with the process
        self._db.executescript(
            """
            PRAGMA journal_mode = OFF;
            PRAGMA cache_size = -32000;
            CREATE TABLE records (key PRIMARY KEY, committed, seen, start, size);
            CREATE TABLE clues (clue, key, PRIMARY KEY (clue, key)) WITHOUT ROWID;
            """
        )
        self._versions = tempfile.TemporaryFile()  # noqa: SIM115
        self._size = 0
        self._cache: OrderedDict[str, Record] = OrderedDict()

    def close(self) -> None:
        self._db.close()
        self._versions.close()

    def learn(self, version: Version) -> None:
        """Note a version from the store, unless this run knows better."""
        if self.stamp(version["key"]) is None:
            self._insert(version, orjson.dumps(version), Stamp(version["epoch"], False))

    def record(self, version: Version, source: bytes, *, seen: bool) -> None:
        """Note a version that this run has written."""
        self._insert(version, source, Stamp(version["replaces"], seen))

    def mark_seen(self, key: str) -> None:
        self._db.execute("UPDATE records SET seen = 1 WHERE key = ?", (key,))

    def stamp(self, key: str) -> Stamp | None:
        row = self._db.execute("SELECT committed, seen FROM records WHERE key = ?", (key,))
        return Stamp(*found) if (found := row.fetchone()) else None

    def related(self, key: str, clues: list[str]) -> list[Record]:
        """The record under this key, and those with any of these clues or digests."""
        marks = ", ".join("?" * len(clues))
        query = f"SELECT key FROM clues WHERE clue IN ({marks}) UNION SELECT key FROM records "
        return [self._get(k) for (k,) in self._db.execute(f"{query} WHERE key = ?", (*clues, key))]

    def clues_for(self, record: Record) -> list[str]:
        query = "SELECT count(*) FROM clues WHERE clue = ? AND key != ?"
        return clues_for(record, lambda c: self._db.execute(query, (c, record.key)).fetchone()[0])

    def _get(self, key: str) -> Record:
        if key not in self._cache:
            row = self._db.execute("SELECT size, start FROM records WHERE key = ?", (key,))
            self._versions.flush()
            source = os.pread(self._versions.fileno(), *row.fetchone())
            self._cache[key] = record_of(orjson.loads(source))
            if len(self._cache) > _CACHED:
                self._cache.popitem(last=False)
        self._cache.move_to_end(key)
        return self._cache[key]

    def _insert(self, version: Version, source: bytes, stamp: Stamp) -> None:
        key = version["key"]
        self._cache.pop(key, None)
        place = self._size, self._versions.write(source)
        self._size += len(source)
        self._db.execute("REPLACE INTO records VALUES (?, ?, ?, ?, ?)", (key, *stamp, *place))
        clues = ((clue, key) for clue in (*version["clues"], *version["digest"]))
        self._db.executemany("INSERT OR IGNORE INTO clues VALUES (?, ?)", clues)


def clues_for(record: Record, holders: Callable[[str], int]) -> list[str]:
    """The clues that a record is to hold: its names or, where those are crowded, finer ones."""
    held = []
    for name in record.names:
        if holders(name) < _HOLDERS:
            held.append(name)
        else:
            held += [clue for clue in _finer(name, record.evidence) if holders(clue) < _HOLDERS]
    return held + record.evidence.sketch.bands() if record.status == "removed" else held


def clues_to(row: Evidence, *, removals: bool) -> list[str]:
    """All that could lead to a related record. Only `removals` are found by their text alone."""
    finer: Iterable[str] = (clue for name in row.names for clue in _finer(name, row))
    return [*row.digests, *row.names, *finer, *(row.sketch.bands() if removals else ())]


def _finer(name: str, evidence: Evidence) -> Iterator[str]:
    """A correction is unlikely to change the headline, the first words and the last."""
    yield f"{name}t{evidence.title_hash:x}"
    yield f"{name}d{evidence.title_hash:x}{(evidence.date or '')[:10]}"
    if evidence.text:
        yield f"{name}f{identity.crc(evidence.text[:60]):x}"
        yield f"{name}l{identity.crc(evidence.text[-60:]):x}"
