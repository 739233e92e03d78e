"""The `topics` extractor: which topics of the taxonomy an article is about.

Three kinds of evidence add up: the topic's cue words, the article's likeness to the topic's
description, and its likeness to the articles of this corpus that the topic has already won.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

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
_CUES, _DESCRIPTION, _CORPUS_THEME, _EXAMPLES, _SECTION = 2.0, 8.5, 8.0, 7.5, 4.0
_POPULARITY, _SECTION_POPULARITY = 0.45, 0.7
# An article is more than its difference from the corpus's mean, or in a corpus of sport
# nothing would look like sport.
_SHARE_OF_MEAN = 0.6
_ROUNDS = 2
_DESCRIPTION_AS_EXAMPLES = 5
_SHORT_ARTICLE = 150  # words; in longer ones a cue says less

_PROBABLE = 0.25
# A less probable topic also counts when its cues are strong and the article resembles it.
_STRONG_CUES, _WITHIN_ODDS, _LIKE_EXAMPLES, _LIKE_DESCRIPTION = 0.9, 8.0, 0.3, 0.05
_SHARE_OF_BEST_CUES = 0.7  # in a long article, which touches on many topics
# So does the section whose articles it is most like, or nearly.
_LIKE_SECTION, _NEARLY, _POSSIBLE = 0.35, 0.9, 0.02


@dataclass
class TopicModel:
    topics: list[str]  # the taxonomy's keys when this was learnt
    space: Space
    examples: Vectors  # the mean of each topic's articles
    sections: Vectors  # and of its top-level topic's
    popularity: Vectors  # in log odds


class Cues(NamedTuple):
    strengths: csr_array  # documents by cues
    lengths: Vectors  # of the documents, in short articles


class Scores(NamedTuple):
    """Each is documents by topics."""

    odds: Vectors
    cues: Vectors
    description: Vectors
    examples: Vectors
    section: Vectors


def find_cues(documents: Sequence[Document], topics: Taxonomy) -> Cues:
    matches = topics.cue_table.find(documents, longest_only=True)
    counts = matches.total(position_weights(matches))
    words = np.array([len(document.codes) for document in documents], np.float32)
    lengths = np.maximum(words / _SHORT_ARTICLE, 1)
    counts.data = np.log1p(counts.data / np.repeat(np.sqrt(lengths), np.diff(counts.indptr)))
    return Cues(counts, lengths)


def in_context(directions: Vectors, space: Space) -> Vectors:
    """An article with no known word stays at zero."""
    known = directions.any(axis=1, keepdims=True)
    return unit(directions + _SHARE_OF_MEAN * known * (space.mean @ space.basis))


def learn_topics(
    space: Space, batches: Sequence[tuple[Vectors, Cues]], topics: Taxonomy
) -> TopicModel:
    """Start from the descriptions, then let each topic learn from the articles that it wins."""
    described, keys = topics.vectors @ space.basis, list(topics.places)
    model = TopicModel(keys, space, described, 0 * described, np.zeros(len(keys), np.float32))
    batches = [(in_context(vectors, space), cues) for vectors, cues in batches]
    for _ in range(_ROUNDS):
        scorer = TopicScorer(model, topics)
        sums, mass = np.zeros_like(described), np.ones(len(keys), np.float32)
        for vectors, cues in batches:
            won = softmax(scorer.scores(vectors, cues).odds, axis=1)
            sums, mass = sums + won.T @ vectors, mass + won.sum(axis=0)
        prior = _DESCRIPTION_AS_EXAMPLES * described
        sections = unit(topics.lineages.T @ sums + prior)[topics.sections]
        of_section = (mass @ topics.lineages)[topics.sections]
        popularity = _POPULARITY * np.log(mass) + _SECTION_POPULARITY * np.log(of_section)
        model = TopicModel(keys, space, unit(sums + prior), sections, popularity)
    return model


class TopicScorer:
    def __init__(self, model: TopicModel, topics: Taxonomy) -> None:
        self._topics, self._described = topics, topics.vectors @ model.space.basis
        self.examples, self._sections = self._described.copy(), np.zeros_like(self._described)
        self._bias = _CORPUS_THEME * topics.vectors @ model.space.mean
        # By key, because a later release's taxonomy may file under an earlier one's model.
        for learnt, key in enumerate(model.topics):
            if (place := topics.places.get(key)) is not None:
                self.examples[place] = model.examples[learnt]
                self._sections[place] = model.sections[learnt]
                self._bias[place] += model.popularity[learnt]
        count = len(topics.cues)
        self._owners = csr_array((np.ones(count, np.float32), (range(count), topics.cue_topics)))

    def scores(self, vectors: Vectors, cues: Cues) -> Scores:
        cued = cues.strengths @ self._owners
        cued.data **= 0.7
        parts = (
            cued.toarray(),
            vectors @ self._described.T,
            vectors @ self.examples.T,
            vectors @ self._sections.T,
        )
        weights = _CUES, _DESCRIPTION, _EXAMPLES, _SECTION
        odds = self._bias + sum(weight * part for weight, part in zip(weights, parts, strict=True))
        return Scores(np.asarray(odds, np.float32), *parts)

    def assign(self, vectors: Vectors, cues: Cues) -> NDArray[np.bool_]:
        """Documents by topics: the narrowest topics that each is about."""

        def best(values: Vectors) -> Vectors:
            return np.asarray(values.max(axis=1, keepdims=True))

        scores, lineages = self.scores(vectors, cues), self._topics.lineages
        probability = softmax(scores.odds, axis=1) @ lineages
        chosen = probability >= np.minimum(_PROBABLE, best(probability))
        rivalry = _SHARE_OF_BEST_CUES * np.minimum(np.log(cues.lengths) / 2, 1)[:, None]
        chosen |= (
            (scores.cues >= np.maximum(_STRONG_CUES, rivalry * best(scores.cues)))
            & (scores.odds >= best(scores.odds) - _WITHIN_ODDS)
            & (scores.examples > _LIKE_EXAMPLES)
            & (scores.description > _LIKE_DESCRIPTION)
        )
        is_section = self._topics.sections == np.arange(len(self._topics.sections))
        likest = scores.section > np.maximum(_LIKE_SECTION, _NEARLY * best(scores.section))
        chosen |= is_section & likest & (probability >= _POSSIBLE)
        chosen &= np.hstack([vectors, scores.cues]).any(
            axis=1, keepdims=True
        )  # No evidence, no topic.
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
        tfidf, cues = self._space.tfidf(documents), find_cues(documents, self._topics)
        found: list[list[Mention]] = [[] for _ in documents]
        assigned = self._scorer.assign(in_context(self._space.embed(tfidf), self._space), cues)
        strengths = cues.strengths
        for row, topic in np.argwhere(assigned).tolist():
            span = slice(*strengths.indptr[row : row + 2])
            words = tuple(
                self._topics.cues[cue]
                for cue in strengths.indices[span][
                    np.argsort(-strengths.data[span], kind="stable")
                ].tolist()
                if topic in self._cue_lineages[self._topics.cue_topics[cue]]
            )
            words = words or self._space.telling_words(tfidf, row, self._scorer.examples[topic])
            found[row].append(Mention(self._topics.terms[topic], words[:4], 1.0))
        return found
