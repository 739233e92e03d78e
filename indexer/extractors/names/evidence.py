"""What a corpus says about each name that is prominent in some article."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from indexer.annotators.mentions.parsing import Parser
from indexer.annotators.mentions.uses import Uses
from indexer.document import Document, prominence
from indexer.extractors.names.word_vectors import word_vectors
from lexicon.arrays import Flags, Groups, numbered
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


class Sightings(NamedTuple):
    """A batch's evidence, in a form that is quick to send. Each list has an entry for each key."""

    keys: list[str]
    counts: list[list[int]]  # the first fields of `Evidence`
    spellings: list[dict[str, int]]
    short_forms: list[dict[str, int]]
    contexts: list[list[tuple[str, str]]]
    leads: Vectors


def merged(batches: Iterable[Sightings]) -> dict[str, Evidence]:
    """The evidence of a corpus, by the key of each name."""
    evidence: dict[str, Evidence] = {}
    most = _MOST_NEW_NAMES
    for batch in batches:
        for key, counts, spellings, short_forms, contexts, leads in zip(*batch, strict=True):
            known = evidence.get(key)
            room = _MOST_CONTEXTS - len(known.contexts) if known else None
            kept = [*map(MentionContext._make, contexts[:room])]
            more = Evidence(*counts, spellings, short_forms, kept, leads)  # type: ignore[call-arg]
            if known:
                known.update(more)
            else:
                evidence[key], more.leads = more, leads.copy()
        if len(evidence) > most:  # Lossy counting: most names are met once and never again.
            evidence = {key: found for key, found in evidence.items() if found.articles > 1}
            most = len(evidence) + _MOST_NEW_NAMES
    return evidence


def sightings(
    documents: Sequence[Document], uses: Uses, parser: Parser, among: Flags | bool = True
) -> Sightings:
    """Of the names that are prominent in one of the articles. Only the uses `among` count."""
    keys, key_of = numbered([*map(parser.key, uses.names)])
    key_of, first = key_of[uses.name], np.where(uses.in_headline, 0, uses.first - uses.start)
    prominent = among & (prominence(uses.count, first, uses.end - uses.start) >= 1)
    chosen = np.flatnonzero(among & np.isin(key_of, key_of[prominent]))
    by_key = Groups(key_of[chosen])
    facts = prominent, uses.in_headline > 0, uses.count > 2, uses.titled, uses.company
    counts = np.array([by_key.sum(), *(by_key.sum(fact[chosen]) for fact in facts)], int)
    where = by_key.of, uses.row[chosen]
    stressed = csr_array((prominent[chosen], where), (len(by_key), len(documents)), np.float32)
    found = Sightings(
        [keys[number] for number in key_of[chosen[by_key.first]].tolist()],
        counts.T.tolist(),
        [{} for _ in range(len(by_key))],
        [{} for _ in range(len(by_key))],
        [[] for _ in range(len(by_key))],
        stressed @ word_vectors().leads(documents),
    )
    places = dict(zip(chosen.tolist(), by_key.of.tolist(), strict=True))
    for use, short in uses.short_forms():
        if use in places:
            _count(found.short_forms[places[use]], {short: 1})
    # News introduces a name at its first use in the body.
    full = uses.written == uses.name[uses.groups.of]
    later = uses.offsets < uses.start[uses.groups.of]
    best = np.flatnonzero(uses.groups.ranks(~full, later, uses.offsets) == 0)
    offsets = uses.offsets[best[np.argsort(uses.groups.of[best])]]
    columns = (part[chosen].tolist() for part in (uses.row, uses.name, offsets))
    for place, row, number, start in zip(places.values(), *columns, strict=True):
        name, spellings, contexts = (
            uses.names[number],
            found.spellings[place],
            found.contexts[place],
        )
        spellings[name] = spellings.get(name, 0) + 1
        if len(contexts) < _MOST_CONTEXTS_A_BATCH:
            contexts.append(_context(documents[row], start, start + len(name)))
    return found


def _context(document: Document, start: int, end: int) -> tuple[str, str]:
    text, body = document.text, document.body_start
    if start < body:
        return text[max(start - _WINDOW, 0) : start], text[end : min(end + _WINDOW, body)]
    return text[max(start - _WINDOW, body) : start], text[end : end + _WINDOW]
