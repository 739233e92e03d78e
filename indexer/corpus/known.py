"""What a run knows of each key that it has met, kept on disk so that memory stays flat."""

import sqlite3
from typing import Any, NamedTuple

import orjson

from es_mappings.records import Article
from indexer.corpus.likeness import Likeness, Opening
from indexer.corpus.store import Status, Version


class Known(NamedTuple):
    key: str
    committed: int | None  # the epoch of the version that counted before this run
    status: Status
    digest: str | None
    checksum: str | None
    revision: str | None
    seen: bool  # a row of this run has had this key
    title_clue: str | None
    text_clue: str | None
    sketch: bytes  # an Opening, or for a removed article its Likeness

    def likeness(self) -> Likeness | None:
        sketch = orjson.loads(self.sketch)
        if self.status == "stored":
            return Likeness.of(Opening(*sketch))
        return Likeness(*sketch) if sketch else None


class KnownKeys:
    def __init__(self) -> None:
        self._db = sqlite3.connect("")  # a temporary file that goes with the process
        self._db.executescript(
            f"""
            PRAGMA journal_mode = OFF;
            PRAGMA cache_size = -32000;
            CREATE TABLE known ({", ".join(Known._fields)}, PRIMARY KEY (key));
            CREATE INDEX by_digest ON known (digest);
            CREATE INDEX by_title ON known (title_clue) WHERE title_clue IS NOT NULL;
            CREATE INDEX by_text ON known (text_clue) WHERE text_clue IS NOT NULL;
            """
        )

    def close(self) -> None:
        self._db.close()

    def learn(self, version: Version) -> None:
        """Note a version from the store, unless this run knows better."""
        article = Article(**version["article"]) if "article" in version else None
        self._insert("IGNORE", version, article, committed=version["epoch"], seen=False)

    def record(self, version: Version, article: Article | None) -> None:
        """Note a version that this run has written."""
        self._insert("REPLACE", version, article, committed=version["replaces"], seen=True)

    def mark_seen(self, key: str) -> None:
        self._db.execute("UPDATE known SET seen = 1 WHERE key = ?", (key,))

    def get(self, key: str) -> Known | None:
        return next(iter(self._select("key = ?", key)), None)

    def with_digest(self, digest: str) -> list[Known]:
        return self._select("digest = ?", digest)

    def with_clues(self, clues: list[str]) -> list[Known]:
        return self._select("title_clue = ? OR text_clue = ?", *clues)

    def _select(self, condition: str, *values: str) -> list[Known]:
        rows = self._db.execute(f"SELECT * FROM known WHERE {condition}", values)
        return [Known(*row) for row in rows]

    def _insert(
        self,
        on_conflict: str,
        version: Version,
        article: Article | None,
        *,
        committed: int | None,
        seen: bool,
    ) -> None:
        sketch: Any = tuple(Opening.of(article)) if article else version.get("likeness")
        title_clue, text_clue = version["clues"] or (None, None)
        known = Known(
            version["key"],
            committed,
            version["status"],
            version["digest"],
            version.get("checksum"),
            version["revision"],
            seen,
            title_clue,
            text_clue,
            orjson.dumps(sketch),
        )
        marks = ", ".join("?" * len(known))
        self._db.execute(f"INSERT OR {on_conflict} INTO known VALUES ({marks})", known)
