"""The important terms of a whole corpus, as a matrix."""

from array import array
from collections import Counter
from collections.abc import Iterable, KeysView

import numpy as np
from scipy.sparse import csr_array

from indexer.analysis.extraction import BUILT_IN
from indexer.analysis.spool import Reading
from indexer.terms import Term

_ARTICLES_FOR_SPELLINGS = 200


class Findings:
    """Terms are known by their place in `terms`, which has the most frequent first."""

    def __init__(self, readings: Iterable[Reading]) -> None:
        places: dict[Term, int] = {}
        columns, ends = array("i"), array("q", [0])
        self.spellings: dict[Term, Counter[str]] = {}
        seen: Counter[Term] = Counter()
        for reading in readings:
            for extractor, (term, words, _) in reading.mentions:
                columns.append(places.setdefault(term, len(places)))
                seen[term] += 1
                if seen[term] <= _ARTICLES_FOR_SPELLINGS and extractor in BUILT_IN:
                    self.spellings.setdefault(term, Counter()).update(set(words))
            ends.append(len(columns))
        self.terms = sorted(places, key=lambda term: (-seen[term], term))
        self.counts = {term: seen[term] for term in self.terms}
        order = np.argsort([places[term] for term in self.terms]).astype(np.int32)
        values = np.ones(len(columns), np.float32)
        self.matrix = csr_array(
            (values, order[np.array(columns, np.int32)], np.array(ends)),
            (len(ends) - 1, len(places)),
        )

    @property
    def articles(self) -> int:
        return int(self.matrix.shape[0])

    @property
    def own(self) -> KeysView[Term]:
        """The terms of the built-in extractors, which alone have their spellings noted."""
        return self.spellings.keys()

    def is_name(self, term: Term) -> bool:
        """Whether articles write the term with capitals."""
        return not all(map(str.islower, self.spellings.get(term, ())))

    def holding(self, links: csr_array) -> csr_array:
        """Articles by columns of `links`: those with a term linked to a column."""
        return ((self.matrix @ links) >= 1).astype(np.float32)
