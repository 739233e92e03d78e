"""Which articles belong to each of a corpus's running stories."""

from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from indexer.annotators.events.reports import day_numbers, last_hashes, word_hashes, word_matrix
from indexer.document import Document
from indexer.extractors.stories.phrases import content, head
from indexer.results import Report
from indexer.terms import Mention, Term

# An article needs this share of the cosine that the story's own have, within these bounds.
_SHARE_OF_COHESION, _LEAST_COSINE, _MOST_ASKED = 0.6, 0.2, 0.34
# And so many times as much without its name (not every shooting is the one in Las Vegas),
# without its noun (not all news of Las Vegas is of the shooting), or outside its time.
_WITHOUT_ITS_NAME, _WITHOUT_ITS_NOUN, _OUTSIDE_ITS_TIME = 1.8, 1.4, 1.6
_DAYS_BEFORE, _DAYS_AFTER = 7, 45
_OPENING_WORDS = 300
_NEAR_THE_BEST = 0.75  # An article may be in several stories that fit it almost equally.
_weight = attrgetter("weight")


class Story(NamedTuple):
    """One chain of events. Several may share a term."""

    term: Term
    signature: str  # of all its articles, in hexadecimal
    cohesion: float
    first: int  # its first and last days, as `day_numbers`
    last: int


class StoryMatcher:
    def __init__(self, stories: Sequence[Story]) -> None:
        self._stories = stories
        centres, self._words = word_matrix([bytes.fromhex(one.signature) for one in stories])
        self._centres = centres.T.tocsr()
        self._labels = [last_hashes(content(story.term.label.split())) for story in stories]

    def mentions(
        self, reports: Sequence[Report], documents: Sequence[Document]
    ) -> list[list[Mention]]:
        found: list[list[Mention]] = [[] for _ in reports]
        if not self._stories:
            return found
        cosines, days = self._cosines(reports), day_numbers(reports).tolist()
        for row in np.flatnonzero(cosines.max(axis=1) >= _LEAST_COSINE).tolist():
            opening = set(word_hashes(documents[row].codes[:_OPENING_WORDS]).tolist())
            best: dict[Term, Mention] = {}
            for column in np.flatnonzero(cosines[row] >= _LEAST_COSINE).tolist():
                used = tuple(word for word, code in self._labels[column].items() if code in opening)
                story = self._stories[column]
                least = _least_cosine(story, used, days[row] if reports[row].day else None)
                # The words of a name would be taken for its aliases.
                words = used if any(map(str.islower, self._labels[column])) else (story.term.label,)
                mention = Mention(story.term, words, float(cosines[row, column]) / least)
                best[story.term] = max(mention, best.get(story.term, mention), key=_weight)
            enough = max(1, _NEAR_THE_BEST * max(map(_weight, best.values())))
            found[row] = [mention for mention in best.values() if mention.weight >= enough]
        return found

    def _cosines(self, reports: Sequence[Report]) -> NDArray[np.float32]:
        own, words = word_matrix([report.signature for report in reports])
        slots = (np.searchsorted(self._words, words) % len(self._words))[own.indices]
        shared = self._words[slots] == words[own.indices]
        aligned = csr_array(
            (own.data * shared, slots, own.indptr), (len(reports), len(self._words))
        )
        return np.asarray((aligned @ self._centres).toarray())


def _least_cosine(story: Story, used: Sequence[str], day: int | None) -> float:
    """For an article that uses these words of the label."""
    least = min(max(_SHARE_OF_COHESION * story.cohesion, _LEAST_COSINE), _MOST_ASKED)
    noun = head(story.term.label.split())
    if noun not in used:
        least *= _WITHOUT_ITS_NOUN
    if {*used} <= {noun}:
        least *= _WITHOUT_ITS_NAME
    if day is not None and not story.first - _DAYS_BEFORE <= day <= story.last + _DAYS_AFTER:
        least *= _OUTSIDE_ITS_TIME
    return least
