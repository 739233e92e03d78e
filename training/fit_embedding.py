"""The words' vectors that stand in for the sentence encoder. It needs no labels.

Ridge regression maps tf-idf to the encoder's embedding: a passage's to its own, and a whole
article's to that of its lead. A rare word keeps close to the encoder's vector for the word alone.
"""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import orjson
from scipy.sparse import csr_array, vstack

from indexer.annotators.embedding import FILE, Vocabulary
from indexer.document import Document, tokenise
from indexer.text.cleaning import Cleaner, learn_boilerplate
from lexicon import Lexicon
from lexicon.codes import WORD, codes, document_frequencies
from lexicon.vectors import Vectors
from lexicon.words import words
from training.corpora import Corpora

# Every so manyth article of each, and how many passages follow its lead.
CORPORA = {
    "guardian-2025-07": (1, 4),
    "bbc-news": (1, 1),
    "demo": (1, 1),
    "lgl": (1, 2),
    "wikinews-2019-2020": (1, 1),
    "wikinews-salience": (1, 1),
    "duc2001": (1, 2),
    "reuters21578": (4, 0),
    "allsides-1": (1, 0),
    "allsides-0": (1, 1),
}
_TOKENS, _PASSAGE_WORDS = 64, 45
_VOCABULARY = 34_000
_RARER = 30  # An acronym may be so many times rarer than the word that it spells.
_PENALTY, _STEPS = 2.5, 12
_COARSE_FROM = 15_000  # Rarer words are rounded to about two bits a dimension.


def fit(corpora: Corpora) -> None:
    articles, passages = [], []
    for name, (step, following) in CORPORA.items():
        found = corpora.articles(name)
        cleaner = Cleaner(learn_boilerplate([one.text for one in found[:3000]]), corpora.lexicon)
        for document in map(cleaner.document, found[::step]):
            articles.append(document)
            passages += _passages(document, following)
    texts = (articles, [*map(_lead, articles)], passages)
    for some in texts:
        tokenise(some)
    encoder, vocabulary = corpora.lexicon.encoder(), _vocabulary(articles, corpora.lexicon)
    leads = encoder.encode([one.text for one in articles], _TOKENS)
    later = encoder.encode([one.body for one in passages], _TOKENS)
    tfidf, mean = vstack([*map(vocabulary.tfidf, texts)], "csr"), leads.mean(axis=0)
    targets = np.vstack([leads, leads, later]) - mean

    alone = encoder.encode_table(vocabulary.words)
    alone = np.hstack([alone - alone.mean(axis=0), np.ones((len(alone), 1), np.float32)])
    sums = tfidf @ alone
    gram = sums.T @ sums + _PENALTY * np.eye(sums.shape[1], dtype=np.float32)
    prior = alone @ np.linalg.solve(gram, sums.T @ targets)
    _save(vocabulary, prior + _ridge(tfidf, targets - tfidf @ prior), mean)


def _lead(article: Document) -> Document:
    """About what the encoder reads of it."""
    length = max(10, _PASSAGE_WORDS + 3 - len(article.title.split()))
    return Document(article.title, " ".join(article.body.split()[:length]))


def _passages(article: Document, count: int) -> list[Document]:
    tokens = article.body.split()
    starts = range(_PASSAGE_WORDS, len(tokens) - 20, _PASSAGE_WORDS)[:count]
    return [Document("", " ".join(tokens[start : start + _PASSAGE_WORDS])) for start in starts]


def _vocabulary(articles: Sequence[Document], lexicon: Lexicon) -> Vocabulary:
    """The commonest words and acronyms. A word that the encoder knows whole has a start."""
    pieces = orjson.loads((lexicon.encoder_folder() / "tokenizer.json").read_bytes())
    known = Counter(dict.fromkeys(filter(str.isalpha, pieces["model"]["vocab"]), 3))
    spellings = known + Counter(word for one in articles for word in set(words(one.text)))
    by_code = document_frequencies(one.codes for one in articles)
    ranked = sorted(spellings, key=lambda word: (-spellings[word], word))
    plain = (word for word in ranked if word.isascii() and word.isalnum() and word[0].isalpha())
    both = [form for word in plain for form in (word, word.upper())]
    found: dict[int, tuple[int, str]] = {}
    for form, code in zip(both, (codes([" ".join(both)])[0] & WORD).tolist(), strict=True):
        found.setdefault(code, (-by_code.get(code, 0) - known[form], form))
    # "THE" is the word in capitals, and no acronym.
    uses = {form: -count for count, form in found.values()}
    kept = (one for one in found.values() if _RARER * uses[one[1]] > uses.get(one[1].lower(), 0))
    counts, forms = zip(*sorted(kept)[:_VOCABULARY], strict=True)
    idf = np.log(len(articles) / (5 - np.array(counts, np.float32)))
    return Vocabulary(forms, idf.clip(0.1))


def _ridge(rows: csr_array, targets: Vectors) -> Vectors:
    """By conjugate gradients for all the targets at once, which libraries take one by one."""
    columns, diagonal = rows.T.tocsr(), rows.power(2).sum(axis=0)[:, None] + _PENALTY
    residual = columns @ targets
    weights, direction = np.zeros_like(residual), residual / diagonal
    size = (residual * direction).sum(axis=0)
    for _ in range(_STEPS):
        image = columns @ (rows @ direction) + _PENALTY * direction
        step = size / ((direction * image).sum(axis=0) + 1e-20)
        weights += step * direction
        residual -= step * image
        last, size = size, (residual**2 / diagonal).sum(axis=0)
        direction = residual / diagonal + size / (last + 1e-20) * direction
    return weights


def _save(vocabulary: Vocabulary, vectors: Vectors, mean: Vectors) -> None:
    coarseness = np.sqrt(np.arange(len(vectors)) / _COARSE_FROM).clip(0.15, 1)
    scales = (vectors.std(axis=1) * coarseness).astype(np.float32)
    np.savez_compressed(
        Path(str(FILE)),
        words=np.frombuffer(" ".join(vocabulary.words).encode(), np.uint8),
        idf=vocabulary.idf,
        vectors=np.rint(vectors / scales[:, None]).clip(-127, 127).astype(np.int8),
        scales=scales,
        mean=mean,
    )
