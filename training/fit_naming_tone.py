"""Naming's two tone classifiers: of a word, and of a brief."""

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_predict

from naming import tone
from naming.brief import BriefReader
from naming.embeddings import Embeddings, Vector
from naming.language.dictionary import Dictionary
from naming.phrases import PhraseBook
from naming.text import words_in
from training.corpora import Corpora, labels
from training.naming_weights import save_array

_FOLDS = StratifiedKFold(10, shuffle=True, random_state=0)


def fit(corpora: Corpora) -> None:
    dictionary = Dictionary(corpora.lexicon)
    embeddings = Embeddings(corpora.lexicon, dictionary)

    book = PhraseBook(corpora.lexicon, dictionary, embeddings)

    rows = labels("naming-word-tones")
    tones = {row["word"]: row["tone"] for row in rows}
    # The light fields' words are ordinary examples too, but are not counted in the score.
    for field in (field for field in book.fields if field.group == "light"):
        for word in [*field.words, *words_in(" ".join(field.phrases))]:
            tones.setdefault(word, "ordinary")
    table = np.array([book.vector(word) for word in tones])
    held_out = _fit("word_tone", table, list(tones.values()))[: len(rows)]
    _report("words", rows, held_out[:, 0] < 0.5)

    reader = BriefReader(dictionary, embeddings, book)
    rows = labels("naming-brief-tones")
    table = np.array([reader.read(row["brief"]).tone_features for row in rows])
    held_out = _fit("brief_tone", table, [row["tone"] for row in rows])
    _report("briefs", rows, np.array([tone.Tone(*shares).is_sober for shares in held_out]))


def _fit(name: str, table: Vector, tones: list[str]) -> Vector:
    """Writes the weights, and returns each row's probabilities when it was left out."""
    classes = [tone.TONES.index(name) for name in tones]
    model = LogisticRegression(C=10, class_weight="balanced", max_iter=1000).fit(table, classes)
    save_array(name, np.vstack([model.coef_.T, model.intercept_]))
    return np.asarray(cross_val_predict(model, table, classes, cv=_FOLDS, method="predict_proba"))


def _report(what: str, rows: list[dict[str, str]], flagged: Vector) -> None:
    for name in tone.TONES:
        own = flagged[[row["tone"] == name for row in rows]]
        print(f"{len(own)} {name} {what}, left out: {own.mean():.1%} taken as not ordinary")
