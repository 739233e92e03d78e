"""What the names extractor learns from a corpus."""

from dataclasses import dataclass, field

import numpy as np

from indexer.terms import Term
from lexicon.vectors import Vectors

RATES = ("in headlines", "repeated", "frequency")


@dataclass
class NameModel:
    terms: dict[str, Term] = field(default_factory=dict)  # by the key of each of their names
    kinds: dict[str, str] = field(default_factory=dict)  # by each term's own key
    short_forms: list[str] = field(default_factory=list)  # keys that stand for a longer name
    publisher: str = ""  # the key of the outlet whose articles these seem to be
    # A row for each of `kinds`: the `RATES`, and then the direction of the term's articles.
    profiles: Vectors = field(default_factory=lambda: np.empty((0, 0), np.float32))
