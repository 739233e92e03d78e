"""The topic classifier: linear weights for each topic, and two scorers that combine evidence.

The scorers must learn how far to trust the linear weights on articles that those were not fitted
on. So their examples get features twice: from weights fitted without the whole corpus, and from
weights fitted without a fifth of each corpus.
"""

from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import solve
from scipy.sparse import csr_array, vstack

from discovery.matrices import incidence
from indexer.document import Document
from indexer.extractors.topics.extractor import THRESHOLD, choose, narrowest
from indexer.extractors.topics.features import (
    Candidates,
    PhraseCounts,
    article_features,
    corpus_features,
    count_phrases,
    tfidf,
    topic_totals,
)
from indexer.extractors.topics.weights import DATA, TopicWeights
from indexer.hierarchies.taxonomy import Taxonomy, taxonomy
from indexer.scorer import Scorer
from indexer.text.phrases import PhraseTable, phrase_codes
from lexicon.vectors import Vectors
from lexicon.words import FUNCTION_WORDS, words
from training.analysed import Analysed, analysed
from training.corpora import Corpora, labels
from training.scorers import Examples, fit_scorer, save

_VOCABULARY = 14_000
_WORD_WEIGHTS = 150_000  # the largest of either sign, over all topics
_WORD_PENALTY, _EMBEDDING_PENALTY = 0.7, 1.5
_FOLDS = 5
_HIDDEN, _PENALTY = 12, 20.0
_PRONOUNS = frozenset("i my me you your she her he his we".split())  # They mark advice, or women.


class Labelled(NamedTuple):
    """One corpus. Only `rows` of it have labels."""

    counts: PhraseCounts
    embeddings: Vectors
    rows: NDArray[np.intp]
    truth: NDArray[np.bool_]  # those rows by topics, with ancestors


def fit(corpora: Corpora) -> None:
    topics, given = taxonomy(corpora.lexicon), labels("topics")
    texts = {name: analysed(corpora, name) for name in sorted({row["corpus"] for row in given})}
    fitter = LinearFitter(topics, texts, given)
    whole = {name: fitter.candidates(name, fitter.without(name)) for name in texts}
    folds = fitter.in_folds()

    print("Corpus left out; precision and recall of the narrowest topics; mean F1 of the topics")
    for name, corpus in fitter.corpora.items():
        others = [(other, whole[other]) for other in texts if other != name]
        found = _probabilities(corpus, whole[name], _fit_scorers(fitter, others), topics)
        print(f"  {name:20}", *(f"{value:.3f}" for value in measure(found, corpus, topics)))

    first, second = _fit_scorers(fitter, [*whole.items(), *folds.items()])
    save(first, DATA / "article.json")
    save(second, DATA / "corpus.json")
    _save_weights(fitter.without(None), topics)


class LinearFitter:
    """Ridge regressions on the labelled articles and on each topic's own description."""

    def __init__(
        self, topics: Taxonomy, texts: Mapping[str, Analysed], given: list[dict[str, str]]
    ) -> None:
        self.topics = topics
        self._phrases = _vocabulary(topics, texts)
        table, self.corpora = PhraseTable(self._phrases), {}
        for name, corpus in texts.items():
            own = [row for row in given if row["corpus"] == name]
            keys = ([topics.numbers[key] for key in row["topics"].split()] for row in own)
            self.corpora[name] = Labelled(
                count_phrases(table, corpus.documents),
                corpus.embeddings,
                np.array([corpus.indices[row["row"]] for row in own]),
                (incidence(keys, len(topics.terms)) @ topics.lineages).toarray() > 0,
            )
        found = self.corpora.values()
        counts = vstack([one.counts.weighted for one in found], "csr")
        self._idf = np.log(counts.shape[0] / (counts.sign().sum(axis=0) + 5)).astype(np.float32)
        described = [
            Document(", ".join(one.facts["cues"]), one.facts["about"]) for one in topics.branches
        ]
        counts = [one.counts.weighted[one.rows] for one in found]
        counts.append(count_phrases(table, described).weighted)
        self._words = tfidf(vstack(counts, "csr"), self._idf)
        self._kernel = (self._words @ self._words.T).toarray()
        self._embeddings = np.vstack([*(one.embeddings[one.rows] for one in found), topics.vectors])
        truth = np.vstack([*(one.truth for one in found), topics.lineages.toarray()])
        self._truth = truth.astype(np.float32)
        names = [name for name, one in self.corpora.items() for _ in one.rows]
        self._names = np.array(names + [""] * len(described))

    def without(self, corpus: str | None) -> TopicWeights:
        return self._fit(self._names != corpus)

    def candidates(self, corpus: str, weights: TopicWeights) -> Candidates:
        one = self.corpora[corpus]
        return article_features(one.counts, one.embeddings, weights, self.topics)

    def in_folds(self) -> dict[str, Candidates]:
        """Each fifth of a corpus is a run of rows, so that a story seldom spans two."""

        def fold(corpus: Labelled, rows: NDArray[np.intp]) -> NDArray[np.intp]:
            return rows * _FOLDS // len(corpus.embeddings)

        folds = [fold(one, one.rows) for one in self.corpora.values()]
        of_examples = np.concatenate([*folds, np.full(len(self.topics.terms), -1)])
        parts: dict[str, list[Candidates]] = {name: [] for name in self.corpora}
        for number in range(_FOLDS):
            weights = self._fit(of_examples != number)
            for name, one in self.corpora.items():
                everything = np.arange(len(one.embeddings))
                rows = everything[fold(one, everything) == number]
                counts = PhraseCounts._make(part[rows] for part in one.counts)
                found = article_features(counts, one.embeddings[rows], weights, self.topics)
                parts[name].append(found._replace(articles=rows[found.articles]))
        return {
            name: Candidates(
                np.concatenate([one.articles for one in found]),
                np.concatenate([one.topics for one in found]),
                {key: np.hstack([one.features[key] for one in found]) for key in found[0].features},
                (len(self.corpora[name].embeddings), len(self.topics.terms)),
            )
            for name, found in parts.items()
        }

    def _fit(self, used: NDArray[np.bool_]) -> TopicWeights:
        truth, embeddings = self._truth[used], self._embeddings[used]
        kernel = self._kernel[np.ix_(used, used)] + _WORD_PENALTY * np.eye(used.sum(), dtype="f")
        by_word = self._words[used].T @ solve(kernel, truth - truth.mean(axis=0), assume_a="pos")
        least = np.partition(abs(by_word), -_WORD_WEIGHTS, axis=None)[-_WORD_WEIGHTS]
        gram = embeddings.T @ embeddings + _EMBEDDING_PENALTY * np.eye(embeddings.shape[1])
        return TopicWeights(
            self._phrases,
            self._idf,
            csr_array(by_word * (abs(by_word) >= least)),
            solve(gram, embeddings.T @ truth).astype(np.float32),
            self._truth[used & (self._names != "")].sum(axis=0),
        )


