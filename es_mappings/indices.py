"""Index and alias names, and the mapping of each kind of index."""

import json
import re
from dataclasses import dataclass
from importlib.resources import files
from typing import Any, Literal

from es_mappings.errors import CorpusNameError

FORMAT_VERSION = 1
PREFIX = "facetwire"

# Durable kinds are single indices. The others are built afresh and reached through an alias.
Kind = Literal["articles", "state", "search", "terms", "model"]
DURABLE: tuple[Kind, ...] = ("articles", "state")
REBUILT: tuple[Kind, ...] = ("search", "terms", "model")

# No dots, so that one corpus's names can never be a prefix of another's.
_CORPUS_NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,63}")


@dataclass(frozen=True)
class Corpus:
    """The names under which one corpus lives in the engine."""

    name: str

    def __post_init__(self) -> None:
        if not _CORPUS_NAME.fullmatch(self.name):
            raise CorpusNameError(
                f"{self.name[:80]!r} cannot name a corpus: "
                "use up to 64 lower-case letters, digits, hyphens and underscores."
            )

    def index(self, kind: Kind) -> str:
        """The durable index, or the alias of the live build's index."""
        return f"{PREFIX}.{self.name}.{kind}"

    def build_index(self, kind: Kind, build: str) -> str:
        return f"{self.index(kind)}.{build}"


def definition(kind: Kind) -> dict[str, Any]:
    """The `settings` and `mappings` of a new index, marked as this product's own."""
    body: dict[str, Any] = json.loads(files("es_mappings").joinpath(f"{kind}.json").read_bytes())
    body["mappings"]["_meta"] = {"product": PREFIX, "kind": kind, "format": FORMAT_VERSION}
    return body
