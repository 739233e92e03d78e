"""Index and alias names, and the mapping of each kind of index."""

import hashlib
import json
import re
from dataclasses import dataclass
from importlib.resources import files
from typing import Any, Literal

from es_mappings.errors import CorpusNameError

FORMAT_VERSION = 2
PREFIX = "facetwire"

# Durable kinds have one index each. The others have one for each build.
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
        """The alias of the durable index, or of the live build's index."""
        return f"{PREFIX}.{self.name}.{kind}"

    def build_index(self, kind: Kind, build: str) -> str:
        """The alias that always means this build's index."""
        return f"{self.index(kind)}.{build}"


def corpus_of(index: str) -> Corpus | None:
    """The corpus that an index or alias is named after, if any."""
    match = re.match(rf"{PREFIX}\.({_CORPUS_NAME.pattern})\.", index)
    return Corpus(match[1]) if match else None


def article_id(key: str) -> str:
    """An article's `_id` in the search index, which is also its id in URLs."""
    return hashlib.sha256(key.encode("utf-8", "surrogatepass")).hexdigest()[:24]


def definition(kind: Kind, version: int = FORMAT_VERSION) -> dict[str, Any]:
    """The `settings` and `mappings` of a new index, marked as this product's own.

    An earlier format's definitions serve to restore a build of that format.
    """
    name = f"{kind}.json" if version == FORMAT_VERSION else f"format-{version}/{kind}.json"
    body: dict[str, Any] = json.loads(files("es_mappings").joinpath(name).read_bytes())
    body["mappings"]["_meta"] = {"product": PREFIX, "kind": kind, "format": version}
    return body
