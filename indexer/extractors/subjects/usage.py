"""How articles use phrases: over a sample, and as evidence that one article is about a subject."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, vstack

from discovery.matrices import incidence
from indexer.components import Batch, Sample
from indexer.hierarchies.taxonomy import Taxonomy, taxonomy
from indexer.scorer import Features
from indexer.terms import Term
from indexer.text.phrases import Matches, PhraseTable, position_weights
from lexicon import Lexicon
from lexicon.arrays import Groups, Ints
from lexicon.vectors import Vectors, unit

_SHORT_ARTICLE = 150  # words; in longer ones a mention says less
_STRESSED = 0.55  # Twice in a long article. One mention in a short one has an emphasis of log 2.


class Survey(NamedTuple):
    """How a sample uses some phrases. Each but the last has a row for every phrase."""

    phrases: list[str]
    articles: Vectors
    stressed: Vectors  # the articles that have it early, or repeat it
    weights: Vectors  # the sum of its articles' squared emphasis on it
    squares: Vectors  # of those weights
    directions: Vectors  # the sum of its articles' from the sample's mean, so weighted
    topics: csr_array  # and the same for their topics
    mean: Vectors  # of the embeddings

    def rows(self, chosen: Sequence[int]) -> "Survey":
        parts = (part[np.asarray(chosen, int)] for part in self[1:-1])
        return Survey._make(([self.phrases[at] for at in chosen], *parts, self.mean))

    def shares(self) -> Vectors:
        """Phrases by topics: the share of its articles that each has."""
        return np.asarray(self.topics.toarray() / self.weights[:, None])

    def settings(self) -> Vectors:
        """The mean embedding of each phrase's articles."""
        return unit(self.mean + 0.7 * self.directions / self.weights[:, None])


class Subjects(NamedTuple):
    """Parallel lists and arrays, and the mean embedding from which directions are taken."""

    terms: list[Term]
    phrases: list[list[str]]
    topics: Ints  # the one above each, or else its articles' usual one
    directions: Vectors  # of its articles
    stressed: Vectors  # how many articles of the sample stress it
    articles: Vectors  # and how many mention it
    mean: Vectors


def _emphasis(
    table: PhraseTable, lexicon: Lexicon, batch: Batch
) -> tuple[csr_array, csr_array, Vectors]:
    """Each article's emphasis on each phrase, its topics and its embedding."""
    matches = _common(table.find(batch.documents))
    lengths = np.maximum([len(one.codes) / _SHORT_ARTICLE for one in batch.documents], 1)
    weights = position_weights(matches) / np.sqrt(lengths)[matches.document]
    filed = _topics(batch, taxonomy(lexicon))
    return matches.total(weights).log1p(), filed, batch["embedding"].embeddings


def survey(phrases: list[str], sample: Sample, lexicon: Lexicon) -> Survey:
    task = partial(_emphasis, PhraseTable(phrases), lexicon)
    *sparse, dense = zip(*sample.map("Comparing phrases", task), strict=True)
    emphasis, filed = (vstack(parts, "csr") for parts in sparse)
    embeddings, weights = np.vstack(dense), emphasis.power(2).T
    mean = embeddings.mean(axis=0)
    return Survey(
        phrases,
        emphasis.sign().sum(axis=0),
        (emphasis >= _STRESSED).sum(axis=0).astype(np.float32),
        weights.sum(axis=1),
        weights.power(2).sum(axis=1),
        weights @ unit(embeddings - mean),
        (weights @ filed).tocsr(),
        mean,
    )


def aboutness_features(
    batch: Batch, matches: Matches, subjects: Subjects, topics: Taxonomy
) -> tuple[Ints, Ints, Ints, Features]:
    """For each pair: the article, the subject, the first phrase and the features."""
    owners = np.repeat(np.arange(len(subjects.terms)), [*map(len, subjects.phrases)])
    matches = _common(matches)
    pairs = Groups(matches.document, owners[matches.phrase])
    rows, phrases = matches.document[pairs.first], matches.phrase[pairs.first]
    columns, mentions, articles = owners[phrases], pairs.sum(), Groups(rows)
    first = pairs.min(np.where(matches.position < 0, np.inf, matches.position))
    lengths = np.array([len(document.codes) for document in batch.documents])[rows]

    filed, above = _topics(batch, topics).toarray(), subjects.topics[columns]
    embeddings = batch["embedding"].embeddings
    directions = unit(embeddings - subjects.mean)
    features = {
        "mentions": np.log(mentions),
        "mentions behind the most": np.log(articles.max(mentions)[articles.of] / mentions),
        "headline": pairs.any(matches.position < 0),
        "first mention": np.log(np.minimum(first, lengths) + 10),
        "length": np.log(lengths),
        "like its articles": (directions @ subjects.directions.T)[rows, columns],
        "like its topic": (embeddings @ topics.vectors.T)[rows, above],
        "in its topic": filed[rows, above],
        "in the topic above": filed[rows, topics.parents[above]],
        "in its section": filed[rows, topics.sections[above]],
        "several words": np.array([" " in term.key for term in subjects.terms], bool)[columns],
        "articles": np.log(subjects.articles[columns]),
        "usually stressed": ((subjects.stressed + 0.5) / (subjects.articles + 2))[columns],
    }
    return rows, columns, phrases, features


def _common(matches: Matches) -> Matches:
    """Without uses as names: Le Pen is no pen. In a headline, the body must bear the word out."""
    kept = ~matches.capitalised
    doubtful = np.flatnonzero(matches.capitalised & (matches.position < 0))
    if len(doubtful):
        plain = matches.total(1.0 * kept)
        kept[doubtful] = plain[matches.document[doubtful], matches.phrase[doubtful]] > 0
    return Matches._make((*(part[kept] for part in matches[:4]), matches.shape))


def _topics(batch: Batch, topics: Taxonomy) -> csr_array:
    """Articles by their topics and those above."""
    rows = ([topics.numbers[one.term.key] for one in found] for found in batch["topics"])
    return (incidence(rows, len(topics.terms)) @ topics.lineages).sign()
