"""A whole corpus in one file, which any engine can restore without analysing anything.

The file is gzipped JSON Lines: a header, then `[kind of index, id, document]` for each document.
"""

import gzip
import os
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import Any

import orjson

from es_mappings import paging
from es_mappings.administration import Edit, Report, counted
from es_mappings.errors import FacetwireError, FormatVersionError
from es_mappings.indices import FORMAT_VERSION, PREFIX, REBUILT
from es_mappings.published import SCORES, VIEW
from es_mappings.records import Node
from es_mappings.tree import Tree
from indexer.corpus import migrations, terms
from indexer.corpus.build import DISCOVERED
from indexer.corpus.bulk import refresh
from indexer.corpus.curation import Curated
from indexer.corpus.indices import Layout
from indexer.corpus.ledger import Ledger
from indexer.corpus.sources import Sources
from indexer.corpus.store import Version, version_id
from indexer.corpus.takedowns import Takedowns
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


class Snapshot:
    """The corpus as it stands during a claim. It is written out after the claim has ended."""

    def __init__(self, transaction: Transaction) -> None:
        store, ledger = transaction.store, transaction.ledger
        self.build = build = transaction.live_build()
        # The model may hold words of what has been taken down.
        self._ledger = replace(ledger, modelless=ledger.purged or not ledger.can_file)
        size = store.page_size()
        self._versions = _opened(store.versions(ledger))
        self._search = _opened(paging.scan(build.client, build.index("search"), size))
        self._terms = _opened(terms.documents(build, ledger.build_format, size))
        self._model = _opened(paging.scan(build.client, build.index("model"), 2))

    def write(self, path: Path, progress: Progress) -> None:
        """An earlier file of that name is replaced only by a finished one."""
        path = path.resolve()
        header = {
            "product": PREFIX,
            "format": FORMAT_VERSION,
            "corpus": self.build.corpus.name,
            **self._ledger.portable(),
        }
        with tempfile.TemporaryDirectory(prefix=f".{path.name}.", dir=path.parent) as folder:
            draft = Path(folder) / path.name
            with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as raw:
                with gzip.open(raw, "wb", compresslevel=1) as file, progress("Backing up") as step:
                    file.write(orjson.dumps(header) + b"\n")
                    for line in self._documents():
                        file.write(orjson.dumps(line) + b"\n")
                        step(1)
                raw.flush()
                os.fsync(raw.fileno())
            draft.replace(path)

    def _documents(self) -> Iterator[tuple[str, str | None, Any]]:
        for version in self._versions:
            yield "articles", None, version
        for record in Sources(self.build.client, self.build.corpus).for_backup():
            yield "state", None, record
        filed_under: set[str] = set()
        for hit in self._search:
            filed_under.update(reason[0] for reason in hit["_source"]["reasons"])
            yield "search", hit["_id"], hit["_source"]
        added: set[str] = set()
        for document_id, document in self._terms:
            added.update(document.get("added", ()))
            yield "terms", document_id, document
        for hit in self._model:
            name, body = hit["_id"], hit["_source"]["body"]
            if not self._ledger.modelless and name != VIEW:
                yield "model", name, {"body": body}
            elif name == DISCOVERED:
                yield "model", name, {"body": self._accounted_for(body, filed_under)}
            elif name == SCORES:
                yield "model", name, {"body": {"rows": [r for r in body["rows"] if r[0] in added]}}

    def _accounted_for(self, body: dict[str, Any], filed_under: set[str]) -> dict[str, Any]:
        """The tree without the nodes that neither a published article nor an edit names."""
        nodes = [Node(**node) for node in body["nodes"]]
        wanted = Tree(nodes).with_ancestors(filed_under | Curated(nodes, self._ledger.edits).edited)
        gone = {node_id: ("", parent) for node_id, (_, parent) in body.get("gone", {}).items()}
        return {"nodes": [node for node in nodes if node.id in wanted], "parts": 0, "gone": gone}


def read_header(path: Path) -> tuple[str, dict[str, Any]]:
    """The name of the corpus that was backed up, and the fields of its ledger."""
    with _reading(path) as lines:
        header = dict(next(lines))
        if header["product"] != PREFIX:
            raise ValueError("another program wrote it")
        if header["format"] > FORMAT_VERSION:
            raise FormatVersionError(header["corpus"], header["format"])
        header = migrations.backup_header(header)
        header["edits"] = [Edit(**edit) for edit in header["edits"]]
        return header["corpus"], {name: header[name] for name in Ledger().portable()}


def restore(
    transaction: Transaction, path: Path, layout: Layout, progress: Progress, report: Report
) -> None:
    """What has been taken down in the corpus that is replaced stays down."""
    epoch, store = transaction.ledger.epoch, transaction.store
    before, (name, header) = transaction.ledger, read_header(path)
    ledger = transaction.begin(articles_since=epoch, removals_since=epoch, purged=False, **header)
    build, upgrade = transaction.new_build(layout, ledger.build_format), migrations.Upgrade()
    sources = []
    with progress("Restoring") as advance, ExitStack() as stack:
        takedowns = stack.enter_context(closing(Takedowns(store, before, name)))
        stored = stack.enter_context(store.writer())
        rebuilt = {kind: stack.enter_context(build.writer(kind)) for kind in REBUILT}

        def put(version: Version) -> None:
            stored.put(
                version_id(version["key"], epoch), version | {"epoch": epoch, "replaces": None}
            )

        with _reading(path) as lines:
            next(lines)
            for kind, document_id, document in lines:
                if kind == "articles":
                    if takedowns.admit(version := upgrade.version(document)):
                        put(version)
                elif kind == "state":
                    sources.append(document)
                elif document_id not in takedowns.left_out:
                    rebuilt[kind].put(document_id, document)
                advance(1)
        for version in takedowns.carried_over():
            put(version)
    store.refresh()
    refresh(store.client, build.index("terms"))
    if takedowns.left_out:
        ledger = replace(ledger, purged=True)
        left_out = counted(len(takedowns.left_out), "article")
        report.notes.append(f"Left out {left_out} of the backup, taken down since it was made.")
    if ledger.modelless and ledger.build_format == FORMAT_VERSION:
        report.notes.append("The backup has no model. Run `facetwire reindex` before tagging.")
    shown = build.show(build.curated(ledger.edits), ledger)
    if shown != store.count(replace(ledger, committed=epoch), "stored"):
        raise BackupError(f"{path} is not a whole backup: some of its articles are missing.")
    transaction.commit_build(build, ledger)
    Sources(store.client, store.corpus).restore(sources)


def _opened(scroll: Iterator[Any]) -> Iterator[Any]:
    """A scroll sees the index as it was at its first page."""
    return chain(list(islice(scroll, 1)), scroll)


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
