"""The important terms of a whole corpus, as a document-term matrix."""

from array import array
from collections import Counter
from collections.abc import Container, Iterable, Sequence

import numpy as np
from scipy.sparse import csr_array

from indexer.terms import Mention, Term

_ARTICLES_FOR_SPELLINGS = 200


class TermMatrix:
    """`matrix` is articles by `terms`, which has the most frequent first."""

    def __init__(
        self, articles: Iterable[Sequence[tuple[str, Mention]]], node_extractors: Container[str]
    ) -> None:
        """Each article is its mentions, with their extractors' names."""
        first_seen: dict[Term, int] = {}
        columns, ends = array("i"), array("q", [0])
        # Of the terms that may get nodes of their own: who found each, and in which words.
        self.extractors: dict[Term, str] = {}
        self.spellings: dict[Term, Counter[str]] = {}
        seen: Counter[Term] = Counter()
        for mentions in articles:
            for extractor, (term, words, _) in mentions:
                columns.append(first_seen.setdefault(term, len(first_seen)))
                seen[term] += 1
                if seen[term] <= _ARTICLES_FOR_SPELLINGS and extractor in node_extractors:
                    self.extractors.setdefault(term, extractor)
                    self.spellings.setdefault(term, Counter()).update(set(words))
            ends.append(len(columns))
        self.terms = sorted(first_seen, key=lambda term: (-seen[term], term))
        self.columns = {term: column for column, term in enumerate(self.terms)}
        self.counts = {term: seen[term] for term in self.terms}
        order = np.argsort([first_seen[term] for term in self.terms]).astype(np.int32)
        values = np.ones(len(columns), np.float32)
        self.articles = len(ends) - 1
        cells = values, order[np.array(columns, np.int32)], np.array(ends)
        self.matrix = csr_array(cells, (self.articles, len(self.terms)))

    def may_have_node(self, term: Term) -> bool:
        return term in self.extractors
