"""The evidence that an article is about a topic, as features for the fitted scorers."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.special import logit

from indexer.document import Document
from indexer.extractors.topics.weights import TopicWeights
from indexer.hierarchies.taxonomy import Taxonomy
from indexer.text.phrases import PhraseTable, position_weights
from lexicon.vectors import Vectors, unit

Indices = NDArray[np.intp]
_SHORTLISTED = 7  # topics for each article from each kind of evidence
_POSSIBLE = 0.01


class PhraseCounts(NamedTuple):
    """Articles by the phrases of `TopicWeights`."""

    weighted: csr_array  # by position
    headlines: csr_array
    lengths: Vectors  # of the articles, in words


class Candidates(NamedTuple):
    """Parallel arrays, with an entry for each shortlisted pair of an article and a topic."""

    articles: Indices
    topics: Indices
    features: dict[str, Vectors]
    shape: tuple[int, int]

    def matrix(self, values: Vectors) -> Vectors:
        dense = np.zeros(self.shape, np.float32)
        dense[self.articles, self.topics] = values
        return dense


class TopicTotals(NamedTuple):
    """What a corpus has on each topic, with each article counted by its first probability."""

    embeddings: Vectors  # the sum for each topic
    sizes: Vectors
    corpus: Vectors  # the sum of all embeddings
    articles: int


def count_phrases(table: PhraseTable, documents: Sequence[Document]) -> PhraseCounts:
    matches = table.find(documents, longest_only=True)
    lengths = np.array([len(document.codes) for document in documents], np.float32)
    headlines = matches.total(1.0 * (matches.position < 0))
    return PhraseCounts(matches.total(position_weights(matches)), headlines, lengths)


def tfidf(counts: csr_array, idf: Vectors) -> csr_array:
    weighted = counts.log1p().multiply(idf).tocsr()
    lengths = np.sqrt(weighted.power(2).sum(axis=1))
    return weighted.multiply(1 / np.maximum(lengths, 1e-9)[:, None]).tocsr()


def article_features(
    counts: PhraseCounts, embeddings: Vectors, weights: TopicWeights, topics: Taxonomy
) -> Candidates:
    """The likely topics of each article, with the evidence that needs no other article."""
    cued = counts.weighted[:, : len(topics.cues)].log1p()
    own = cued @ topics.cue_topics
    scores = {
        "words": (tfidf(counts.weighted, weights.idf) @ weights.words).toarray(),
        "embedding": embeddings @ weights.embeddings,
        "description": embeddings @ topics.vectors.T,
        "cues": np.log1p((own @ topics.lineages).toarray()),
    }
    linear, own = scores["words"] + scores["embedding"], np.log1p(own.toarray())
    shortlist = _best(linear) | _best(scores["description"]) | _best(own) & (own > 0)
    shortlist &= (embeddings.any(axis=1) | own.any(axis=1))[:, None]
    rows, columns = (csr_array(shortlist) @ topics.lineages).nonzero()
    parents, sections = topics.parents[columns], topics.sections[columns]

    def under(by_cue: csr_array, owners: csr_array) -> Vectors:
        by_topic = by_cue[:, : len(topics.cues)] @ owners @ topics.lineages
        return np.asarray(np.log1p(by_topic.toarray()[rows, columns]))

    features = {
        "own cues": own[rows, columns],
        "distinct cues": under(cued.sign(), topics.cue_topics),
        "headline cues": under(counts.headlines, topics.cue_topics),
        "label": under(cued, topics.label_topics),
        "headline label": under(counts.headlines, topics.label_topics),
        "length": np.log(counts.lengths[rows] + 1),
        "depth": topics.depths[columns],
        "breadth": np.log(topics.lineages.sum(axis=0))[columns],
        "examples": np.log1p(weights.examples[columns]),
        "parent's examples": np.log1p(weights.examples[parents]),
    }
    for name, values in scores.items():
        own_values = values[rows, columns]
        features |= {
            name: own_values,
            f"{name} behind the best": values.max(axis=1)[rows] - own_values,
            f"{name} behind the best sibling": _behind_siblings(own_values, rows, columns, topics),
            f"parent's {name}": values[rows, parents],
            f"section's {name}": values[rows, sections],
        }
    return Candidates(rows, columns, features, linear.shape)


def topic_totals(candidates: Candidates, first: Vectors, embeddings: Vectors) -> TopicTotals:
    where, shape = (candidates.topics, candidates.articles), candidates.shape[::-1]
    weights = csr_array((first**2, where), shape)
    sums = weights @ embeddings
    return TopicTotals(sums, weights.sum(axis=1), embeddings.sum(axis=0), len(embeddings))


def corpus_features(
    candidates: Candidates,
    first: Vectors,
    embeddings: Vectors,
    totals: TopicTotals,
    topics: Taxonomy,
) -> Candidates:
    """The possible candidates, with evidence from their and the corpus's `first` probabilities."""
    rows, columns = candidates.articles, candidates.topics
    parents, mean = topics.parents[columns], totals.corpus / max(totals.articles, 1)
    centroids = unit(totals.embeddings - np.outer(totals.sizes, mean))
    similarity = unit(embeddings - mean) @ centroids.T
    odds, own = logit(candidates.matrix(first).clip(1e-3, 1 - 1e-3)), similarity[rows, columns]
    children = np.zeros(candidates.shape, np.float32)
    np.maximum.at(children, (rows, parents), first * (parents != columns))
    sizes = np.log(totals.sizes + 0.5)
    features = candidates.features | {
        "odds": odds[rows, columns],
        "parent's odds": odds[rows, parents],
        "section's odds": odds[rows, topics.sections[columns]],
        "best child": children[rows, columns],
        "odds behind the best sibling": _behind_siblings(
            odds[rows, columns], rows, columns, topics
        ),
        "best odds": odds.max(axis=1)[rows],
        "similarity": own,
        "similarity behind the best": similarity.max(axis=1)[rows] - own,
        "similarity behind the best sibling": _behind_siblings(own, rows, columns, topics),
        "parent's similarity": similarity[rows, parents],
        "size": sizes[columns],
        "share of the corpus": sizes[columns] - np.log(totals.articles + 1),
        "share of the parent": sizes[columns] - sizes[parents],
    }
    kept = first >= _POSSIBLE
    features = {name: values[kept] for name, values in features.items()}
    return Candidates(rows[kept], columns[kept], features, candidates.shape)


def _best(scores: Vectors) -> NDArray[np.bool_]:
    least = np.partition(scores, -_SHORTLISTED, axis=1)[:, -_SHORTLISTED, None]
    return np.asarray(scores >= least)


def _behind_siblings(values: Vectors, rows: Indices, columns: Indices, topics: Taxonomy) -> Vectors:
    """How far each value is below the article's best among the topics with the same parent."""
    families = np.where(topics.depths[columns] > 1, topics.parents[columns] + 1, 0)
    groups = rows * (len(topics.parents) + 1) + families
    best = np.full(groups.max(initial=0) + 1, -np.inf, np.float32)
    np.maximum.at(best, groups, values)
    return best[groups] - values
