"""Whether an article is about a name that it mentions."""

from importlib.resources import files
from typing import NamedTuple

import numpy as np

from indexer.annotators.mentions.uses import Uses
from indexer.extractors.names.learning import NameModel
from indexer.hierarchies.kinds import columns, lineages
from indexer.scorer import Features
from lexicon.arrays import Flags, Groups, Ints

FILE = files("indexer.extractors.names").joinpath("data/aboutness.json")
ABOUT = 0.45  # the probability at which an article is filed under a name
_PADDING = 300  # added to each length, since a headline may have no text
_KINDS = "person organisation sportspeople companies news-media competitions".split()


class ArticleNames(NamedTuple):
    """Each article's terms, as parallel arrays."""

    uses: Ints  # those that have a term
    groups: Groups  # of those uses, by article and term
    rows: Ints
    terms: Ints
    features: Features


def article_names(model: NameModel, uses: Uses, terms: Ints, in_full: Flags) -> ArticleNames:
    """`terms` and `in_full` are for each use."""
    some = np.flatnonzero(terms >= 0)
    groups = Groups(uses.row[some], terms[some])
    rows, terms, start, end = (
        part[some[groups.first]] for part in (uses.row, terms, uses.start, uses.end)
    )
    count, article = groups.sum((uses.count - uses.in_headline)[some]), Groups(rows)
    headline, length = groups.any(uses.in_headline[some] > 0), end - start
    first = np.where(count, groups.min(uses.first[some]) - start, 0)
    last = np.maximum(groups.max(uses.groups.max(uses.offsets)[some]) - start, 0)
    kinds = np.array([columns()[kind] for kind in model.kinds.values()], int)[terms]
    rates = np.reshape(model.rates, (-1, 2))[terms]
    features = {
        "count": np.log1p(count),
        "of the most": count / np.maximum(article.max(count)[article.of], 1),
        "of all": count / (article.sum(count)[article.of] + 1),
        "headline": headline,
        "headline alone": headline * (count == 0) * (length > 300),
        "others in the headline": np.log1p(article.sum(headline)[article.of] - headline),
        "first": np.log1p(first / 100),
        "spread": (last - first) / (length + _PADDING),
        "length": np.log(length + _PADDING),
        "short form alone": ~groups.any(in_full[some]),
        **dict(zip(("in headlines", "repeated"), rates.T, strict=True)),
        **{kind: lineages()[kinds, columns()[kind]] for kind in _KINDS},
    }
    return ArticleNames(some, groups, rows, terms, features)
