"""The topic classifier: weights for each topic, and a scorer that combines the evidence.

The scorer must learn how far to trust the weights on articles that those were not fitted on. So its
examples get features twice: from weights fitted without the whole corpus, and from weights fitted
without a third of each corpus.
"""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.linalg import solve
from scipy.sparse import csr_array, vstack
from sklearn.cluster import KMeans

from discovery.matrices import incidence
from indexer.annotators.embedding import space
from indexer.document import Document, tokenise
from indexer.extractors.topics.extractor import THRESHOLD, choose, narrowest, probabilities
from indexer.extractors.topics.features import (
    Candidates,
    Evidence,
    candidates,
    evidence,
    topic_totals,
)
from indexer.extractors.topics.weights import DATA, TopicWeights, expanded
from indexer.hierarchies.taxonomy import Taxonomy, taxonomy
from lexicon.arrays import Flags, Ints
from lexicon.vectors import Vectors, unit
from training.analysed import Analysed, analysed
from training.corpora import Corpora, labels
from training.scorers import Examples, fit_scorer, save

_CENTRES, _WORD_WEIGHTS = 1000, 200_000
_LINEAR, _GAUSSIAN, _RIDGE = 0.3, 2.0, 1.0  # the profile's two kernels, where the words' counts 1
_FOLDS = 3
_HIDDEN, _PENALTY = 12, 20.0


class Labelled(NamedTuple):
    """One corpus. Only `rows` of it have labels."""

    found: Evidence
    folds: Ints  # runs of days, so that a story seldom spans two
    rows: Ints
    truth: Flags  # those rows by topics, with ancestors


def fit(corpora: Corpora) -> None:
    topics, given = taxonomy(corpora.lexicon), labels("topics")
    known = {
        name: _labelled(
            analysed(corpora, name), [row for row in given if row["corpus"] == name], topics
        )
        for name in sorted({row["corpus"] for row in given})
    }
    ridge = Ridge(known, topics)
    left_out, in_folds = ridge.left_out(), ridge.in_folds()
    examples = [
        _examples(known[name], pairs) for name, pairs in (*left_out.items(), *in_folds.items())
    ]
    scorer = fit_scorer(examples, _HIDDEN, _PENALTY)
    print("Precision and recall of the narrowest topics, and mean F1: corpus, then third, left out")
    for name, corpus in known.items():
        shape = len(corpus.folds), len(topics.terms)
        found = (probabilities(one[name], scorer, shape) for one in (left_out, in_folds))
        print(f"  {name:20}", *(f"{x:.3f}" for one in found for x in measure(one, corpus, topics)))
    save(scorer, DATA / "scorer.json")
    _save_weights(ridge.fitted(np.ones(len(ridge.names), bool)), topics)


def _labelled(corpus: Analysed, given: list[dict[str, str]], topics: Taxonomy) -> Labelled:
    order = np.argsort([one.day for one in corpus.documents], kind="stable")
    return Labelled(
        evidence(corpus.documents, corpus.embedded, topics),
        np.argsort(order) * _FOLDS // len(order),
        np.array([corpus.indices[row["row"]] for row in given]),
        _truth((row["topics"] for row in given), topics),
    )


def _truth(rows: Iterable[str], topics: Taxonomy) -> Flags:
    keys = ([topics.numbers[key] for key in row.split()] for row in rows)
    return np.asarray((incidence(keys, len(topics.terms)) @ topics.lineages).toarray() > 0)


