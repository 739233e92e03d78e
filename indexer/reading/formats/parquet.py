"""Parquet files, streamed a few rows at a time."""

import glob
from collections.abc import Iterator
from typing import Any

import duckdb

from indexer.reading.archives import Allowance
from indexer.reading.files import File
from indexer.reading.formats import Items
from indexer.reading.formats.json_objects import Objects

_SETTINGS: dict[str, Any] = {
    "autoinstall_known_extensions": False,
    "memory_limit": "2GB",
    "temp_directory": "",
    "threads": 1,
}


def read(file: File) -> Items:
    objects = Objects(file)
    try:
        for number, row in enumerate(_rows(file), 1):
            yield from objects.read(row, f"{file.label}, row {number}")
    except (duckdb.Error, OverflowError) as error:
        cause = str(error).replace(str(file.path.resolve()), file.name.name).partition("\n")[0]
        raise file.error(f"it is not a sound Parquet file ({cause[:150]})") from None
    objects.finish()


def _rows(file: File) -> Iterator[dict[str, Any]]:
    path = glob.escape(str(file.path.resolve()))  # DuckDB takes a name for a pattern
    with duckdb.connect(config=_SETTINGS) as database:
        database.execute("SET TimeZone = 'UTC'; SET enable_progress_bar = false")
        sizes = "SELECT coalesce(sum(total_uncompressed_size), 0) FROM parquet_metadata(?)"
        Allowance(file).check(database.execute(sizes, [path]).fetchall()[0][0])
        rows = database.execute("FROM read_parquet(?, hive_partitioning = false)", [path])
        names = [column[0] for column in rows.description]
        while batch := rows.fetchmany(64):
            for row in batch:
                yield dict(zip(names, map(_plain, row), strict=True))


def _plain(value: Any) -> Any:
    """Older writers do not mark their text as text. Other bytes, such as pictures, are dropped."""
    if isinstance(value, dict):
        return {name: _plain(each) for name, each in value.items()}
    if isinstance(value, bytes):
        return None if b"\0" in value else value.decode(errors="surrogateescape")
    return value
