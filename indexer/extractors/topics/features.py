"""The evidence that an article is about a topic, as features for the fitted scorer."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from indexer.annotators.embedding import READ_WORDS, Embedded, directions
from indexer.document import Document
from indexer.hierarchies.taxonomy import Taxonomy
from indexer.text.phrases import PhraseTable, position_weights
from lexicon.arrays import Groups, Ints
from lexicon.vectors import Vectors, unit

_SHORTLISTED = 8  # topics for each article, and more if they have this score or a cue in the title
_PROMISING = 0.12
_UNLIKELY = 0.2  # A score counts towards a topic's totals by how far it is above this.


class Evidence(NamedTuple):
    """Each has a row for every article."""

    embeddings: Vectors
    tfidf: csr_array
    cues: csr_array  # the logarithm of each one's count, weighted by position
    cued: Vectors  # the sum of those for each topic
    headlined: Vectors  # the count of each topic's cues in the headline
    profiles: Vectors  # for `TopicWeights`
    lengths: Vectors  # in words


class Candidates(NamedTuple):
    """Parallel arrays, with an entry for each shortlisted pair of an article and a topic."""

    articles: Ints
    topics: Ints
    features: dict[str, Vectors]


class TopicTotals(NamedTuple):
    """What a corpus has on each topic, with each article counted by its score."""

    embeddings: Vectors  # the sum for each topic
    sizes: Vectors
    corpus: Vectors  # the sum of all embeddings
    articles: int


def evidence(documents: Sequence[Document], embedded: Embedded, topics: Taxonomy) -> Evidence:
    matches = _cue_table(topics).find(documents, longest_only=True)
    cues = matches.total(position_weights(matches) * (matches.position < READ_WORDS)).log1p()
    cued = (cues @ topics.cue_lineages).toarray()
    profiles = np.hstack([0.84 * directions(embedded.embeddings), 0.54 * unit(np.sqrt(cued))])
    lengths = np.array([len(document.codes) for document in documents], np.float32)
    headlined = (matches.total(1.0 * (matches.position < 0)) @ topics.cue_lineages).toarray()
    return Evidence(*embedded, cues, cued, headlined, profiles, lengths)


def topic_totals(embeddings: Vectors, scores: Vectors) -> TopicTotals:
    weights = (scores - _UNLIKELY).clip(0, 1).T
    sums = weights @ embeddings
    return TopicTotals(sums, weights.sum(axis=1), embeddings.sum(axis=0), len(embeddings))


def candidates(
    found: Evidence, scores: Vectors, totals: TopicTotals, examples: Vectors, topics: Taxonomy
) -> Candidates:
    """The likely topics of each article, and their ancestors."""
    least = np.partition(scores, -_SHORTLISTED, axis=1)[:, -_SHORTLISTED, None]
    shortlist = (scores >= least.clip(max=_PROMISING)) | (found.headlined > 0)
    shortlist &= found.embeddings.any(axis=1, keepdims=True)
    rows, columns = (csr_array(shortlist) @ topics.lineages).nonzero()
    parents, sections = topics.parents[columns], topics.sections[columns]

    mean, sizes = totals.corpus / max(totals.articles, 1), np.log(totals.sizes + 0.5)
    centroids = unit(totals.embeddings - np.outer(totals.sizes, mean))
    children = np.zeros(scores.shape, np.float32)
    np.maximum.at(children, (rows, parents), scores[rows, columns] * (parents != columns))
    features = {
        "root of the score": np.sqrt(scores[rows, columns].clip(0)),
        "best child": children[rows, columns],
        "cues": np.log1p(found.cued[rows, columns]),
        "distinct cues": np.log1p(
            (found.cues.sign() @ topics.cue_lineages).toarray()[rows, columns]
        ),
        "headline cues": np.log1p(found.headlined[rows, columns]),
        "length": np.log(found.lengths[rows] + 1),
        "depth": topics.depths[columns],
        "genre": topics.genres[columns],
        "breadth": np.log(topics.lineages.sum(axis=0))[columns],
        "examples": np.log1p(examples[columns]),
        "size": sizes[columns],
        "share of the corpus": sizes[columns] - np.log(totals.articles + 1),
        "share of the parent": sizes[columns] - sizes[parents],
    }
    siblings = Groups(rows.astype(np.int64), np.where(parents == columns, 0, parents + 1))
    for name, values in (
        ("score", scores),
        ("description", found.embeddings @ topics.vectors.T),
        ("likeness to its articles", unit(found.embeddings - mean) @ centroids.T),
    ):
        own = values[rows, columns]
        features |= {
            name: own,
            f"{name} behind the best": values.max(axis=1)[rows] - own,
            f"{name} behind the best sibling": siblings.max(own)[siblings.of] - own,
            f"parent's {name}": values[rows, parents],
            f"section's {name}": values[rows, sections],
        }
    return Candidates(rows, columns, features)


@cache
def _cue_table(topics: Taxonomy) -> PhraseTable:
    return PhraseTable([cue.phrase for cue in topics.cues])