class Ridge:
    """Regressions on the labelled articles, the written headlines and the topics' descriptions."""

    def __init__(self, corpora: Mapping[str, Labelled], topics: Taxonomy) -> None:
        self._corpora, self._topics = corpora, topics
        written = labels("written-topics")
        texts = [Document(row["text"], "") for row in written]
        texts += [Document(", ".join(b.facts["cues"]), b.facts["about"]) for b in topics.branches]
        tokenise(texts)
        made = Labelled(
            evidence(texts, space().transform(texts), topics),
            np.full(len(texts), -1),
            np.arange(len(texts)),
            _truth([*(row["topics"] for row in written), *topics.numbers], topics),
        )
        parts = {**corpora, "": made}
        self.names = np.array([name for name, one in parts.items() for _ in one.rows])
        self._folds = np.concatenate([one.folds[one.rows] for one in parts.values()])
        self._truth = np.vstack([one.truth for one in parts.values()]).astype(np.float32)
        self._words = vstack([one.found.tfidf[one.rows] for one in parts.values()], "csr")
        profiles = np.vstack([one.found.profiles[one.rows] for one in parts.values()])

        # Nystrom's method: the Gaussian kernel goes by way of a few centres.
        means = KMeans(_CENTRES, init="random", n_init=1, max_iter=5, random_state=0).fit(profiles)
        self._centres, width = _rounded(unit(means.cluster_centers_), 8), profiles.shape[1]
        among = expanded(self._centres, self._centres)[:, width:] + 0.03 * np.eye(_CENTRES)
        rows = expanded(profiles, self._centres)
        through = _GAUSSIAN * solve(among, rows[:, width:].T).T
        self._duals = np.hstack([_LINEAR * profiles, through], dtype=np.float32)
        self._kernel = (self._words @ self._words.T).toarray() + rows @ self._duals.T

    def fitted(self, used: Flags) -> TopicWeights:
        kernel = self._kernel[np.ix_(used, used)]
        kernel[np.diag_indices(len(kernel))] += _RIDGE
        duals = solve(kernel.T, self._truth[used], overwrite_a=True, assume_a="pos")
        by_word = self._words[used].T @ duals
        least = np.partition(abs(by_word), -_WORD_WEIGHTS, axis=None)[-_WORD_WEIGHTS]
        return TopicWeights(
            csr_array(by_word * (abs(by_word) >= least)),
            self._centres,
            _rounded(self._duals[used].T @ duals, 10),
            self._truth[used & (self.names != "")].sum(axis=0),
        )

    def left_out(self) -> dict[str, Candidates]:
        """The files of one collection, such as allsides-0 and allsides-1, are left out together."""
        found = {}
        for collection in dict.fromkeys(name.split("-")[0] for name in self._corpora):
            weights = self.fitted(~np.char.startswith(self.names, collection))
            for name, one in self._corpora.items():
                if name.startswith(collection):
                    scores = weights.scores(one.found.tfidf, one.found.profiles)
                    found[name] = self._candidates(one, scores, weights.examples)
        return found

    def in_folds(self) -> dict[str, Candidates]:
        each = [self.fitted(self._folds != fold) for fold in range(_FOLDS)]
        found = {}
        for name, one in self._corpora.items():
            scores = np.array([w.scores(one.found.tfidf, one.found.profiles) for w in each])
            own = scores[one.folds, range(len(one.folds))]
            found[name] = self._candidates(one, own, each[0].examples)
        return found

    def _candidates(self, corpus: Labelled, scores: Vectors, examples: Vectors) -> Candidates:
        totals = topic_totals(corpus.found.embeddings, scores)
        return candidates(corpus.found, scores, totals, examples, self._topics)


def _examples(corpus: Labelled, pairs: Candidates) -> Examples:
    truth = np.zeros((len(corpus.folds), corpus.truth.shape[1]), bool)
    truth[corpus.rows], used = corpus.truth, np.isin(pairs.articles, corpus.rows)
    features = {name: values[used] for name, values in pairs.features.items()}
    return Examples(features, truth[pairs.articles, pairs.topics][used])


def measure(
    chances: Vectors, corpus: Labelled, topics: Taxonomy, threshold: float = THRESHOLD
) -> tuple[float, float, float]:
    found, truth = choose(chances[corpus.rows], topics, threshold), corpus.truth
    filed, wanted = narrowest(found, topics), narrowest(truth, topics)
    frequent = truth.sum(axis=0) >= 5
    f1 = 2 * (found & truth).sum(axis=0)[frequent] / (1 * found + truth).sum(axis=0)[frequent]
    return truth[filed].mean(), found[wanted].mean(), f1.mean()


def _rounded(values: Vectors, bits: int) -> Vectors:
    """So that the file compresses."""
    return np.asarray(np.rint(values * 2**bits) / 2**bits, np.float32)


def _save_weights(weights: TopicWeights, topics: Taxonomy) -> None:
    np.savez_compressed(
        Path(str(DATA / "topics.npz")),
        topics=[*topics.numbers],
        values=_rounded(weights.words.data, 8).astype(np.float16),
        columns=weights.words.indices,
        rows=weights.words.indptr,
        centres=weights.centres.astype(np.float16),
        profiles=weights.profiles.astype(np.float16),
        examples=weights.examples,
    )
