"""The fitted classifier of names: a softmax over kinds, each scored along its path."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np
import orjson
from scipy.special import softmax

from indexer.annotators.mentions.parsing import Parser
from indexer.extractors.names.features import NameFeatures, lead_vectors, name_features
from indexer.extractors.names.variants import Candidate
from indexer.hierarchies.kinds import columns, lineages
from lexicon.arrays import Ints
from lexicon.vectors import Vectors

FILE = files("indexer.extractors.names").joinpath("data/kinds.npz")
_CHUNK = 2000  # names; their cues take 7 kB each
# Added to a kind's score for each step that its path shares with a name's known kind.
_KNOWN, _KNOWN_WORD = 2.5, 1.2
_SHARPNESS, _STRANGER = 20, 0.5  # of the cosine between two names' articles


@dataclass(frozen=True, eq=False)
class KindClassifier:
    """Each array of weights has a column for every kind."""

    known: dict[str, str]  # the kind of each key among the examples
    features: Ints  # the hashed features that have weights
    hashed: Vectors
    vectors: Vectors
    cues: Vectors

    def probabilities(
        self, found: Sequence[Candidate], parser: Parser, alone: bool = False
    ) -> Vectors:
        """Names by kinds: the probability of that kind or a narrower one.

        Unless they are judged `alone`, the known names among them bear on the others.
        """
        company = company_kinds(found, {} if alone else self.known)
        scores = np.zeros_like(company)
        for at in range(0, len(found), _CHUNK):
            some = slice(at, at + _CHUNK)
            scores[some] = self.scores(name_features(found[some], company[some], parser))
        for row, one in enumerate(found):
            if kind := known_kind(one, self.known):
                vague = is_vague(one.keys[0], parser) or one.surname and " " not in one.name
                scores[row] += (_KNOWN_WORD if vague else _KNOWN) * _kinship()[columns()[kind]]
        return np.asarray(softmax(scores, axis=1) @ lineages())

    def scores(self, features: NameFeatures) -> Vectors:
        steps = features.hashed[:, self.features] @ self.hashed + features.vectors @ self.vectors
        steps += np.einsum("nkc,ck->nk", features.cues, self.cues)
        return np.asarray(steps @ lineages().T)


def is_vague(key: str, parser: Parser) -> bool:
    """Whether it is a lone word that may mean something else in another corpus."""
    everyday = len(key) < 4 or parser.english.lemma(key) or key in parser.gazetteer.names
    return " " not in key and bool(everyday)


def known_kind(candidate: Candidate, known: dict[str, str]) -> str | None:
    return next(filter(None, map(known.get, candidate.keys)), None)


def company_kinds(found: Sequence[Candidate], known: dict[str, str]) -> Vectors:
    """For each name, the kinds of the other, known names whose articles are most like its own."""
    kinds = (known_kind(one, known) for one in found)
    named = {row: kind for row, kind in enumerate(kinds) if kind and kind not in ("none", "place")}
    rows, leads = np.array([*named], int), lead_vectors(found)
    paths = lineages()[[columns()[kind] for kind in named.values()]]
    company = np.zeros((len(found), len(columns())), np.float32)
    for at in range(0, len(found), _CHUNK):
        some = np.arange(len(found))[at : at + _CHUNK]
        weights = np.exp(_SHARPNESS * (leads[some] @ leads[rows].T - _STRANGER))
        weights *= some[:, None] != rows
        company[some] = weights @ paths / (weights.sum(axis=1, keepdims=True) + 1)
    return np.sqrt(company)


@cache
def _kinship() -> Vectors:
    """The steps that two kinds share, and one more for a kind itself."""
    itself = np.eye(len(columns()), dtype=np.float32)
    itself[columns()["politicians"]] = 0  # Offices change, so only the news of the day tells them.
    return lineages() @ lineages().T + itself


@cache
def kind_classifier() -> KindClassifier:
    with FILE.open("rb") as file, np.load(file) as stored:
        weights = (stored[part].astype(np.float32) for part in ("hashed", "vectors", "cues"))
        return KindClassifier(orjson.loads(stored["known"].tobytes()), stored["features"], *weights)
