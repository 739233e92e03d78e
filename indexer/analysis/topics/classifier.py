"""The `topics` extractor: which topics of the taxonomy an article is about.

Three kinds of evidence add up: the topic's cue words, the article's likeness to the topic's
description, and its likeness to the articles of this corpus that the topic has already won.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.special import softmax

from indexer.analysis.topics.space import Space, Vectors, position_weights, unit
from indexer.analysis.topics.taxonomy import Taxonomy, taxonomy
from indexer.document import Document
from indexer.terms import Mention
from lexicon import Lexicon

# The weights of the evidence, in log odds.
_CUES, _DESCRIPTION, _CORPUS_THEME, _EXAMPLES, _POPULARITY = 2.0, 8.5, 5.0, 7.5, 0.45
_ROUNDS = 2
_DESCRIPTION_AS_EXAMPLES = 5
_SHORT_ARTICLE = 150  # words; in longer ones a cue says less

_PROBABLE = 0.25
# A less probable topic also counts when its cues are strong and the article resembles it.
_STRONG_CUES, _SHARE_OF_BEST_CUES, _WITHIN_ODDS, _RESEMBLES = 0.9, 0.55, 6.0, 0.25


@dataclass
class TopicModel:
    topics: list[str]  # the taxonomy's keys when this was learnt
    space: Space
    examples: Vectors  # the mean of each topic's articles
    popularity: Vectors


def cue_strengths(documents: Sequence[Document], topics: Taxonomy) -> csr_array:
    """Documents by cues."""
    matches = topics.cue_table.find(documents, longest_only=True)
    counts = matches.total(position_weights(matches))
    lengths = np.array([len(document.codes) for document in documents]) / _SHORT_ARTICLE
    damping = np.repeat(np.sqrt(np.maximum(lengths, 1)), np.diff(counts.indptr))
    counts.data = np.log1p(counts.data / damping).astype(np.float32)
    return counts


def learn_topics(space: Space, vectors: Vectors, cues: csr_array, topics: Taxonomy) -> TopicModel:
    """Start from the descriptions, then let each topic learn from the articles that it wins."""
    described = topics.vectors @ space.basis
    keys = list(topics.places)
    model = TopicModel(keys, space, described, np.zeros(len(keys), np.float32))
    for _ in range(_ROUNDS):
        scorer = TopicScorer(model, topics)
        sums, mass = _DESCRIPTION_AS_EXAMPLES * described, np.ones(len(keys), np.float32)
        for start in range(0, len(vectors), 2000):
            part = slice(start, start + 2000)
            won = softmax(scorer.scores(vectors[part], cues[part])[0], axis=1)
            sums, mass = sums + won.T @ vectors[part], mass + won.sum(axis=0)
        model = TopicModel(keys, space, unit(sums), np.log(mass))
    return model


class TopicScorer:
    def __init__(self, model: TopicModel, topics: Taxonomy) -> None:
        self._topics = topics
        described = topics.vectors @ model.space.basis
        self.examples, popularity = described.copy(), np.zeros(len(described), np.float32)
        # By key, because a later release's taxonomy may file under an earlier one's model.
        for learnt, key in enumerate(model.topics):
            if (place := topics.places.get(key)) is not None:
                self.examples[place] = model.examples[learnt]
                popularity[place] = model.popularity[learnt]
        self._described = described
        self._bias = _CORPUS_THEME * topics.vectors @ model.space.mean + _POPULARITY * popularity
        count = len(topics.cues)
        self._owners = csr_array((np.ones(count, np.float32), (range(count), topics.cue_topics)))

    def scores(self, vectors: Vectors, cues: csr_array) -> tuple[Vectors, Vectors, Vectors]:
        """Documents by topics: the log odds, the cues' strength, and the likeness to examples."""
        cued = cues @ self._owners
        cued.data **= 0.7
        strength, likeness = cued.toarray(), vectors @ self.examples.T
        described = _DESCRIPTION * vectors @ self._described.T
        return described + _EXAMPLES * likeness + _CUES * strength + self._bias, strength, likeness

    def assign(self, vectors: Vectors, cues: csr_array) -> NDArray[np.bool_]:
        """Documents by topics: the narrowest topics that each is about."""
        odds, strength, likeness = self.scores(vectors, cues)
        lineages = self._topics.lineages
        probability = softmax(odds, axis=1) @ lineages
        chosen = probability >= np.minimum(_PROBABLE, probability.max(axis=1, keepdims=True))
        chosen |= (
            (
                strength
                >= np.maximum(_STRONG_CUES, _SHARE_OF_BEST_CUES * strength.max(1, keepdims=True))
            )
            & (odds >= odds.max(axis=1, keepdims=True) - _WITHIN_ODDS)
            & (likeness > _RESEMBLES)
        )
        chosen &= (vectors.any(axis=1) | strength.any(axis=1))[:, None]  # No evidence, no topic.
        narrowest: NDArray[np.bool_] = chosen & (chosen.astype(np.float32) @ lineages == 1)
        return narrowest


class TopicExtractor:
    def __init__(self, model: TopicModel, lexicon: Lexicon) -> None:
        self._space, self._topics = model.space, taxonomy(lexicon)
        self._scorer = TopicScorer(model, self._topics)
        self._cue_lineages = [
            {self._topics.places[concept.key] for concept in branch.path}
            for branch in self._topics.branches
        ]

    def extract(self, documents: Sequence[Document]) -> list[list[Mention]]:
        tfidf, cues = self._space.tfidf(documents), cue_strengths(documents, self._topics)
        found: list[list[Mention]] = [[] for _ in documents]
        assigned = self._scorer.assign(self._space.embed(tfidf), cues)
        for row, topic in np.argwhere(assigned).tolist():
            span = slice(*cues.indptr[row : row + 2])
            words = tuple(
                self._topics.cues[cue]
                for cue in cues.indices[span][np.argsort(-cues.data[span], kind="stable")].tolist()
                if topic in self._cue_lineages[self._topics.cue_topics[cue]]
            )
            words = words or self._space.telling_words(tfidf, row, self._scorer.examples[topic])
            found[row].append(Mention(self._topics.terms[topic], words[:4], 1.0))
        return found
