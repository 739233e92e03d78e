"""Whether an article is about a name that it mentions."""

from collections.abc import Sequence
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from indexer.annotators.mentions.uses import Uses
from indexer.document import Document
from indexer.extractors.names.model import RATES, NameModel
from indexer.extractors.names.word_vectors import word_vectors
from indexer.hierarchies.kinds import columns, lineages
from indexer.scorer import Features, Scorer
from lexicon.arrays import Flags, Groups, Ints
from lexicon.vectors import Vectors

FILE = files("indexer.extractors.names").joinpath("data/aboutness.json")
ABOUT = 0.45  # the probability at which an article is filed under a name
_PADDING = 300  # added to each length, since a headline may have no text
_KINDS = (
    "person", "organisation", "event", "politicians", "sportspeople", "companies",
    "government-bodies", "political-parties", "news-media", "sports-teams", "competitions",
)  # fmt: skip
_FAR = 800  # characters into the body


class Found(NamedTuple):
    """Each article's terms, as parallel arrays."""

    uses: Ints  # those that have a term
    groups: Groups  # of those uses, by article and term
    rows: Ints
    terms: Ints
    minor: Flags  # It is named once or twice, far from the top.
    features: Features


class AboutnessFeatures:
    def __init__(self, model: NameModel) -> None:
        self._profiles = model.profiles
        rows, wanted = (
            [columns()[kind] for kind in some] for some in (model.kinds.values(), _KINDS)
        )
        self._kinds = lineages()[rows][:, wanted]

    def __call__(
        self, documents: Sequence[Document], uses: Uses, terms: Ints, in_full: Flags
    ) -> Found:
        """`terms` and `in_full` are for each use."""
        some = np.flatnonzero(terms >= 0)
        groups = Groups(uses.row[some], terms[some])
        rows, terms, start, end = (
            part[some[groups.first]] for part in (uses.row, terms, uses.start, uses.end)
        )
        count = groups.sum((uses.count - uses.in_headline)[some])
        headline, length = groups.any(uses.in_headline[some] > 0), end - start
        first = np.where(count, groups.min(uses.first[some]) - start, 0)
        last = np.maximum(groups.max(uses.groups.max(uses.offsets)[some]) - start, 0)
        minor = (count < 3) & ~headline & (first > _FAR)
        bare, profiles = ~groups.any(in_full[some]), self._profiles[terms]
        alike = (word_vectors().leads(documents)[rows] * profiles[:, len(RATES) :]).sum(axis=1)
        # Other names compete: the one named most, and those in the headline, are the subject.
        article = Groups(rows)
        features = {
            "count": np.log1p(count),
            "density": np.log1p(1000 * count / (length + _PADDING)),
            "of the most": count / np.maximum(article.max(count)[article.of], 1),
            "of all": count / (article.sum(count)[article.of] + 1),
            "headline": headline,
            "headline alone": headline * (count == 0) * (length > 300),
            "others in the headline": np.log1p(article.sum(headline)[article.of] - headline),
            "first": np.log1p(first / 100),
            "in the lead": first < 300,
            "spread": (last - first) / (length + _PADDING),
            "length": np.log(length + _PADDING),
            "short form alone": bare,
            "articles alike": alike,
            "short form, articles unlike": bare * (1 - alike),
            **dict(zip(RATES, profiles.T, strict=False)),
            **dict(zip(_KINDS, self._kinds[terms].T, strict=True)),
        }
        return Found(some, groups, rows, terms, minor, features)


def weights(found: Found, documents: Sequence[Document]) -> Vectors:
    """1 or more where the article is about the term. In a brief only an outlet must prove it."""
    brief = np.array([one.is_brief for one in documents])[found.rows]
    least = brief & np.equal(found.features["news-media"], 0)
    chances = Scorer.load(FILE).probabilities(found.features)
    return np.asarray(np.maximum(chances / ABOUT, least))
