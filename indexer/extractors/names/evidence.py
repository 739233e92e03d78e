"""What a corpus says about each name that is prominent in some article."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from indexer.annotators.mentions.parsing import Parser
from indexer.annotators.mentions.uses import Use
from indexer.document import Document
from indexer.extractors.names.word_vectors import word_vectors
from lexicon.vectors import Vectors

_MOST_CONTEXTS, _MOST_CONTEXTS_A_BATCH = 30, 10
_MOST_NEW_NAMES = 150_000  # at about 1.5 kB each
_WINDOW = 60  # characters on each side


class MentionContext(NamedTuple):
    before: str
    after: str


@dataclass(slots=True)
class Evidence:
    """All counts are of articles."""

    articles: int = 0
    prominent: int = 0
    headlines: int = 0
    repeated: int = 0
    titled: int = 0
    company: int = 0
    spellings: dict[str, int] = field(default_factory=dict)
    short_forms: dict[str, int] = field(default_factory=dict)
    contexts: list[MentionContext] = field(default_factory=list)
    leads: Vectors | float = 0.0  # the sum of the lead vectors where it is prominent

    def update(self, other: "Evidence") -> None:
        self.articles += other.articles
        self.prominent += other.prominent
        self.headlines += other.headlines
        self.repeated += other.repeated
        self.titled += other.titled
        self.company += other.company
        _count(self.spellings, other.spellings)
        _count(self.short_forms, other.short_forms)
        self.contexts += other.contexts[: _MOST_CONTEXTS - len(self.contexts)]
        self.leads = self.leads + other.leads

    @property
    def name(self) -> str:
        """The usual spelling, where accents count for more than their absence."""
        counts = self.spellings
        return max(sorted(counts), key=lambda name: counts[name] * (1 if name.isascii() else 8))

    def followed_by(self, pattern: re.Pattern[str]) -> float:
        """The share of the contexts in which the pattern comes next."""
        found = sum(bool(pattern.match(context.after)) for context in self.contexts)
        return found / max(len(self.contexts), 1)

    def preceded_by(self, pattern: re.Pattern[str]) -> float:
        found = sum(bool(pattern.search(context.before)) for context in self.contexts)
        return found / max(len(self.contexts), 1)


def _count(totals: dict[str, int], more: Mapping[str, int]) -> None:
    for name, count in more.items():
        totals[name] = totals.get(name, 0) + count


def pooled(parts: Iterable[Evidence]) -> Evidence:
    total = Evidence()
    for part in parts:
        total.update(part)
    return total


def merged(batches: Iterable[dict[str, Evidence]]) -> dict[str, Evidence]:
    """The evidence of a corpus, from that of its batches, which it takes over."""
    evidence: dict[str, Evidence] = {}
    most = _MOST_NEW_NAMES
    for batch in batches:
        for key, more in batch.items():
            if evidence.setdefault(key, more) is not more:
                evidence[key].update(more)
        if len(evidence) > most:  # Lossy counting: most names are met once and never again.
            evidence = {key: found for key, found in evidence.items() if found.articles > 1}
            most = len(evidence) + _MOST_NEW_NAMES
    return evidence


def gather_evidence(
    documents: Sequence[Document], names: Sequence[Mapping[str, Use]], parser: Parser
) -> dict[str, Evidence]:
    """By the key of each name. `names` has each document's uses."""
    rows: dict[str, list[int]] = {}
    for row, (document, uses) in enumerate(zip(documents, names, strict=True)):
        for name, use in uses.items():
            if document.prominence(use.offsets) >= 1:
                rows.setdefault(parser.key(name), []).append(row)
    leads = word_vectors().leads(documents)
    evidence = {
        key: Evidence(prominent=len(found), leads=leads[found].sum(axis=0))
        for key, found in rows.items()
    }
    for document, uses in zip(documents, names, strict=True):
        for name, use in uses.items():
            if known := evidence.get(parser.key(name)):
                _note(known, document, name, use)
    return evidence


def _note(evidence: Evidence, document: Document, name: str, use: Use) -> None:
    evidence.articles += 1
    evidence.headlines += 0 in use.offsets
    evidence.repeated += len(use.offsets) > 2
    evidence.titled += use.titled
    evidence.company += use.company
    evidence.spellings[name] = evidence.spellings.get(name, 0) + 1
    for short in use.short_forms:
        evidence.short_forms[short] = evidence.short_forms.get(short, 0) + 1
    if len(evidence.contexts) < _MOST_CONTEXTS_A_BATCH and (
        context := first_context(document, name, use)
    ):
        evidence.contexts.append(context)


def first_context(document: Document, name: str, use: Use) -> MentionContext | None:
    """The words around the first use in the body, where news introduces a name."""
    start = min(filter(None, use.offsets), default=0)
    text, words = document.text, name.split()
    first, last = (document.body_start, len(text)) if start else (0, document.body_start)
    # An offset is that of the whole run, and a line may break inside the name.
    at = text.find(words[0], start, min(start + 2 * _WINDOW, last))
    if at < 0:
        return None
    end = at + len(name)
    return MentionContext(text[max(at - _WINDOW, first) : at], text[end : min(end + _WINDOW, last)])
