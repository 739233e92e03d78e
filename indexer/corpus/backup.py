"""A whole corpus in one file, which any engine can restore without analysing anything.

The file is gzipped JSON Lines: a header, then `[kind of index, id, document]` for each document.
"""

import gzip
import os
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import orjson

from es_mappings import paging
from es_mappings.administration import Edit
from es_mappings.errors import FacetwireError, FormatVersionError
from es_mappings.indices import FORMAT_VERSION, PREFIX, REBUILT
from es_mappings.published import VIEW
from indexer.corpus import migrations, terms
from indexer.corpus.bulk import refresh
from indexer.corpus.curation import Curated
from indexer.corpus.indices import Layout
from indexer.corpus.ledger import Ledger
from indexer.corpus.store import version_id
from indexer.corpus.transaction import Transaction
from indexer.progress import Progress

_MAX_LINE_BYTES = 64 << 20


class BackupError(FacetwireError):
    """The file cannot serve as a backup."""


def check_target(path: Path, overwrite: bool) -> None:
    if not path.parent.is_dir() or (path.exists() and not path.is_file()):
        raise BackupError(f"Cannot write {path}: name a file in a folder that exists.")
    if path.exists() and path.stat().st_size and not overwrite:
        try:
            read_header(path)
        except BackupError:
            raise BackupError(
                f"{path} exists and is not a backup. Name another file, or add --overwrite."
            ) from None


def write(transaction: Transaction, path: Path, progress: Progress) -> None:
    """An earlier file of that name is replaced only by a finished one."""
    ledger, path = transaction.ledger, path.resolve()
    header = {
        "product": PREFIX,
        "format": FORMAT_VERSION,
        "corpus": transaction.store.corpus.name,
        **ledger.portable(),
    }
    with tempfile.TemporaryDirectory(prefix=f".{path.name}.", dir=path.parent) as folder:
        draft = Path(folder) / path.name
        with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as raw:
            with gzip.open(raw, "wb", compresslevel=1) as file, progress("Backing up") as advance:
                file.write(orjson.dumps(header) + b"\n")
                for line in _documents(transaction):
                    file.write(orjson.dumps(line) + b"\n")
                    advance(1)
            raw.flush()
            os.fsync(raw.fileno())
        draft.replace(path)


def read_header(path: Path) -> dict[str, Any]:
    with _reading(path) as lines:
        header = dict(next(lines))
        if header["product"] != PREFIX:
            raise ValueError("another program wrote it")
        if header["format"] > FORMAT_VERSION:
            raise FormatVersionError(header["corpus"], header["format"])
        header = migrations.backup_header(header)
        header["edits"] = [Edit(**edit) for edit in header["edits"]]
        return {name: header[name] for name in Ledger().portable()}


def restore(transaction: Transaction, path: Path, layout: Layout, progress: Progress) -> None:
    epoch = transaction.ledger.epoch
    ledger = transaction.begin(articles_since=epoch, removals_since=epoch, **read_header(path))
    build, store = transaction.new_build(layout, ledger.build_format), transaction.store
    with progress("Restoring") as advance, ExitStack() as stack:
        stored = stack.enter_context(store.writer())
        rebuilt = {kind: stack.enter_context(build.writer(kind)) for kind in REBUILT}
        with _reading(path) as lines:
            next(lines)
            for kind, document_id, document in lines:
                if kind == "articles":
                    document.update(epoch=epoch, replaces=None)
                    stored.put(version_id(document["key"], epoch), document)
                else:
                    rebuilt[kind].put(document_id, document)
                advance(1)
    store.refresh()
    refresh(store.client, build.index("terms"))
    shown = build.show(Curated(build.discovered(), ledger.edits), ledger)
    if shown != store.count(replace(ledger, committed=epoch), articles_only=True):
        raise BackupError(f"{path} is not a whole backup: some of its articles are missing.")
    transaction.commit_build(build, ledger)


def _documents(transaction: Transaction) -> Iterator[tuple[str, str | None, Any]]:
    store, build = transaction.store, transaction.live_build()
    client, size = store.client, store.page_size()
    for version in store.versions(transaction.ledger):
        yield "articles", None, version
    for hit in paging.scan(client, build.index("search"), size):
        yield "search", hit["_id"], hit["_source"]
    for document_id, document in terms.documents(build, transaction.ledger.build_format, size):
        yield "terms", document_id, document
    for hit in paging.scan(client, build.index("model"), 2):
        if hit["_id"] != VIEW:
            yield "model", hit["_id"], hit["_source"]


@contextmanager
def _reading(path: Path) -> Iterator[Iterator[Any]]:
    """gzip's own checksum shows a file that was cut short or damaged."""
    damage = gzip.BadGzipFile, zlib.error, EOFError, StopIteration, ValueError, KeyError, TypeError
    with gzip.open(path) as file:
        try:
            yield map(orjson.loads, iter(lambda: file.readline(_MAX_LINE_BYTES), b""))
        except damage as error:
            raise BackupError(
                f"{path} is damaged, or was not written by `facetwire backup`. "
                "For a file of articles, use `facetwire index`."
            ) from error
