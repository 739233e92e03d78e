"""Which phrases like "the Paris attacks" name one story, and which name the same one."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from indexer.annotators.mentions.parsing import Parser
from indexer.extractors.stories.matching import STRESSED, Story, StoryModel
from indexer.extractors.stories.naming import NameModel, Naming
from indexer.extractors.stories.wording import CAMPAIGN_WORDS, FORMULAIC, Phrase
from indexer.terms import Term
from indexer.text.phrases import PhraseTable
from lexicon.folding import term_key
from lexicon.vectors import Vectors, unit
from lexicon.words import singular

_SHARE_OF_USUAL_LIKENESS = 0.8
_LEAST_STRESSED = 0.05  # of the articles with a phrase
_MAIN_STORY = 0.04  # of all articles use its phrases
_SHARED = 0.5  # of a phrase's articles, which make it another phrase for a larger story
_ONE_STORY, _ONE_STORY_OF_A_NAME = 0.82, 0.5  # cosines between two phrases' articles
_LONG_RUNNING = ("wars", "catastrophes", "crises")
_ONE_OF_A_KIND = {"referendum", "by-election"}  # not the election of the same place or year


class _Sample:
    def __init__(self, phrases: Sequence[Phrase], strengths: csr_array, directions: Vectors):
        self.directions, self._users = directions, strengths.T.tocsr()
        self._row = cache(PhraseTable([one.text for one in phrases]).place)

    def stress(self, texts: Iterable[str]) -> Vectors:
        """Each article's stress on these phrases or names."""
        users, total = self._users, np.zeros(len(self.directions), np.float32)
        for row in sorted(set(map(self._row, texts))):
            span = slice(*users.indptr[row : row + 2])
            total[users.indices[span]] += users.data[span]
        return total


class _Thread:
    """Phrases for one story, and what their articles are like."""

    def __init__(self, phrases: list[Phrase], sample: _Sample) -> None:
        self.phrases, self.first, self._sample = phrases, phrases[0], sample
        uses = sample.stress(phrase.text for phrase in phrases)
        rows = np.flatnonzero(uses)
        self.count, self.stressed = len(rows), np.count_nonzero(uses >= STRESSED)
        if self.first.is_an_election:
            # Its news is of the campaign, and not of the inquiries that name it for years after.
            uses *= 0.02 + sample.stress(CAMPAIGN_WORDS) ** 2
        self._weights, self._directions = uses[rows], sample.directions[rows]
        self._sum = self._weights @ self._directions
        self.direction = unit(self._sum)

    @cached_property
    def coherence(self) -> float:
        """The mean cosine between two of its articles."""
        own = self._weights @ self._weights
        return float((self._sum @ self._sum - own) / (self._weights.sum() ** 2 - own))

    @cached_property
    def named(self) -> NDArray[np.intp]:
        """The articles that stress its name, with or without the noun."""
        stress = self._sample.stress(phrase.name or phrase.noun for phrase in self.phrases)
        return np.flatnonzero(stress >= STRESSED)

    @cached_property
    def prevalence(self) -> float:
        """Directions are from the corpus's mean, so those of its main story point nowhere."""
        articles = len(self._sample.directions)
        lasts = self.first.kind in _LONG_RUNNING or not self.first.name
        main = lasts and self.count >= max(_MAIN_STORY * articles, 10)
        return len(self.named) / articles if main else 0

    @cached_property
    def least_likeness(self) -> float:
        # Each against the others, or a small story would expect too much of the rest.
        others = unit(self._sum - self._weights[:, None] * self._directions)
        usual = np.average((self._directions * others).sum(axis=1), weights=self._weights)
        return _SHARE_OF_USUAL_LIKENESS * float(usual)

    def holds(self, articles: NDArray[np.intp]) -> NDArray[np.bool_]:
        likeness = self._sample.directions[articles] @ self.direction + self.prevalence
        return np.asarray(likeness >= self.least_likeness)

    @cached_property
    def members(self) -> set[int]:
        """Roughly the articles that it would get."""
        return set(self.named[self.holds(self.named)].tolist())


