"""Building the store from dumps, on all cores and in bounded memory."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing
from datetime import date
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING, Any

from indexer.knowledge.errors import KnowledgeFileError
from indexer.knowledge.files import replacing
from indexer.knowledge.phrases import phrase_key
from indexer.knowledge.wikipedia import dump
from indexer.knowledge.wikipedia.store import FORMAT, SCHEMA
from indexer.progress import Progress, silent
from indexer.workers import Workers, available_cores

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

MEGABYTES_A_THREAD = 256
_ROWS_A_BATCH = 20_000
_SPOOLED_COLUMNS = {
    "pages": "serial: 'BIGINT', title: 'TEXT', kind: 'TEXT', leads_to: 'TEXT', "
    "description: 'TEXT', categories: 'TEXT'",
    "links": "serial: 'BIGINT', target: 'TEXT', anchor: 'TEXT'",
}


def import_dumps(
    paths: Sequence[Path], target: Path, progress: Progress = silent, workers: int | None = None
) -> None:
    """Replace the store at `target`, or leave it as it was."""
    import duckdb

    workers = workers or available_cores()
    try:
        with replacing(target) as draft:
            wikis = _spool(paths, draft.parent, workers, progress)
            with closing(_connect(draft.parent, workers)) as tables:
                _link(tables, draft.parent, progress)
                about = {"wikis": wikis, "files": [path.name for path in paths]}
                _write(tables, draft, about, progress)
    except (OSError, sqlite3.Error, duckdb.Error) as error:
        raise KnowledgeFileError(
            f"Could not build {target}: {str(error).splitlines()[0]}\n"
            "Nothing was imported. Check the free disk space and memory."
        ) from error


def _spool(paths: Sequence[Path], folder: Path, workers: int, progress: Progress) -> list[str]:
    with (
        closing(Workers(workers, folder)) as pool,
        progress("Reading dumps (bytes)", sum(path.stat().st_size for path in paths)) as advance,
    ):
        runs = (run for path in paths for run in dump.runs(path, workers, advance))
        wikis = set(pool.map(dump.Spooler(folder), enumerate(runs)))
    if not any(file.stat().st_size for file in folder.glob("*.pages")):
        raise KnowledgeFileError(
            f"There are no articles in {', '.join(map(str, paths))}. Nothing was imported; "
            "take a dump with the pages' text, such as pages-articles."
        )
    return sorted(wikis - {""})


def _connect(folder: Path, workers: int) -> "DuckDBPyConnection":
    import duckdb

    threads = min(workers, 8)
    tables = duckdb.connect(
        folder / "tables.duckdb",
        config={
            "threads": threads,
            "memory_limit": f"{MEGABYTES_A_THREAD * max(threads, 2)}MB",
            "autoinstall_known_extensions": False,
        },
    )
    tables.execute("SET enable_progress_bar = false")
    return tables


def _link(tables: "DuckDBPyConnection", folder: Path, progress: Progress) -> None:
    for name, columns in _SPOOLED_COLUMNS.items():
        tables.execute(f"SET VARIABLE {name} = ?", [list(map(str, folder.glob(f"*.{name}")))])
        tables.execute(
            f"CREATE VIEW spooled_{name} AS FROM read_csv(getvariable('{name}'), "
            f"columns = {{{columns}}}, delim = '\t', quote = '', escape = '', nullstr = '|', "
            "header = false, auto_detect = false, hive_partitioning = false, buffer_size = 4194304)"
        )
    statements = files(__package__).joinpath("linking.sql").read_text("utf-8").split(";\n")[:-1]
    with progress("Linking pages", len(statements)) as advance:
        for statement in statements:
            tables.execute(statement)
            advance(1)


def _write(
    tables: "DuckDBPyConnection", path: Path, about: dict[str, Any], progress: Progress
) -> None:
    [(articles, excerpt, entries, redirects, links)] = tables.execute(
        "SELECT articles, excerpt, (SELECT count(*) FROM entries), "
        "(SELECT count(*) FROM titles WHERE redirect), (SELECT count(*) FROM ranked) FROM totals"
    ).fetchall()
    about |= {"articles": articles, "redirects": redirects, "links": links, "excerpt": excerpt}
    about["imported"] = date.today().isoformat()
    with closing(sqlite3.connect(path)) as store, progress("Writing the store") as advance:
        store.executescript(
            "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -64000;"
            f"PRAGMA user_version = {FORMAT}; {SCHEMA}"
        )
        store.execute("INSERT INTO about VALUES (?)", [json.dumps(about)])
        for rows in _batches(tables, "stored_pages"):
            store.executemany("INSERT INTO pages VALUES (?, ?, ?, ?, ?, ?)", rows)
            advance(len(rows))
        for rows in _batches(tables, "stored_synonyms"):
            store.executemany("INSERT OR IGNORE INTO synonyms VALUES (?, ?, ?)", rows)
            advance(len(rows))
        for rows in _batches(tables, "stored_names"):
            store.executemany(
                "INSERT INTO names VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET "
                "titled = titled + excluded.titled, lowered = lowered + excluded.lowered, "
                "qualified = qualified + excluded.qualified, "
                "capitalised = capitalised + excluded.capitalised",
                [(key, *row[1:]) for row in rows if (key := phrase_key(row[0]))],
            )
            advance(len(rows))
        for rows in _link_lists(tables, entries):
            store.executemany("INSERT INTO links VALUES (?, ?)", rows)
            advance(len(rows))
        store.commit()


def _batches(tables: "DuckDBPyConnection", view: str) -> Iterator[list[tuple[Any, ...]]]:
    result = tables.execute(f"FROM {view}")
    while rows := result.fetchmany(_ROWS_A_BATCH):
        yield rows


def _link_lists(tables: "DuckDBPyConnection", entries: int) -> Iterator[list[tuple[Any, ...]]]:
    """Best first: for one source, log(N / in) / out falls as `in` rises."""
    import numpy as np

    for first in range(1, entries + 1, _ROWS_A_BATCH):
        edges = tables.execute(
            "FROM ranked WHERE source >= ? AND source < ? ORDER BY source, incoming, target",
            [first, first + _ROWS_A_BATCH],
        ).fetchnumpy()
        sources, starts = np.unique(np.asarray(edges["source"]), return_index=True)
        targets = np.split(np.asarray(edges["target"], "<i4"), starts[1:])
        yield [*zip(sources.tolist(), map(bytes, targets), strict=False)]