def _vocabulary(topics: Taxonomy, texts: Mapping[str, Analysed]) -> list[str]:
    """The cues, and the commonest words of those that two corpora use."""
    articles, corpora = Counter[str](), Counter[str]()
    for corpus in texts.values():
        found = Counter(word for one in corpus.documents for word in set(words(one.text)))
        articles.update(found)
        corpora.update(found.keys())
    phrases = [cue.phrase for cue in topics.cues]
    taken, limit = set(phrase_codes(phrases)), len(phrases) + _VOCABULARY
    ranked = sorted(articles, key=lambda word: (-articles[word], word))
    for word, code in zip(ranked, phrase_codes(ranked), strict=True):
        content = (
            word.isalpha() and word.isascii() and (word in _PRONOUNS or word not in FUNCTION_WORDS)
        )
        if content and corpora[word] > 1 and code not in taken:
            phrases.append(word)
            taken.add(code)
    return phrases[:limit]


def _fit_scorers(
    fitter: LinearFitter, corpora: list[tuple[str, Candidates]]
) -> tuple[Scorer, Scorer]:
    pairs = [(fitter.corpora[name], candidates) for name, candidates in corpora]
    first = fit_scorer([_examples(*pair) for pair in pairs])
    examples = [_examples(one, _rescored(one, found, first, fitter.topics)) for one, found in pairs]
    return first, fit_scorer(examples, _HIDDEN, _PENALTY)


def _examples(corpus: Labelled, found: Candidates) -> Examples:
    truth, labelled = np.zeros(found.shape, bool), np.isin(found.articles, corpus.rows)
    truth[corpus.rows] = corpus.truth
    return Examples(
        {name: values[labelled] for name, values in found.features.items()},
        truth[found.articles, found.topics][labelled],
    )


def _rescored(corpus: Labelled, found: Candidates, scorer: Scorer, topics: Taxonomy) -> Candidates:
    first = scorer.probabilities(found.features)
    totals = topic_totals(found, first, corpus.embeddings)
    return corpus_features(found, first, corpus.embeddings, totals, topics)


def _probabilities(
    corpus: Labelled, found: Candidates, scorers: tuple[Scorer, Scorer], topics: Taxonomy
) -> Vectors:
    found = _rescored(corpus, found, scorers[0], topics)
    return found.matrix(scorers[1].probabilities(found.features))


def measure(
    probabilities: Vectors, corpus: Labelled, topics: Taxonomy, threshold: float = THRESHOLD
) -> tuple[float, float, float]:
    found, truth = choose(probabilities[corpus.rows], topics, threshold), corpus.truth
    filed, wanted = narrowest(found, topics), narrowest(truth, topics)
    frequent = truth.sum(axis=0) >= 5
    f1 = 2 * (found & truth).sum(axis=0)[frequent] / (1 * found + truth).sum(axis=0)[frequent]
    return truth[filed].mean(), found[wanted].mean(), f1.mean()


def _save_weights(weights: TopicWeights, topics: Taxonomy) -> None:
    np.savez_compressed(
        Path(str(DATA / "topics.npz")),
        topics=[*topics.numbers],
        phrases=weights.phrases,
        idf=weights.idf,
        values=weights.words.data.astype(np.float16),
        columns=weights.words.indices,
        rows=weights.words.indptr,
        embeddings=weights.embeddings.astype(np.float16),
        examples=weights.examples,
    )
