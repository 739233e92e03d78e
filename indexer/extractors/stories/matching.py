"""Which articles belong to each of a corpus's running stories."""

from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from indexer.annotators.events.reports import cosines, day_numbers, last_hashes, word_hashes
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


def story_mentions(
    stories: Sequence[Story], reports: Sequence[Report], documents: Sequence[Document]
) -> list[list[Mention]]:
    """The stories of each article."""
    signatures = [bytes.fromhex(story.signature) for story in stories]
    alike, days = cosines([one.signature for one in reports], signatures), day_numbers(reports)
    hashes = last_hashes({word for story in stories for word in story.term.label.split()})
    found: list[list[Mention]] = [[] for _ in reports]
    for row in np.flatnonzero((alike >= _LEAST_COSINE).any(axis=1)).tolist():
        opening = set(word_hashes(documents[row].codes[:_OPENING_WORDS]).tolist())
        best: dict[Term, Mention] = {}
        for column in np.flatnonzero(alike[row] >= _LEAST_COSINE).tolist():
            story = stories[column]
            label = content(story.term.label.split())
            used = tuple(word for word in label if hashes[word] in opening)
            least = _least_cosine(story, used, days[row] if reports[row].day else None)
            # The words of a name would be taken for its aliases.
            words = used if any(map(str.islower, label)) else (story.term.label,)
            mention = Mention(story.term, words, float(alike[row, column]) / least)
            best[story.term] = max(mention, best.get(story.term, mention), key=_weight)
        enough = max(1, _NEAR_THE_BEST * max(map(_weight, best.values())))
        found[row] = [mention for mention in best.values() if mention.weight >= enough]
    return found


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
