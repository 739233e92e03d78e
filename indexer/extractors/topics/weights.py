"""A kernel ridge regression for each topic, on an article's words, cues and embedding."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from indexer.hierarchies.taxonomy import Taxonomy
from lexicon.vectors import Vectors

DATA = files("indexer.extractors.topics").joinpath("data")


@dataclass(frozen=True, eq=False)
class TopicWeights:
    """`training/` fits them. A profile is an article's embedding and its cues for each topic."""

    words: csr_array  # the embedding's vocabulary by topics
    centres: Vectors  # typical profiles
    profiles: Vectors  # the columns of `expanded` by topics
    examples: Vectors  # how many labelled articles each topic had

    @classmethod
    @cache
    def load(cls, topics: Taxonomy) -> Self:
        with (DATA / "topics.npz").open("rb") as stream:
            stored = dict(np.load(stream))
        if stored.pop("topics").tolist() != [*topics.numbers]:
            raise RuntimeError("The taxonomy has changed. Run: python -m training topics")
        values, centres, profiles = (
            stored[name].astype(np.float32) for name in ("values", "centres", "profiles")
        )
        shape = len(stored["rows"]) - 1, len(topics.terms)
        words = csr_array((values, stored["columns"], stored["rows"]), shape)
        return cls(words, centres, profiles, stored["examples"])

    def scores(self, tfidf: csr_array, profiles: Vectors) -> Vectors:
        by_profile = expanded(profiles, self.centres) @ self.profiles
        return np.asarray((tfidf @ self.words).toarray() + by_profile)


def expanded(profiles: Vectors, centres: Vectors) -> Vectors:
    """Each profile, and then its Gaussian kernel with each centre."""
    return np.hstack([profiles, np.exp(2 * (profiles @ centres.T - 1))])
