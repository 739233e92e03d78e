"""Linear classifiers for each topic, on words and on embeddings. `training/` fits them."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from indexer.hierarchies.taxonomy import Taxonomy
from lexicon.vectors import Vectors

DATA = files("indexer.extractors.topics").joinpath("data")


@dataclass(frozen=True, eq=False)
class TopicWeights:
    phrases: list[str]  # the taxonomy's cues, then other words
    idf: Vectors
    words: csr_array  # phrases by topics
    embeddings: Vectors  # the encoder's dimensions by topics
    examples: Vectors  # how many labelled articles each topic had

    @classmethod
    @cache
    def load(cls, topics: Taxonomy, file: Traversable = DATA / "topics.npz") -> Self:
        with file.open("rb") as stream:
            stored = dict(np.load(stream))
        phrases = stored["phrases"].tolist()
        if stored["topics"].tolist() != [*topics.numbers] or phrases[: len(topics.cues)] != [
            cue.phrase for cue in topics.cues
        ]:
            raise RuntimeError("The taxonomy has changed. Run: python -m training topics")
        words = csr_array(
            (stored["values"].astype(np.float32), stored["columns"], stored["rows"]),
            (len(phrases), len(topics.numbers)),
        )
        embeddings = stored["embeddings"].astype(np.float32)
        return cls(phrases, stored["idf"], words, embeddings, stored["examples"])
