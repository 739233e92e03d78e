"""Making, finding, switching and deleting the indices of one corpus, and no others.

Every index is written through an alias, with `require_alias`, so that a late request for a deleted
index fails instead of making a new one.
"""

import re
from dataclasses import dataclass
from typing import Any

from elasticsearch import BadRequestError, Elasticsearch

from es_mappings.errors import CorpusNotFoundError, FacetwireError, FormatVersionError
from es_mappings.indices import (
    DURABLE,
    FORMAT_VERSION,
    PREFIX,
    REBUILT,
    Corpus,
    Kind,
    definition,
)

_SUFFIX = ".data"  # makes an index's own name from its alias
# The engine forgets a deleted document's version after 60 s, and a stalled writer could then bring
# the document back. Each remembered deletion costs about 100 bytes of heap while its build lasts.
_REMEMBER_DELETIONS = {"gc_deletes": "3650d"}


class ForeignIndexError(FacetwireError):
    """Something that this product did not make has a name that the corpus needs."""


@dataclass(frozen=True)
class Layout:
    shards: int = 1
    replicas: int | None = None  # None is one replica if the cluster has room for it

    def settings(self, kind: Kind) -> dict[str, Any]:
        settings: dict[str, Any] = {
            "number_of_shards": 1 if kind in ("state", "model") else self.shards
        }
        if self.replicas is None:
            settings["auto_expand_replicas"] = "0-1"
        else:
            settings["number_of_replicas"] = self.replicas
        if kind != "state":
            # The writer refreshes when it has finished, so readers see a change all at once.
            settings["refresh_interval"] = "-1"
        return settings | _REMEMBER_DELETIONS if kind in REBUILT else settings


@dataclass(frozen=True)
class Owned:
    name: str
    kind: str
    build: str | None
    live: bool
    format: int


@dataclass(frozen=True)
class Indices:
    client: Elasticsearch
    corpus: Corpus

    def owned(self) -> list[Owned]:
        """The corpus's indices. Fails if one is too new, or a stranger is in the way."""
        kinds = (*DURABLE, *REBUILT)
        needed = {self.corpus.index(kind) + end for kind in kinds for end in ("", _SUFFIX)}
        prefix = f"{PREFIX}.{self.corpus.name}."
        ours = re.compile(rf"{re.escape(prefix)}({'|'.join(kinds)})(?:\.(\d+))?\{_SUFFIX}")
        owned = []
        for name, index in self.client.indices.get(index=f"{prefix}*").body.items():
            meta, match = index["mappings"].get("_meta", {}), ours.fullmatch(name)
            marked = meta.get("product") == PREFIX
            if marked and meta["format"] > FORMAT_VERSION:
                raise FormatVersionError(self.corpus.name, meta["format"])
            if marked and match:
                live = prefix + match[1] in index["aliases"]
                owned.append(Owned(name, match[1], match[2], live, meta["format"]))
            elif needed & {name, *index["aliases"]}:
                raise ForeignIndexError(
                    f"The index {name} was not made by Facetwire, but has a name that the corpus "
                    f"{self.corpus.name!r} needs. Choose another with --corpus."
                )
        return owned

    def require(self) -> list[Owned]:
        """As `owned`, but there must be some."""
        if owned := self.owned():
            return owned
        raise CorpusNotFoundError(self.corpus.name)

    def create_durable(self, layout: Layout) -> None:
        present = {index.kind for index in self.owned()}
        for kind in DURABLE:
            if kind not in present:
                try:
                    self._create(kind, self.corpus.index(kind), layout)
                except BadRequestError as error:
                    if error.error != "resource_already_exists_exception":  # Another writer did.
                        raise

    def create_build(self, build: str, layout: Layout, version: int) -> None:
        for kind in REBUILT:
            self._create(kind, self.corpus.build_index(kind, build), layout, version)

    def redefine(self, kind: Kind) -> None:
        """Give a durable index today's fields and today's mark."""
        self.client.indices.put_mapping(
            index=self.corpus.index(kind), body=definition(kind)["mappings"]
        )

    def remember_deletions(self, build: str) -> None:
        for kind in REBUILT:
            index = self.corpus.build_index(kind, build)
            self.client.indices.put_settings(index=index, settings=_REMEMBER_DELETIONS)

    def switch(self, build: str) -> bool:
        """Make this build the live one, in one step. True if it took another's place."""
        # Later builds are left alone, so a writer that has been taken over cannot undo them.
        old = [index for index in self._builds_before(int(build)) if index.live]
        actions = [
            {"remove": {"index": index.name, "alias": self._live_alias(index)}} for index in old
        ]
        actions += [
            {
                "add": {
                    "index": self.corpus.build_index(kind, build) + _SUFFIX,
                    "alias": self.corpus.index(kind),
                }
            }
            for kind in REBUILT
        ]
        self.client.indices.update_aliases(actions=actions)
        return bool(old)

    def delete_builds(self, *, up_to: int, keep: set[str | None]) -> None:
        self._delete([i for i in self._builds_before(up_to + 1) if i.build not in keep])

    def delete_all(self) -> None:
        self._delete(self.owned())

    def _builds_before(self, epoch: int) -> list[Owned]:
        return [index for index in self.owned() if index.build and int(index.build) < epoch]

    def _live_alias(self, index: Owned) -> str:
        return index.name.removesuffix(f".{index.build}{_SUFFIX}")

    def _create(
        self, kind: Kind, alias: str, layout: Layout, version: int = FORMAT_VERSION
    ) -> None:
        body = definition(kind, version)
        self.client.indices.create(
            index=alias + _SUFFIX,
            aliases={alias: {}},
            mappings=body["mappings"],
            settings=body["settings"] | layout.settings(kind),
        )

    def _delete(self, indices: list[Owned]) -> None:
        if indices:
            names = [index.name for index in indices]
            self.client.indices.delete(index=names, ignore_unavailable=True)
