"""The `topics` extractor: which topics of the taxonomy an article is about.

A first scorer judges each article alone. Its results show what this corpus has on each topic,
and a second scorer judges again with that evidence too.
"""

import math
from collections.abc import Sequence
from functools import cached_property, partial

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from indexer.components import Batch, BuiltIn, Extractor, Sample
from indexer.extractors.topics.features import (
    Candidates,
    PhraseCounts,
    TopicTotals,
    article_features,
    corpus_features,
    count_phrases,
    topic_totals,
)
from indexer.extractors.topics.weights import DATA, TopicWeights
from indexer.hierarchies.taxonomy import Taxonomy, taxonomy
from indexer.scorer import Scorer
from indexer.terms import Mention, Term
from indexer.text.phrases import PhraseTable
from lexicon.vectors import Vectors

THRESHOLD = 0.3  # Examples leave out some fair topics, so the probabilities run low.
_MOST_ARTICLES = 5000  # for the corpus's totals
_MOST_WORDS = 4  # that are shown as the reason


class TopicExtractor(BuiltIn, Extractor):
    name = "topics"
    needs = ("embedding",)
    totals_: TopicTotals

    def fit(self, sample: Sample) -> None:
        task = partial(self._totals, min(1.0, _MOST_ARTICLES / sample.size))
        parts = zip(*sample.map("Learning the topics", task), strict=True)
        self.totals_ = TopicTotals._make(map(sum, parts))

    def transform(self, batch: Batch) -> list[list[Mention]]:
        topics, found = self._topics, [list[Mention]() for _ in batch.documents]
        counts, embeddings, candidates, first = self._first_pass(batch, len(found))
        candidates = corpus_features(candidates, first, embeddings, self.totals_, topics)
        probabilities = candidates.matrix(self._scorers[1].probabilities(candidates.features))
        rows, columns = narrowest(choose(probabilities, topics), topics).nonzero()
        reasons = counts.weighted[rows].log1p().multiply(self._evidence[columns]).tocsr()
        for pair, (row, topic) in enumerate(zip(rows.tolist(), columns.tolist(), strict=True)):
            span = slice(*reasons.indptr[pair : pair + 2])
            strongest = reasons.indices[span][np.argsort(-reasons.data[span], kind="stable")]
            words = tuple(self._weights.phrases[at] for at in strongest[:_MOST_WORDS])
            weight = max(probabilities[row, topic].item() / THRESHOLD, 1)
            found[row].append(Mention(topics.terms[topic], words, weight))
        return found

    def aliases(self, term: Term, spellings: Sequence[str]) -> Sequence[str]:
        """A topic's words are evidence for it, and not names of it."""
        return ()

    def _totals(self, share: float, batch: Batch) -> TopicTotals:
        size = math.ceil(share * len(batch.documents))
        _, embeddings, candidates, first = self._first_pass(batch, size)
        return topic_totals(candidates, first, embeddings)

    def _first_pass(
        self, batch: Batch, size: int
    ) -> tuple[PhraseCounts, Vectors, Candidates, Vectors]:
        """For the first `size` articles of the batch."""
        counts = count_phrases(self._table, batch.documents[:size])
        embeddings = batch["embedding"].embeddings[:size]
        candidates = article_features(counts, embeddings, self._weights, self._topics)
        return counts, embeddings, candidates, self._scorers[0].probabilities(candidates.features)

    @cached_property
    def _topics(self) -> Taxonomy:
        return taxonomy(self.lexicon)

    @cached_property
    def _weights(self) -> TopicWeights:
        return TopicWeights.load(self._topics)

    @cached_property
    def _scorers(self) -> list[Scorer]:
        return [Scorer.load(DATA / name) for name in ("article.json", "corpus.json")]

    @cached_property
    def _table(self) -> PhraseTable:
        return PhraseTable(self._weights.phrases)

    @cached_property
    def _evidence(self) -> csr_array:
        """Topics by phrases. A topic's cues outweigh its other words."""
        cues = (self._topics.cue_topics + self._topics.label_topics) @ self._topics.lineages
        cues.resize(self._weights.words.shape)
        return (10 * cues + self._weights.words.maximum(0)).T.tocsr()


def choose(
    probabilities: Vectors, topics: Taxonomy, threshold: float = THRESHOLD
) -> NDArray[np.bool_]:
    """Articles by topics: the likely ones, or else the likeliest, with their ancestors."""
    least = probabilities.max(axis=1, keepdims=True).clip(1e-9, threshold)
    return np.asarray((csr_array(probabilities >= least) @ topics.lineages).toarray() > 0)


def narrowest(chosen: NDArray[np.bool_], topics: Taxonomy) -> NDArray[np.bool_]:
    return np.asarray((csr_array(chosen) @ topics.lineages).toarray() == 1)