def learn_stories(
    phrases: Sequence[Phrase],
    strengths: csr_array,
    directions: Vectors,
    names: NameModel,
    parser: Parser,
) -> StoryModel:
    """`strengths` is articles by phrases."""
    sample, naming = _Sample(phrases, strengths, directions), Naming(names, parser)
    wordings: dict[tuple[str, str], list[Phrase]] = defaultdict(list)
    for phrase in phrases:
        if phrase.noun and naming.coherence_needed(phrase) is not None:
            wordings[naming.subject(phrase), singular(phrase.noun.split()[-1])].append(phrase)
    threads = [_Thread(found, sample) for found in wordings.values()]
    groups: list[list[_Thread]] = []
    for thread in sorted(threads, key=lambda thread: -thread.count):
        if _is_a_story(thread, naming):
            same = (g for g in groups if any(_one_story(one, thread, naming) for one in g[:2]))
            if group := next(same, None):
                group.append(thread)
            else:
                groups.append([thread])

    model = StoryModel([], np.zeros((len(groups), directions.shape[1]), np.float32), [])
    for group, direction in zip(groups, model.directions, strict=True):
        whole = _Thread([phrase for thread in group for phrase in thread.phrases], sample)
        direction[:] = whole.direction
        model.stories.append(_story(whole, group, sample, naming))
        model.superseded += _superseded(whole, sample, names)
    return model


def _is_a_story(thread: _Thread, naming: Naming) -> bool:
    first = thread.first
    if thread.count < naming.uses_needed(first) or not any(
        map(naming.stands_alone, thread.phrases)
    ):
        return False
    # At home, "the US election" is whichever was the last. But a country's news can be of its war.
    if naming.is_at_home(first) and not (first.kind == "wars" and thread.prevalence):
        return False
    # News of Iran recalls the Iranian revolution, but never leads with it.
    recalled = thread.stressed < max(2, _LEAST_STRESSED * thread.count)
    overshadowed = naming.may_be_history(first) and len(thread.named) > 3 * thread.count
    if recalled and (overshadowed or first.name.isdigit()):
        return False
    if thread.prevalence and not first.name:  # Political news is all of the general election.
        return bool(thread.members)
    needed = min(naming.coherence_needed(phrase) or 0 for phrase in thread.phrases)
    return (not needed or thread.coherence + thread.prevalence >= needed) and bool(thread.members)


def _one_story(one: _Thread, other: _Thread, naming: Naming) -> bool:
    """`one` has more articles."""
    first, second = one.first, other.first
    if first.noun != second.noun and not _ONE_OF_A_KIND.isdisjoint((first.noun, second.noun)):
        return False
    likeness, kinds = float(one.direction @ other.direction), {first.kind, second.kind}
    shared = len(one.members & other.members) > _SHARED * len(other.members)
    if naming.subject(first) == naming.subject(second):
        if "negotiations" in kinds and not kinds <= {"negotiations", "scandals"}:
            return False  # The talks to end a war are a story of their own.
        return kinds in ({"wars"}, {"crises"}) or shared or likeness >= _ONE_STORY_OF_A_NAME
    if len(kinds) > 1 or naming.apart(first, second):
        return False
    if first.noun == second.noun == "pandemic" and not (first.dated or second.dated):
        return True
    by_year = first.kind == "votes" and first.dated != second.dated
    if naming.alike(first, second) or by_year:
        return shared or likeness >= _ONE_STORY_OF_A_NAME
    return shared or first.kind not in FORMULAIC and likeness >= _ONE_STORY


def _story(whole: _Thread, group: list[_Thread], sample: _Sample, naming: Naming) -> Story:
    # A lesser name with much other news counts only in its phrase: Libya, for "the Libya attack".
    telling = [
        phrase
        for thread in group
        if naming.subject(thread.first) == naming.subject(whole.first)
        or thread.count * 2 > group[0].count
        or whole.holds(thread.named).mean() > _SHARED
        for phrase in thread.phrases
    ]
    uses = {phrase: int(np.count_nonzero(sample.stress([phrase.text]))) for phrase in whole.phrases}
    usual = naming.usual(uses)
    return Story(
        naming.label(usual, whole.phrases),
        sorted({name for phrase in telling for name in naming.forms(phrase)}),
        naming.nouns(usual, telling),
        round(whole.least_likeness, 3),
        sorted(phrase.text for phrase in whole.phrases),
        round(group[0].prevalence, 3),
    )


def _superseded(thread: _Thread, sample: _Sample, names: NameModel) -> Iterator[Term]:
    """The Boston Marathon is no second node beside its bombing."""
    for name in sorted({phrase.name for phrase in thread.phrases}):
        term = names.terms.get(term_key(name))
        if term and term.kind == "event":
            held = thread.holds(np.flatnonzero(sample.stress([name]) >= STRESSED))
            if held.sum() > _SHARED * len(held):
                yield term
