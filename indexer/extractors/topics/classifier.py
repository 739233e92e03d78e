"""The `topics` extractor: which topics of the taxonomy an article is about.

Topics first compete for an article, on their cue words, its likeness to their descriptions, and
its likeness to the articles that they have already won. Each is then judged alone, so that an
article can have several.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack
from scipy.special import softmax

from indexer.annotators.embedding import Space
from indexer.document import Document
from indexer.extractors.topics.cues import CueTable
from indexer.hierarchies.taxonomy import Taxonomy, taxonomy
from indexer.terms import Mention
from indexer.text import aboutness
from indexer.text.aboutness import Emphasis
from lexicon import Lexicon
from lexicon.vectors import Vectors, unit

# The weights of the evidence in the competition, in log odds.
_CUES, _DESCRIPTION, _CORPUS_THEME, _EXAMPLES, _SECTION = 2.0, 8.5, 8.0, 7.5, 4.0
_POPULARITY, _SECTION_POPULARITY = 0.45, 0.7
# An article is more than its difference from the corpus's mean, or in a corpus of sport
# nothing would look like sport.
_SHARE_OF_MEAN = 0.6
_ROUNDS = 2
_DESCRIPTION_AS_EXAMPLES = 5

# And in the judgement, where the odds of aboutness are added to them.
_WON, _SECTION_WON, _TOP_LEVEL, _ENOUGH = 1.5, 0.2, 1.3, 2.05
_MERELY_ITS_SECTION = 2.3  # Likeness that the whole section shares says nothing for one topic.


@dataclass
class TopicModel:
    topics: list[str]  # the taxonomy's keys when this was learnt
    space: Space
    examples: Vectors  # the mean of each topic's articles
    sections: Vectors  # and of its top-level topic's
    popularity: Vectors  # in log odds
    cues: dict[str, str]  # the key of the topic that each of these words points to


Sample = Sequence[tuple[Vectors, Emphasis]]  # batches of articles' directions and cues


def learn_topics(
    space: Space,
    sample: Sample,
    table: CueTable,
    topics: Taxonomy,
    encode: Callable[[Sequence[str]], Vectors],
) -> TopicModel:
    """Start from the descriptions, then let each topic learn from the articles that it wins."""
    described, keys = topics.vectors @ space.basis, list(topics.places)
    blank = TopicModel(keys, space, described, 0 * described, np.zeros(len(keys), np.float32), {})
    scorer = TopicScorer(_from_examples(blank, sample, table, topics), table, topics)
    filed = vstack([csr_array(scorer.assign(*batch)) for batch in sample]) @ topics.lineages
    strengths = vstack([cues.strengths for _, cues in sample], "csr")
    learnt = table.learn(strengths, (filed > 0).astype(np.float32), encode)
    return _from_examples(replace(blank, cues=learnt), sample, table, topics)


def _from_examples(
    model: TopicModel, sample: Sample, table: CueTable, topics: Taxonomy
) -> TopicModel:
    prior = _DESCRIPTION_AS_EXAMPLES * model.examples
    for _ in range(_ROUNDS):
        scorer = TopicScorer(model, table, topics)
        sums, mass = np.zeros_like(prior), np.ones(len(prior), np.float32)
        for directions, cues in sample:
            vectors = _in_context(directions, model.space)
            won = scorer.compete(vectors, cues.strengths @ scorer.owners)
            sums, mass = sums + won.T @ vectors, mass + won.sum(axis=0)
        of_section = (mass @ topics.lineages)[topics.sections]
        model = replace(
            model,
            examples=unit(sums + prior),
            sections=unit(topics.lineages.T @ sums + prior)[topics.sections],
            popularity=_POPULARITY * np.log(mass) + _SECTION_POPULARITY * np.log(of_section),
        )
    return model


def _in_context(directions: Vectors, space: Space) -> Vectors:
    """An article with no known word stays at zero."""
    known = directions.any(axis=1, keepdims=True)
    return unit(directions + _SHARE_OF_MEAN * known * (space.mean @ space.basis))


class TopicScorer:
    def __init__(self, model: TopicModel, table: CueTable, topics: Taxonomy) -> None:
        self._topics, self._space, self.owners = topics, model.space, table.owners(model.cues)
        described = topics.vectors @ model.space.basis
        examples, self._sections = described.copy(), np.zeros_like(described)
        popularity = np.zeros(len(described), np.float32)
        # By key, because a later release's taxonomy may file under an earlier one's model.
        for learnt, key in enumerate(model.topics):
            if (place := topics.places.get(key)) is not None:
                examples[place] = model.examples[learnt]
                self._sections[place] = model.sections[learnt]
                popularity[place] = model.popularity[learnt]
        self._bias = _CORPUS_THEME * topics.vectors @ model.space.mean + popularity
        self._pull = _DESCRIPTION * described + _EXAMPLES * examples + _SECTION * self._sections
        # Within a section, popularity follows the number of articles won.
        whole = topics.lineages.T @ (np.exp(popularity / _POPULARITY)[:, None] * examples)
        mean = unit(model.space.mean @ model.space.basis)
        self.directions = unit(whole - np.outer(whole @ mean, mean))

    def compete(self, vectors: Vectors, by_topic: csr_array) -> Vectors:
        """Documents by topics: the probability that each is the main one, given its cues."""
        odds = self._bias + _CUES * by_topic.power(0.7).toarray() + vectors @ self._pull.T
        return np.asarray(softmax(odds, axis=1), np.float32)

    def assign(self, directions: Vectors, cues: Emphasis) -> NDArray[np.bool_]:
        """Documents by topics: the narrowest topics that each is about."""
        lineages, sections = self._topics.lineages, self._topics.sections
        vectors = _in_context(directions, self._space)
        by_topic = cues.strengths @ self.owners
        won, cued = self.compete(vectors, by_topic) @ lineages, (by_topic @ lineages).toarray()
        odds = (
            aboutness.odds(cued, cues.lengths[:, None], directions @ self.directions.T)
            + _WON * np.sqrt(won)
            + _SECTION_WON * np.log(won[:, sections] + 1e-6)
            + _TOP_LEVEL * (sections == np.arange(len(sections)))
            - _MERELY_ITS_SECTION * vectors @ self._sections.T
        )
        chosen = (odds >= _ENOUGH) | (won >= won.max(axis=1, keepdims=True))
        chosen &= np.hstack([vectors, cued]).any(axis=1, keepdims=True)  # No evidence, no topic.
        narrowest: NDArray[np.bool_] = chosen & (chosen.astype(np.float32) @ lineages == 1)
        return narrowest


class TopicExtractor:
    def __init__(self, model: TopicModel, lexicon: Lexicon) -> None:
        self._space, self._topics = model.space, taxonomy(lexicon)
        self._table = CueTable(self._topics, list(model.cues))
        self._scorer = TopicScorer(model, self._table, self._topics)
        supported = self._scorer.owners @ self._topics.lineages
        self._supports = set(zip(*(side.tolist() for side in supported.nonzero()), strict=True))

    def extract(self, documents: Sequence[Document]) -> list[list[Mention]]:
        (tfidf, directions), cues = self._space.place(documents), self._table.find(documents)
        found: list[list[Mention]] = [[] for _ in documents]
        strengths = cues.strengths
        for row, topic in np.argwhere(self._scorer.assign(directions, cues)).tolist():
            span = slice(*strengths.indptr[row : row + 2])
            words = tuple(
                self._table.phrases[cue]
                for cue in strengths.indices[span][
                    np.argsort(-strengths.data[span], kind="stable")
                ].tolist()
                if (cue, topic) in self._supports
            )
            words = words or self._space.telling_words(tfidf, row, self._scorer.directions[topic])
            found[row].append(Mention(self._topics.terms[topic], words[:4], 1.0))
        return found
