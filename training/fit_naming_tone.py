"""Naming's classifiers of the tone of a word and of a brief."""

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.svm import SVC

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
    classes = [tone.TONES.index(name) for name in tones.values()]
    model = LogisticRegression(C=10, class_weight="balanced", max_iter=1000).fit(table, classes)
    save_array("word_tone", np.vstack([model.coef_.T, model.intercept_]))
    _report("words", rows, cross_val_predict(model, table, classes, cv=_FOLDS)[: len(rows)] > 0)

    reader = BriefReader(dictionary, embeddings, book)
    rows = labels("naming-brief-tones")
    table = np.array([reader.read(row["brief"]).tone_features for row in rows])
    given = np.array([row["tone"] for row in rows])
    sober = given != "ordinary"
    margins = _fit_svm("brief_gravity", table, sober)
    _report("briefs", rows, np.array([tone.Tone(margin, 0).is_sober for margin in margins]))
    grave = given[sober] == "grave"
    right = (_fit_svm("brief_harm", table[sober], grave) > 0) == grave
    print(f"grave or identity, left out: {right.mean():.1%} right")


def _fit_svm(name: str, table: Vector, wanted: NDArray[np.bool_]) -> Vector:
    """Writes the model, and returns each row's margin when it was left out."""
    model = SVC(C=2, gamma=1).fit(table, wanted)
    rows = np.column_stack([model.support_vectors_, model.dual_coef_[0]])
    save_array(name, np.vstack([rows, np.full(rows.shape[1], model.intercept_[0])]), np.float16)
    return np.asarray(
        cross_val_predict(model, table, wanted, cv=_FOLDS, method="decision_function")
    )


def _report(what: str, rows: list[dict[str, str]], flagged: NDArray[np.bool_]) -> None:
    for name in tone.TONES:
        own = flagged[[row["tone"] == name for row in rows]]
        print(f"{len(own)} {name} {what}, left out: {own.mean():.1%} taken as not ordinary")
