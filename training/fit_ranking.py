"""Fits the weights of search's ranking, on queries that need no labels.

An article's headline or first sentence is the query. The article and its reprints are withheld,
and the relevant articles are those whose whole text is very like its own: other reports of the
same event. Such labels cannot show what headlines, dates or nodes are worth, so the weights in
`GIVEN` are set, not fitted. docs/searching.md says what they were chosen on.
"""

import json
import random
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from sklearn.feature_extraction.text import TfidfVectorizer

from es_mappings.indices import Corpus
from es_mappings.records import Article
from facetwire import relevance
from facetwire.context import Context
from facetwire.query_encoder import QueryEncoder
from indexer.reading.entries import Accepted
from search_ui.searching import live, ranking
from search_ui.searching.state import Search
from training.corpora import Corpora

CORPORA = ("demo", "guardian-2025-07")
QUERIES = 400  # from each corpus
SAME_EVENT, REPRINT = 0.3, 0.8  # cosines of tf-idf
POOL = 80  # articles for each query
POOLING = {"text": 1, "lead": 0.4}  # the weights that choose them
GIVEN = {"text": 1.0, "title": 0.45, "like_in_date": 0.35, "like_in_nodes": 1.0}
FITTED = ("lead", "context", "nodes", "pairs", "near", "meaning", "like_in_meaning")
RIDGE = 0.03
MOST_RELEVANT = 2  # With more, a query rewards any cluster of articles that are alike.
LEXICAL = ("text", "title", "lead", "context", "nodes", "pairs", "near")


class Example(NamedTuple):
    keys: list[str]
    evidence: NDArray[np.float64]  # articles by LEXICAL
    signals: ranking.Signals
    relevant: frozenset[str]


def fit(corpora: Corpora) -> None:
    context, examples = Context(), {}
    for name in CORPORA:
        articles = corpora.articles(name)
        entries = (Accepted(article, article.key, "global") for article in articles)
        with relevance.scratch_corpus(context, entries) as corpus:
            examples[name] = [example(context, corpus, *query) for query in queries(articles)]
    save(examples)


def save(examples: Mapping[str, Sequence[Example]]) -> None:
    for name, left_out in examples.items():
        weights = best_weights([e for other in examples if other != name for e in examples[other]])
        words_alone = dict.fromkeys(weights, 0.0) | {"text": 1.0}
        print(
            f"{name}: nDCG@10 {ndcg(left_out, weights):.3f}, BM25 {ndcg(left_out, words_alone):.3f}"
        )
    weights = best_weights([found for each in examples.values() for found in each])
    Path(ranking.__file__).with_suffix(".json").write_text(json.dumps(weights, indent=2) + "\n")


def queries(articles: Sequence[Article]) -> Iterator[tuple[str, frozenset[str], list[str]]]:
    """Each query with the keys of its relevant articles, and of those to withhold."""
    vectoriser = TfidfVectorizer(sublinear_tf=True, stop_words="english", min_df=2)
    tfidf = vectoriser.fit_transform([article.text for article in articles])
    made = 0
    for row in random.Random(0).sample(range(len(articles)), len(articles)):
        cosines = (tfidf @ tfidf[row].T).toarray().ravel()
        withheld = {row, *np.flatnonzero(cosines >= REPRINT)}
        relevant = set(np.flatnonzero(cosines >= SAME_EVENT)) - withheld
        sentence = re.split(r"(?<=[a-z]{3})\. ", articles[row].text[:300])[0]
        words = re.findall(r"\w[\w'’.]*", articles[row].title if made % 4 else sentence)
        if words and 0 < len(relevant) <= MOST_RELEVANT:
            keys = [[articles[n].key for n in rows] for rows in (relevant, withheld)]
            yield " ".join(words), frozenset(keys[0]), keys[1]
            made += 1
            if made == QUERIES:
                return


def example(
    context: Context, corpus: Corpus, q: str, relevant: frozenset[str], withheld: Sequence[str] = ()
) -> Example:
    """A pool of the best articles, with the score that each kind of evidence gives each."""
    found = live.run(context.client, corpus.name, Search(q=q), lambda found, _: found)
    query = found.interpret(Search(q=q))
    evidence = query.evidence
    kinds = {**evidence.broad, **evidence.close}
    named = {
        kind: {"bool": {"should": kinds[kind], "_name": kind}} for kind in LEXICAL if kinds[kind]
    }
    # The pool does not depend on the weights that are being fitted.
    pooling = [{"bool": {"must": named[k], "boost": POOLING.get(k, 1e-6)}} for k in named]
    request = ranking.request(evidence, None, len(query.words)) | {"size": POOL}
    request["query"] = {"bool": {"should": pooling, "must_not": {"terms": {"key": list(withheld)}}}}
    request.pop("rescore", None)
    answer: Any = context.client.search(
        index=corpus.index("search"), body=request, include_named_queries_score=True
    )
    if not (pool := ranking.candidates(answer)):
        return Example([], np.empty(0), ranking.Signals(np.empty(0), {}), relevant)
    scores = [hit.get("matched_queries", {}) for hit in answer["hits"]["hits"]]
    table = np.array([[row.get(kind, 0) for kind in LEXICAL] for row in scores])
    keys = [candidate.key for candidate in pool]
    return Example(keys, table, query.signals(pool, QueryEncoder(context.lexicon)), relevant)


def scores(found: Example, weights: Mapping[str, float]) -> NDArray[np.float64]:
    lexical = found.evidence @ [weights[kind] for kind in LEXICAL]
    return ranking.final_scores(lexical / (lexical.max() or 1), found.signals, weights)


def ndcg(examples: Sequence[Example], weights: Mapping[str, float]) -> float:
    gains = [
        relevance.ndcg([e.keys[n] for n in np.argsort(-scores(e, weights))], e.relevant)
        for e in examples
        if e.keys
    ]
    return sum(gains) / len(examples)


def best_weights(examples: Sequence[Example]) -> dict[str, float]:
    """By the cross-entropy of a softmax over each pool. No evidence may count against."""
    masks = ((found, np.isin(found.keys, list(found.relevant))) for found in examples)
    usable = [(found, mask) for found, mask in masks if mask.any()]

    def weights(values: Sequence[float]) -> dict[str, float]:
        return GIVEN | dict(zip(FITTED, values, strict=True))

    def loss(point: NDArray[np.float64]) -> float:
        sharpness, trial, total = 10 * point[0], weights(list(point[1:])), 0.0
        for found, mask in usable:
            logits = sharpness * scores(found, trial)
            total += np.logaddexp.reduce(logits) - logits[mask].mean()
        return total / len(usable) + RIDGE * float(point[1:] @ point[1:])

    start = np.full(1 + len(FITTED), 0.3)
    fitted = minimize(
        loss, start, bounds=[(0, 5)] * len(start), options={"eps": 1e-3, "ftol": 1e-4}
    )
    return weights([round(float(value), 2) for value in fitted.x[1:]])
