"""The `stories` extractor: events that news knows by a phrase, such as "the Paris attacks"."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.sparse import csc_array

from indexer.analysis import aboutness
from indexer.analysis.matrices import incidence
from indexer.analysis.phrases import PhraseTable
from indexer.analysis.topics.space import Space, Vectors
from indexer.document import Document
from indexer.terms import Mention, Term, term_key

_ENOUGH = 1.7


class Story(NamedTuple):
    label: str
    names: list[str]  # Paris
    nouns: list[str]  # attacks, massacre
    least_likeness: float  # Not every attack in Paris is this one.


@dataclass
class StoryModel:
    stories: list[Story]
    directions: Vectors  # of each story's articles


class StoryExtractor:
    """Few articles on a story use its phrase, so its name and its noun may stand apart."""

    def __init__(self, model: StoryModel, space: Space) -> None:
        self._model, self._space = model, space
        words = sorted({word for one in model.stories for word in (*one.names, *one.nouns)})
        self._table = PhraseTable(words)
        self._places = {word: self._table.place(word) for word in words}
        self._names = self._by_story(story.names for story in model.stories)
        self._nouns = self._by_story(story.nouns for story in model.stories)
        self._terms = [Term("event", term_key(one.label), one.label) for one in model.stories]
        self._least = np.array([story.least_likeness for story in model.stories])

    def _by_story(self, lists: Iterable[list[str]]) -> csc_array:
        """Words by stories."""
        rows = ([self._places[word] for word in words] for words in lists)
        return incidence(rows, self._table.size).T

    def extract(self, documents: Sequence[Document]) -> list[list[Mention]]:
        strengths, lengths = aboutness.emphasis(self._table.find(documents), documents)
        both = np.sqrt((strengths @ self._names).multiply(strengths @ self._nouns).toarray())
        likeness = self._space.place(documents)[1] @ self._model.directions.T
        odds = aboutness.odds(both, lengths[:, None], likeness)
        found: list[list[Mention]] = [[] for _ in documents]
        for row, column in np.argwhere((both > 0) & (likeness >= self._least)).tolist():
            story, used = self._model.stories[column], strengths[[row]].indices
            words = (word for word in story.names + story.nouns if self._places[word] in used)
            weight = math.exp(odds[row, column] - _ENOUGH)
            found[row].append(Mention(self._terms[column], tuple(words), weight))
        return found
