"""Which articles are about each of the stories that a corpus has."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

import numpy as np
from scipy.sparse import csc_array

from discovery.matrices import incidence
from indexer.annotators.mentions.grammar import story_kind
from indexer.document import Document
from indexer.extractors.stories.wording import FORMULAIC
from indexer.terms import Mention, Term
from indexer.text import aboutness
from indexer.text.phrases import PhraseTable
from lexicon.folding import term_key
from lexicon.vectors import Vectors

_ENOUGH = 1.7
STRESSED = 0.58  # in the lead, or twice, or in a brief
_PHRASE_STRESSED = 0.85  # in the headline, or in the lead and again


class Story(NamedTuple):
    label: str
    names: list[str]  # Paris
    nouns: list[str]  # attacks, massacre
    least_likeness: float  # Not every attack in Paris is this one.
    phrases: list[str]  # the Paris attacks, the attacks in Paris
    prevalence: float  # its share of a corpus that is largely about it

    @property
    def term(self) -> Term:
        return Term("event", term_key(self.label), self.label)


@dataclass
class StoryModel:
    stories: list[Story]
    directions: Vectors  # of each story's articles
    superseded: list[Term]  # named events that are in the news only for one of the stories

    @property
    def terms(self) -> dict[str, Term]:
        """By the key of each phrase, any of which may be the label in another build."""
        return {term_key(text): story.term for story in self.stories for text in story.phrases}


class StoryMatcher:
    """Few articles on a story use its phrase, so its name and its noun may stand apart."""

    def __init__(self, model: StoryModel) -> None:
        self._model = model
        words = sorted({w for one in model.stories for w in (*one.names, *one.nouns, *one.phrases)})
        self._table = PhraseTable(words)
        self._places = {word: self._table.place(word) for word in words}
        self._names = self._by_story(story.names for story in model.stories)
        self._nouns = self._by_story(story.nouns for story in model.stories)
        self._phrases = self._by_story(story.phrases for story in model.stories)
        self._prevalence = np.array([story.prevalence for story in model.stories])
        series = [(story_kind(one.label), one.label[0].isdigit()) for one in model.stories]
        self._rivals = [
            [at for at, own in enumerate(series) if own == (kind, dated)]
            for kind, dated in product(FORMULAIC, (False, True))
        ]
        self._terms = [story.term for story in model.stories]
        self._least = np.array([story.least_likeness for story in model.stories])

    def _by_story(self, lists: Iterable[Sequence[str]]) -> csc_array:
        """Words by stories."""
        rows = (map(self._places.__getitem__, words) for words in lists)
        return incidence(rows, self._table.size).T

    def mentions(self, documents: Sequence[Document], directions: Vectors) -> list[list[Mention]]:
        strengths, lengths = aboutness.emphasis(self._table.find(documents), documents)
        names, nouns = ((strengths @ words).toarray() for words in (self._names, self._nouns))
        # However much an article says of primaries, it takes more than a word of this one's state.
        weaker = np.minimum(names, nouns)
        both = np.sqrt(names * weaker) * (weaker >= STRESSED)
        likeness = directions @ self._model.directions.T
        likeness += self._prevalence
        odds = aboutness.odds(both, lengths[:, None], likeness)
        weights = np.maximum(
            np.exp(odds - _ENOUGH) * ((both > 0) & (likeness >= self._least)),
            (strengths @ self._phrases).toarray()
            / _PHRASE_STRESSED
            * (likeness >= self._least / 2),
        )
        # Reports of one election or shooting recall others, but name their own most.
        for rivals in self._rivals:
            claims = names[:, rivals] * (weights[:, rivals] >= 1)
            weights[:, rivals] *= claims >= claims.max(axis=1, keepdims=True, initial=0)
        found: list[list[Mention]] = [[] for _ in documents]
        for row, column in np.argwhere(weights >= 1).tolist():
            story = self._model.stories[column]
            used = strengths.indices[slice(*strengths.indptr[row : row + 2])]
            words = (word for word in story.names + story.nouns if self._places[word] in used)
            found[row].append(
                Mention(self._terms[column], tuple(words), weights[row, column].item())
            )
        return found
