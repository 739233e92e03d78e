"""What a corpus says about each name that is prominent in some article."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from indexer.annotators.embedding import directions
from indexer.annotators.mentions.parsing import Parser
from indexer.components import Batch
from indexer.document import Document, prominence
from lexicon.arrays import Groups, Ints, numbered
from lexicon.vectors import Vectors

_MOST_CONTEXTS, _MOST_CONTEXTS_A_BATCH = 60, 10
_MOST_NEW_NAMES = 150_000  # at about 2 kB each
_WINDOW = 60  # characters on each side

MentionContext = tuple[str, str]
BEFORE, AFTER = range(2)


@dataclass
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
    leads: Vectors | float = 0.0  # the sum of the directions of the articles where it is prominent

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

    def share(self, pattern: re.Pattern[str], side: int) -> float:
        """Of the contexts, those that have the pattern on this side: `BEFORE` or `AFTER`."""
        found = sum(bool(pattern.search(context[side])) for context in self.contexts)
        return found / max(len(self.contexts), 1)


def _count(totals: dict[str, int], more: Mapping[str, int]) -> None:
    for name, count in more.items():
        totals[name] = totals.get(name, 0) + count


def pooled(parts: Iterable[Evidence]) -> Evidence:
    total = Evidence()
    for part in parts:
        total.update(part)
    return total


class Sightings(NamedTuple):
    """A batch's evidence. The vectors are quicker to send in one array, as float16."""

    keys: list[tuple[str, int]]  # each with the row of its first article
    evidence: list[Evidence]
    leads: Vectors

    def items(self) -> Iterator[tuple[str, int, Evidence]]:
        for (key, row), evidence, leads in zip(*self, strict=True):
            evidence.leads = leads.copy()
            yield key, row, evidence


def merged(batches: Iterable[Sightings]) -> dict[str, Evidence]:
    """The evidence of a corpus, by the key of each name."""
    evidence: dict[str, Evidence] = {}
    most = _MOST_NEW_NAMES
    for batch in batches:
        for key, _, more in batch.items():
            if (known := evidence.setdefault(key, more)) is not more:
                # A sixth of the room left: a batch's articles are often of one section or series.
                del more.contexts[(_MOST_CONTEXTS - len(known.contexts)) // 6 + 1 :]
                known.update(more)
        if len(evidence) > most:  # Lossy counting: most names are met once and never again.
            evidence = {key: found for key, found in evidence.items() if found.articles > 1}
            most = len(evidence) + _MOST_NEW_NAMES
    return evidence


def sightings(batch: Batch, parser: Parser, apart: Ints | None = None) -> Sightings:
    """Of the names that are prominent in one of the articles, or else of each use in `apart`."""
    documents, uses = batch.documents, batch["mentions"]
    keys, key_of = numbered([*map(parser.key, uses.names)])
    key_of, first = key_of[uses.name], np.where(uses.in_headline, 0, uses.first - uses.start)
    prominent = prominence(uses.count, first, uses.end - uses.start) >= 1
    chosen = np.flatnonzero(np.isin(key_of, key_of[prominent])) if apart is None else apart
    groups = Groups(key_of[chosen], 0 if apart is None else uses.row[chosen])
    facts = prominent, uses.in_headline > 0, uses.count > 2, uses.titled, uses.company
    counts = np.array([groups.sum(), *(groups.sum(fact[chosen]) for fact in facts)], int)
    found = [Evidence(*row) for row in counts.T.tolist()]
    of_use = dict(zip(chosen.tolist(), map(found.__getitem__, groups.of.tolist()), strict=True))
    for use, short in uses.short_forms():
        if use in of_use:
            _count(of_use[use].short_forms, {short: 1})
    # News introduces a name where the body first gives it in full.
    owner = uses.groups.of
    ranks = uses.groups.ranks(uses.written != uses.name[owner], uses.offsets < uses.start[owner])
    offsets = uses.groups.max(uses.offsets * (ranks == 0))
    columns = (part[chosen].tolist() for part in (uses.row, uses.name, offsets))
    for evidence, row, number, start in zip(of_use.values(), *columns, strict=True):
        name = uses.names[number]
        evidence.spellings[name] = evidence.spellings.get(name, 0) + 1
        if len(evidence.contexts) < _MOST_CONTEXTS_A_BATCH:
            evidence.contexts.append(_context(documents[row], start, start + len(name)))
    cells, shape = (prominent[chosen], (groups.of, uses.row[chosen])), (len(found), len(documents))
    leads = csr_array(cells, shape, np.float32) @ directions(batch["embedding"].embeddings)
    firsts = np.transpose([key_of, uses.row])[chosen[groups.first]].tolist()
    return Sightings([(keys[key], row) for key, row in firsts], found, leads.astype(np.float16))


def _context(document: Document, start: int, end: int) -> MentionContext:
    text, body = document.text, document.body_start
    if start < body:
        return text[max(start - _WINDOW, 0) : start], text[end : min(end + _WINDOW, body)]
    return text[max(start - _WINDOW, body) : start], text[end : end + _WINDOW]
