"""The original and the added terms of each article, from which df and df_C are counted."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, partial
from operator import itemgetter
from typing import Any, NamedTuple, Protocol

import ahocorasick

from es_mappings.records import Article
from indexer.steps.dataset import Dataset
from indexer.steps.extraction import Annotations
from indexer.terms import Expansion
from indexer.workers import Part
from lexicon.words import words

Annotated = tuple[Part[list[Article]], Part[list[Annotations]]]  # one batch

_LONGEST_TERM = 200


def counted_form(label: str) -> str:
    """A label as it is counted."""
    return " ".join(words(label))[:_LONGEST_TERM]


class ArticleTerms(NamedTuple):
    key: str  # the article's
    original: set[str]
    added: frozenset[str]  # Only what expansion adds, so that df_C is the sum of two counts.


class Frequencies(NamedTuple):
    original: Mapping[str, int]  # df
    added: Mapping[str, int]  # df_C less df


class TermLister:
    """An article's original terms are its words, and the phrases that some term or context has."""

    def __init__(self, expansion: Expansion) -> None:
        labels = {
            term: {concept.label for _, context in found for concept in context.path}
            for term, found in expansion.items()
        }
        forms = {label: counted_form(label) for label in set[str]().union(*labels.values())}
        self._contexts = {
            term: frozenset(map(forms.__getitem__, found)) - {""} for term, found in labels.items()
        }

    @cached_property
    def candidates(self) -> frozenset[str]:
        """Every term that expansion can add."""
        return frozenset[str]().union(*self._contexts.values())

    @cached_property
    def _phrases(self) -> Any:
        known = {counted_form(term.label) for term in self._contexts if term.kind != "topic"}
        phrases = ahocorasick.Automaton()
        for phrase in known | self.candidates:
            if " " in phrase:
                phrases.add_word(f" {phrase} ", phrase)
        phrases.make_automaton()
        return phrases

    def __call__(self, batch: Annotated) -> Iterator[ArticleTerms]:
        for article, annotations in zip(batch[0].load(), batch[1].load(), strict=True):
            text = words(f"{article.title} {article.text}")
            original = set(text)
            if len(self._phrases):
                original.update(map(itemgetter(1), self._phrases.iter(f" {' '.join(text)} ")))
            contexts = (self._contexts[mention.term] for _, mention in annotations.mentions)
            yield ArticleTerms(article.key, original, frozenset[str]().union(*contexts) - original)


class TermCounter(Protocol):
    def __call__(
        self, corpus: Dataset, batches: Sequence[Annotated], lister: TermLister
    ) -> Frequencies:
        """In how many articles each term is listed."""


def count_in_memory(
    corpus: Dataset, batches: Sequence[Annotated], lister: TermLister
) -> Frequencies:
    """For use without an engine."""
    original, added = Counter[str](), Counter[str]()
    for counts in corpus.map("Counting terms", partial(_count, lister), batches):
        original.update(counts.original)
        added.update(counts.added)
    return Frequencies(original, added)


def _count(lister: TermLister, batch: Annotated) -> Frequencies:
    original, added = Counter[str](), Counter[str]()
    for terms in lister(batch):
        original.update(terms.original)
        added.update(terms.added)
    return Frequencies(original, added)
