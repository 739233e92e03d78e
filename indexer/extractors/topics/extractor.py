"""The `topics` extractor: which topics of the taxonomy an article is about.

Fitted weights score each article alone. Those scores show what this corpus has on each topic, and
a scorer judges the likely topics with that evidence too.
"""

import math
from collections.abc import Sequence
from functools import cached_property, partial
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array, hstack, vstack

from indexer.annotators.embedding import Embedded, space
from indexer.components import Batch, BuiltIn, Extractor, Sample
from indexer.extractors.topics.features import (
    Candidates,
    Evidence,
    TopicTotals,
    candidates,
    evidence,
    topic_totals,
)
from indexer.extractors.topics.weights import DATA, TopicWeights
from indexer.hierarchies.taxonomy import Taxonomy, taxonomy
from indexer.scorer import Scorer
from indexer.terms import Mention, Term
from lexicon.arrays import Flags, Ints
from lexicon.vectors import Vectors
from lexicon.words import FUNCTION_WORDS

THRESHOLD = 0.23  # Examples leave out some fair topics, so the probabilities run low.
_GENRE = 0.45
_MOST_ARTICLES = 4000  # for the corpus's totals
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
        topics = taxonomy(self.lexicon)
        weights = TopicWeights.load(topics)
        found = evidence(batch.documents, batch["embedding"], topics)
        scores = weights.scores(found.tfidf, found.profiles)
        pairs = candidates(found, scores, self.totals_, weights.examples, topics)
        chances = probabilities(pairs, Scorer.load(DATA / "scorer.json"), scores.shape)
        rows, columns = narrowest(choose(chances, topics), topics).nonzero()
        strengths = np.maximum(chances[rows, columns] / THRESHOLD, 1).tolist()
        mentions: list[list[Mention]] = [[] for _ in batch.documents]
        reasons = self._reasons(found, rows, columns)
        for row, topic, words, weight in zip(rows, columns, reasons, strengths, strict=True):
            mentions[row].append(Mention(topics.terms[topic], words, weight))
        return mentions

    def aliases(self, term: Term, spellings: Sequence[str]) -> Sequence[str]:
        """A topic's words are evidence for it, and not names of it."""
        return ()

    def _totals(self, share: float, batch: Batch) -> TopicTotals:
        topics, some = taxonomy(self.lexicon), slice(math.ceil(share * len(batch.documents)))
        embedded = Embedded._make(part[some] for part in batch["embedding"])
        found = evidence(batch.documents[some], embedded, topics)
        scores = TopicWeights.load(topics).scores(found.tfidf, found.profiles)
        return topic_totals(found.embeddings, scores)

    def _reasons(self, found: Evidence, rows: Ints, topics: Ints) -> list[tuple[str, ...]]:
        """For each pair of an article and a topic, the words that speak most for it."""
        phrases, weights = self._phrase_weights
        gains = hstack([found.cues, found.tfidf], "csr")[rows].multiply(weights[topics]).tocsr()
        pairs = np.repeat(np.arange(len(rows)), np.diff(gains.indptr))
        ranked = phrases[gains.indices[np.lexsort((-gains.data, pairs))]].tolist()
        spans = pairwise(gains.indptr.tolist())
        return [(*dict.fromkeys(ranked[start:end][:_MOST_WORDS]),) for start, end in spans]

    @cached_property
    def _phrase_weights(self) -> tuple[np.ndarray, csr_array]:
        """Cues and words, and topics by those. A topic's cues outweigh its other words."""
        topics = taxonomy(self.lexicon)
        cues, words = [cue.phrase for cue in topics.cues], space().vocabulary.words
        taken = FUNCTION_WORDS | {*map(str.lower, cues)}
        shown = np.array([word not in taken for word in words])[:, None]
        by_word = TopicWeights.load(topics).words.maximum(0).multiply(shown)
        weights = vstack([10 * topics.cue_lineages, by_word]).T.tocsr()
        return np.array([*cues, *words], object), weights


def probabilities(pairs: Candidates, scorer: Scorer, shape: tuple[int, ...]) -> Vectors:
    """Articles by topics."""
    found = np.zeros(shape, np.float32)
    found[pairs.articles, pairs.topics] = scorer.probabilities(pairs.features)
    return found


def choose(chances: Vectors, topics: Taxonomy, threshold: float = THRESHOLD) -> Flags:
    """The likely topics, or else the likeliest that is no genre, with their ancestors."""
    subjects = chances * ~topics.genres
    # An article that touches on several fields is about fewer topics, so each needs more.
    touched = subjects[:, topics.depths == 1].sum(axis=1, keepdims=True)
    enough = threshold ** (touched.clip(1) ** -0.75)
    least = subjects.max(axis=1, keepdims=True).clip(1e-9, enough)
    chosen = chances >= np.where(topics.genres, _GENRE, least)
    return np.asarray((csr_array(chosen) @ topics.lineages).toarray() > 0)


def narrowest(chosen: Flags, topics: Taxonomy) -> Flags:
    return np.asarray((csr_array(chosen) @ topics.lineages).toarray() == 1)
