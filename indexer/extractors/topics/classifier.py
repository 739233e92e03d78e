"""Which topics of the taxonomy an article is about.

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
from indexer.extractors.topics.cues import CueTable
from indexer.hierarchies.taxonomy import Taxonomy
from indexer.text import aboutness
from indexer.text.aboutness import Emphasis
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
    described = topics.vectors @ space.basis
    blank = TopicModel(described, 0 * described, np.zeros(len(described), np.float32), {})
    scorer = TopicScorer(_from_examples(blank, space, sample, table, topics), space, table, topics)
    filed = vstack([csr_array(scorer.assign(*batch)) for batch in sample]) @ topics.lineages
    strengths = vstack([cues.strengths for _, cues in sample], "csr")
    learnt = table.learn(strengths, (filed > 0).astype(np.float32), encode)
    return _from_examples(replace(blank, cues=learnt), space, sample, table, topics)


def _from_examples(
    model: TopicModel, space: Space, sample: Sample, table: CueTable, topics: Taxonomy
) -> TopicModel:
    prior = _DESCRIPTION_AS_EXAMPLES * model.examples
    for _ in range(_ROUNDS):
        scorer = TopicScorer(model, space, table, topics)
        sums, mass = np.zeros_like(prior), np.ones(len(prior), np.float32)
        for directions, cues in sample:
            vectors = _in_context(directions, space)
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
    def __init__(self, model: TopicModel, space: Space, table: CueTable, topics: Taxonomy) -> None:
        self._topics, self._space, self.owners = topics, space, table.owners(model.cues)
        described = topics.vectors @ space.basis
        examples, self._sections, popularity = model.examples, model.sections, model.popularity
        self._bias = _CORPUS_THEME * topics.vectors @ space.mean + popularity
        self._pull = _DESCRIPTION * described + _EXAMPLES * examples + _SECTION * self._sections
        # Within a section, popularity follows the number of articles won.
        whole = topics.lineages.T @ (np.exp(popularity / _POPULARITY)[:, None] * examples)
        mean = unit(space.mean @ space.basis)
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
