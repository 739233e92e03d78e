"""The `stories` extractor: running stories, such as "Paris attacks" or "Iran nuclear deal"."""

import math
from collections.abc import Callable, Container, Mapping, Sequence
from functools import cached_property, partial

from indexer.annotators.events.reports import cosines, day_numbers
from indexer.components import Batch, BuiltIn, Extractor, Sample
from indexer.extractors.stories.chaining import Chain, chains
from indexer.extractors.stories.labels import WEIGHTS, Coverage, Labeller, columns
from indexer.extractors.stories.matching import Story, story_mentions
from indexer.extractors.stories.phrases import key
from indexer.hierarchies.kinds import story_kind
from indexer.sampling import spread
from indexer.scorer import Scorer
from indexer.terms import Mention, Term
from lexicon.folding import term_key

_FEWEST_REPORTS = 4
_MOST_STORIES = 2000
_ARTICLES_READ = 24  # for each story's label
_HEADLINE, _LEAD = 100, 700  # characters
_LAST_BUILDS_LABEL = 0.35  # added to its probability, so that a rebuild keeps it
# The cosine at which two chains are one story: if one label would fit both, or else if they are of
# one kind and at most so many days apart.
_SAME_LABEL, _SAME_KIND, _DAYS_APART = 0.2, 0.6, 120

Scored = list[tuple[float, Term]]


class StoryExtractor(BuiltIn, Extractor):
    name = "stories"
    needs = ("reports", "events", "mentions", "names")
    sample_articles = None
    stories_: list[Story]
    other_keys_: dict[str, Term]

    def fit(self, sample: Sample) -> None:
        found, coverage = self.coverage(sample)
        scored = sample.map_items("Labelling stories", self._scored, coverage, 50)
        self.stories_, self.other_keys_ = labelled(found, scored, sample.had_node)

    def transform(self, batch: Batch) -> list[list[Mention]]:
        return story_mentions(self.stories_, batch["reports"], batch.documents)

    def aliases(self, term: Term, spellings: Sequence[str]) -> Sequence[str]:
        return [spelling for spelling in spellings if spelling not in term.label]

    def other_keys(self) -> Mapping[str, Term]:
        return self.other_keys_

    def coverage(self, sample: Sample) -> tuple[list[Chain], list[Coverage]]:
        reports, events = self.needed["events"].evidence
        found = chains(reports, events, max(_FEWEST_REPORTS, sample.support))[:_MOST_STORIES]
        read = [spread(chain.reports, _ARTICLES_READ) for chain in found]
        task = partial(_openings, {report.key for some in read for report in some})
        openings = {k: text for part in sample.map("Reading stories", task) for k, text in part}
        texts = ([openings[report.key] for report in some] for some in read)
        return found, [
            Coverage(some, chain.signature, len(chain.reports), chain.cohesion)
            for chain, some in zip(found, texts, strict=True)
        ]

    @cached_property
    def labeller(self) -> Labeller:
        return Labeller(self.needed["mentions"].parser, self.needed["names"].model_.terms)

    def _scored(self, stories: Sequence[Coverage]) -> list[Scored]:
        scored, scorer = [], Scorer.load(WEIGHTS)
        for labels, named in map(self.labeller.candidates, stories):
            # A chain brings a storm more of its articles, but a league only one club's.
            if named and self.needed["names"].model_.kinds[named.key] != "competitions":
                scored.append([(1.0, named)])
                continue
            chances = scorer.probabilities(columns(labels)).tolist() if labels else []
            terms = (Term("event", term_key(label.text), label.text) for label in labels)
            scored.append([*zip(chances, terms, strict=True)])
        return scored


def labelled(
    found: Sequence[Chain], scored: Sequence[Scored], had_node: Callable[[str], bool]
) -> tuple[list[Story], dict[str, Term]]:
    """The chains that have a good label, and their terms by the keys of their other good labels."""
    stories: list[Story] = []
    terms: dict[tuple[str, ...], Term] = {}
    other_keys: dict[str, Term] = {}
    for chain, options in zip(found, scored, strict=True):
        ranked = sorted(
            ((chance + _LAST_BUILDS_LABEL * had_node(term.key), term) for chance, term in options),
            reverse=True,
        )
        if good := [term for chance, term in ranked if chance >= _good_enough(len(chain.reports))]:
            first, last = day_numbers(chain.reports)[[0, -1]].tolist()
            story = Story(good[0], chain.signature.hex(), chain.cohesion, first, last)
            term = _of_a_longer_chain(story, good, stories) or good[0]
            term = terms.setdefault(key(term.key.split()), term)
            stories.append(story._replace(term=term))
            other_keys = {other.key: term for other in good} | other_keys
    return stories, other_keys


def _good_enough(reports: int) -> float:
    """The probability that a label needs. A small story is less missed than a large one."""
    return max(0.3, 0.78 - 0.15 * math.log(reports))


def _of_a_longer_chain(story: Story, good: Sequence[Term], longer: Sequence[Story]) -> Term | None:
    """One story is not both "Gaza truce" and "Gaza truce deal", or "Tax bill" and "Tax reform"."""
    own, kind = [{*key(term.key.split())} for term in good], story_kind(story.term.label)
    needed = []
    for other in longer:
        words = {*key(other.term.key.split())}
        near = max(story.first - other.last, other.first - story.last) <= _DAYS_APART
        if words in own or words < own[0] or own[0] < words:
            needed.append((_SAME_LABEL, other))
        elif near and kind and story_kind(other.term.label) is kind:
            needed.append((_SAME_KIND, other))
    signatures = [bytes.fromhex(other.signature) for _, other in needed]
    [found] = cosines([bytes.fromhex(story.signature)], signatures)
    pairs = zip(needed, found, strict=True)
    return next((other.term for (least, other), cosine in pairs if cosine >= least), None)


def _openings(wanted: Container[str], batch: Batch) -> list[tuple[str, tuple[str, str]]]:
    """An article with no headline has its first words for one."""
    return [
        (one.key, (one.title or one.body[:_HEADLINE], one.body[:_LEAD]))
        for one in batch.documents
        if one.key in wanted
    ]
