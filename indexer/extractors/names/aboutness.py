"""Whether an article is about a name that it mentions."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files

import numpy as np

from indexer.document import Document
from indexer.extractors.names.model import RATES, NameModel
from indexer.extractors.names.word_vectors import word_vectors
from indexer.hierarchies.kinds import kinds
from indexer.scorer import Features, Scorer
from indexer.terms import Term
from lexicon.vectors import Vectors

FILE = files("indexer.extractors.names").joinpath("data/aboutness.json")
ABOUT = 0.42  # the probability at which an article is filed under a name
_BRIEF = 400  # characters
_PADDING = 300  # added to each length, since a headline may have no text
_KINDS = (
    "person", "organisation", "event", "politicians", "sportspeople", "companies",
    "government-bodies", "political-parties", "news-media", "sports-teams", "competitions",
)  # fmt: skip
_CITING = re.compile(r"\b(?:told|tells|ccording to|said|says|via|[Bb]y) (?:[Tt]he )?\Z")
_PREPOSITION = re.compile(r"\b(?:at|on|in|from|with|of|for|to) (?:[Tt]he )?\Z")


@dataclass(slots=True)
class Found:
    """One article's mentions of one term."""

    row: int  # of the article in its batch
    term: Term
    words: list[str] = field(default_factory=list)
    offsets: list[int] = field(default_factory=list)
    in_full: bool = False  # whether any mention is more than a short form


class AboutnessFeatures:
    def __init__(self, model: NameModel) -> None:
        self._rows, self._profiles = (
            {key: row for row, key in enumerate(model.kinds)},
            model.profiles,
        )
        paths = ({step.key for step in kinds()[kind].path} for kind in model.kinds.values())
        self._kinds = np.array([[kind in path for kind in _KINDS] for path in paths], np.float32)

    def __call__(self, found: Sequence[Found], documents: Sequence[Document]) -> Features:
        rows = np.array([one.row for one in found])
        terms = [self._rows[one.term.key] for one in found]
        facts = np.array([_facts(one, documents[one.row]) for one in found], np.float32)
        count, headline, leads, first, last, length, bare, cited, oblique = facts.T
        # Other names compete: the one named most, and those in the headline, are the subject.
        most = np.zeros(len(documents), np.float32)
        np.maximum.at(most, rows, count)
        profiles = self._profiles[terms]
        alike = (word_vectors().leads(documents)[rows] * profiles[:, len(RATES) :]).sum(axis=1)
        return {
            "count": np.log1p(count),
            "once": count <= 1,
            "density": np.log1p(1000 * count / (length + _PADDING)),
            "of the most": count / np.maximum(most[rows], 1),
            "of all": count / (np.bincount(rows, count)[rows] + 1),
            "headline": headline,
            "headline alone": headline * (count == 0) * (length > 300),
            "opens the headline": leads,
            "others in the headline": np.log1p(np.bincount(rows, headline)[rows] - headline),
            "first": np.log1p(first / 100),
            "in the lead": first < 300,
            "spread": (last - first) / (length + _PADDING),
            "length": np.log(length + _PADDING),
            "short form alone": bare,
            "articles alike": alike,
            "short form, articles unlike": bare * (1 - alike),
            "cited": cited,
            "after a preposition": oblique,
            **dict(zip(RATES, profiles.T, strict=False)),
            **dict(zip(_KINDS, self._kinds[terms].T, strict=True)),
        }


def _facts(found: Found, document: Document) -> tuple[float, ...]:
    text, start = document.text, document.body_start
    body = [offset for offset in found.offsets if offset]
    first = min(body, default=start)
    headline = len(body) < len(found.offsets)
    before = text[max(first - 20, start) : first]
    return (
        len(body),
        headline,
        headline and text.startswith(tuple(found.words)),
        first - start,
        max(body, default=start) - start,
        len(text) - start,
        not found.in_full,
        bool(_CITING.search(before)),
        bool(_PREPOSITION.search(before)),
    )


def probabilities(features: Features) -> Vectors:
    """A brief has no room for passing mentions, so there only an outlet must prove itself."""
    brief = np.less(features["length"], np.log(_BRIEF + _PADDING))
    least = np.float32(ABOUT) * (brief & np.equal(features["news-media"], 0))
    return np.maximum(_scorer().probabilities(features), least)


@cache
def _scorer() -> Scorer:
    return Scorer.load(FILE)
