"""How articles use phrases: over a sample, and as evidence that one article is about a subject."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from discovery.matrices import incidence
from indexer.annotators.embedding import space
from indexer.components import Batch
from indexer.extractors.subjects.headings import Features, PhraseStatistics
from indexer.hierarchies.taxonomy import Taxonomy, taxonomy
from indexer.terms import Term
from indexer.text.aboutness import emphasis
from indexer.text.phrases import Matches, PhraseTable
from lexicon import Lexicon
from lexicon.vectors import Vectors, unit

_STRESSED = 0.55  # on the scale of emphasis: twice in a long article


class Subjects(NamedTuple):
    """Parallel lists and arrays."""

    terms: list[Term]
    phrases: list[list[str]]
    topics: NDArray[np.intp]  # the one above each, or -1
    directions: Vectors  # of its articles
    stressed: Vectors  # how many articles of the sample stress it
    articles: Vectors  # and how many mention it


def phrase_statistics(table: PhraseTable, lexicon: Lexicon, batch: Batch) -> list[Any]:
    """The number of articles on each topic, and then the parts of `PhraseStatistics`."""
    matches, filed = _common(table.find(batch.documents)), _topics(batch, taxonomy(lexicon))
    strengths = emphasis(matches, batch.documents).strengths
    weights = strengths.power(2).T.tocsr()
    found = PhraseStatistics(
        strengths.sign().sum(axis=0),
        (strengths >= _STRESSED).sum(axis=0).astype(np.float32),
        matches.total(1.0 * (matches.position < 0)).sign().sum(axis=0),
        matches.total().sum(axis=0),
        weights.sum(axis=1),
        weights.power(2).sum(axis=1),
        weights @ _directions(batch),
        weights @ filed,
    )
    return [filed.sum(axis=0), *found]


def aboutness_features(
    batch: Batch, matches: Matches, embeddings: Vectors, subjects: Subjects, topics: Taxonomy
) -> tuple[NDArray[np.intp], NDArray[np.intp], Features]:
    """The article, the subject and the features of each pair. `matches` are of the phrases."""
    owners = np.repeat(np.arange(len(subjects.terms)), [*map(len, subjects.phrases)])
    shape = len(batch.documents), len(subjects.terms)
    matches = _common(matches._replace(phrase=owners[matches.phrase], shape=shape))
    pairs, pair = np.unique(matches.document * shape[1] + matches.phrase, return_inverse=True)
    rows, columns = np.divmod(pairs, max(shape[1], 1))
    first = np.full(len(pairs), np.inf)
    np.minimum.at(first, pair, np.where(matches.position < 0, np.inf, matches.position))
    mentions = np.bincount(pair, minlength=len(pairs))
    most = np.zeros(shape[0])
    np.maximum.at(most, rows, mentions)
    lengths = np.array([len(document.codes) for document in batch.documents])[rows]

    filed, above = _topics(batch, topics).toarray(), subjects.topics[columns]
    placed, directions = above >= 0, _directions(batch)[rows]
    several = np.array([" " in term.key for term in subjects.terms], bool)
    features = {
        "mentions": np.log(mentions),
        "mentions behind the most": np.log(most[rows] / mentions),
        "headline": np.bincount(pair, matches.position < 0, len(pairs)) > 0,
        "first mention": np.log(np.minimum(first, lengths) + 10),
        "length": np.log(lengths),
        "like its articles": (directions * subjects.directions[columns]).sum(axis=1),
        "has a topic": placed,
        "like its topic": (embeddings[rows] * topics.vectors[above]).sum(axis=1) * placed,
        "in its topic": filed[rows, above] * placed,
        "in the topic above": filed[rows, topics.parents[above]] * placed,
        "in its section": filed[rows, topics.sections[above]] * placed,
        "several words": several[columns],
        "articles": np.log(subjects.articles[columns]),
        "usually stressed": ((subjects.stressed + 0.5) / (subjects.articles + 2))[columns],
    }
    return rows, columns, features


def _common(matches: Matches) -> Matches:
    """Without uses as names: Le Pen is no pen. In a headline, the body must bear the word out."""
    pairs = matches.document * matches.shape[1] + matches.phrase
    plain = ~matches.capitalised
    kept = plain | (matches.position < 0) & np.isin(pairs, pairs[plain])
    return Matches._make((*(part[kept] for part in matches[:4]), matches.shape))


def _topics(batch: Batch, topics: Taxonomy) -> csr_array:
    """Articles by their topics and those above."""
    rows = ([topics.numbers[one.term.key] for one in found] for found in batch["topics"])
    return (incidence(rows, len(topics.terms)) @ topics.lineages).sign()


def _directions(batch: Batch) -> Vectors:
    return unit(batch["embedding"].embeddings - space().mean)
