"""The built-in hierarchies, which are nested tables in the TOML files under `data`."""

import tomllib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from indexer.terms import Concept

_DATA = files("indexer.hierarchies").joinpath("data")


class Branch(NamedTuple):
    path: tuple[Concept, ...]
    facts: dict[str, Any]

    @property
    def key(self) -> str:
        return self.path[-1].key

    def listed(self, name: str) -> list[str]:
        """A fact written as a list with commas."""
        return [item.strip() for item in self.facts.get(name, "").split(",") if item.strip()]


@cache
def hierarchy(name: str) -> dict[str, Branch]:
    """The branches of a file, or of a folder of files, by key and with parents first."""
    source = _DATA.joinpath(name)
    parts = sorted(source.iterdir(), key=lambda part: part.name) if source.is_dir() else [source]
    return {
        branch.key: branch
        for part in parts
        for branch in _branches(tomllib.loads(part.read_text("utf-8")), ())
    }


def _branches(table: dict[str, Any], above: tuple[Concept, ...]) -> Iterator[Branch]:
    for key, facts in table.items():
        if isinstance(facts, dict):
            path = (*above, Concept(key, facts["label"]))
            yield Branch(path, facts)
            yield from _branches(facts, path)
