"""The word vectors of the names extractor: the encoder's, reduced, for the commonest words."""

from collections import Counter
from pathlib import Path

import numpy as np
from sklearn.decomposition import PCA

from indexer.extractors.names.word_vectors import FILE
from lexicon.vectors import unit
from lexicon.words import FUNCTION_WORDS, singular, words
from training.corpora import Corpora

_CORPORA = ("guardian-2025-07", "allsides-1", "bbc-news", "demo", "reuters21578", "lgl")
_ARTICLES, _WORDS, _DIMENSIONS = 3400, 14_000, 96


def fit(corpora: Corpora) -> None:
    counts: Counter[str] = Counter()
    for name in _CORPORA:
        for article in corpora.articles(name)[:_ARTICLES]:
            counts.update(sorted(set(words(f"{article.title} {article.text[:2500]}"))))
    spellings: dict[str, str] = {}  # the commonest of each word's two numbers
    totals: Counter[str] = Counter()
    for word, count in counts.most_common():
        if word.isalpha() and len(word) > 1 and word not in FUNCTION_WORDS:
            totals[spellings.setdefault(singular(word), word)] += count
    vocabulary, frequencies = zip(*totals.most_common(_WORDS), strict=True)
    encoded = corpora.lexicon.encoder().encode(vocabulary)
    reduced = PCA(_DIMENSIONS, random_state=0).fit(encoded)
    directions = unit(reduced.transform(encoded) / reduced.explained_variance_**0.25)
    vectors = directions * np.log(2 * frequencies[0] / np.array(frequencies))[:, None]
    with Path(str(FILE)).open("wb") as file:
        np.savez_compressed(
            file,
            words=np.frombuffer(" ".join(vocabulary).encode(), np.uint8),
            vectors=np.round(vectors * 31 / np.abs(vectors).max()).astype(np.int8),
        )
