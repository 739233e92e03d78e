"""The fitted classifier of names: a softmax among the narrower kinds of each kind."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np
import orjson
from scipy.sparse import csr_array
from scipy.special import softmax

from indexer.extractors.names.features import NameFeatures
from indexer.hierarchies.kinds import kinds
from lexicon.vectors import Vectors

FILE = files("indexer.extractors.names").joinpath("data/kinds.npz")
# How many times likelier a name is to be of the kind that it has among the examples.
_KNOWN = 40.0
_KNOWN_WORD = 5.0  # A lone word that names nothing in one corpus may well in another.


@cache
def choices() -> dict[str, list[int]]:
    """For each kind with narrower ones, their columns. The key "" has the types."""
    found = defaultdict(list)
    for column, branch in enumerate(kinds().values()):
        found[branch.path[-2].key if branch.path[1:] else ""].append(column)
    return dict(found)


@cache
def lineages() -> Vectors:
    """A row for each kind, with 1 for itself and for those above it."""
    paths = [{step.key for step in branch.path} for branch in kinds().values()]
    return np.array([[key in path for key in kinds()] for path in paths], np.float32)


@cache
def _careers(kind: str) -> list[int]:
    """The columns of a kind and of those that its members go on to: a player becomes a coach."""
    later = (key for step in kinds()[kind].path for key in kinds()[step.key].listed("later"))
    return [list(kinds()).index(key) for key in (kind, *later)]


def sparse_rows(rows: Sequence[Mapping[str, float]], names: Sequence[str]) -> csr_array:
    columns = {name: column for column, name in enumerate(names)}
    held = [[name for name in row if name in columns] for row in rows]
    values = [row[name] for row, names in zip(rows, held, strict=True) for name in names]
    indices = np.array([columns[name] for names in held for name in names], np.int32)
    ends = np.cumsum([0, *map(len, held)])
    return csr_array((np.array(values, np.float32), indices, ends), (len(rows), len(names)))


@dataclass(frozen=True, eq=False)
class KindClassifier:
    """Each array of weights has a column for every kind."""

    features: list[str]
    known: dict[str, str]  # the kind of each key among the examples
    named: Vectors
    vectors: Vectors
    cues: Vectors
    biases: Vectors

    def probabilities(self, features: NameFeatures, keys: Sequence[list[str]]) -> Vectors:
        """Names by kinds: the probability of that kind and of none narrower."""
        scores = sparse_rows(features.named, self.features) @ self.named + self.biases
        scores += features.vectors @ self.vectors + (features.cues * self.cues.T).sum(axis=2)
        columns = {key: column for column, key in enumerate(kinds())}
        exact = np.zeros_like(scores)
        for parent, below in choices().items():
            if parent:  # A score of 0 is for staying at the parent.
                shares = softmax(np.pad(scores[:, below], ((0, 0), (0, 1))), axis=1)
                exact[:, [*below, columns[parent]]] = shares * exact[:, [columns[parent]]]
            else:
                exact[:, below] = softmax(scores[:, below], axis=1)
        for row, spellings in enumerate(keys):
            if known := next(filter(None, map(self.known.get, spellings)), None):
                vague = known == "none" and " " not in spellings[0]
                exact[row] *= 1 + (_KNOWN_WORD if vague else _KNOWN) * lineages()[
                    :, _careers(known)
                ].max(axis=1)
        return np.asarray(exact / exact.sum(axis=1, keepdims=True), np.float32)


@cache
def kind_classifier() -> KindClassifier:
    with FILE.open("rb") as file, np.load(file) as stored:
        facts = orjson.loads(stored["facts"].tobytes())
        weights = (
            stored[part].astype(np.float32) for part in ("named", "vectors", "cues", "biases")
        )
        return KindClassifier(facts["features"], facts["known"], *weights)
