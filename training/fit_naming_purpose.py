"""Naming's classifier of what a brief is for."""

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_predict

from naming.embeddings import Embeddings
from naming.language.dictionary import Dictionary
from naming.purpose import Purpose
from naming.request import Request
from training.corpora import Corpora, labels
from training.naming_weights import save_array


def fit(corpora: Corpora) -> None:
    embeddings = Embeddings(corpora.lexicon, Dictionary(corpora.lexicon))
    rows = labels("naming-purposes")
    table = np.array([embeddings.of_text(Request(row["brief"]).text) for row in rows])
    classes = np.array([Purpose._fields.index(row["purpose"]) for row in rows])
    model = LogisticRegression(C=5, class_weight="balanced", max_iter=1000).fit(table, classes)
    save_array("brief_purpose", np.vstack([model.coef_.T, model.intercept_]))
    right = cross_val_predict(model, table, classes, cv=10) == classes
    for number, name in enumerate(Purpose._fields):
        own = right[classes == number]
        print(f"{len(own)} {name} briefs, left out: {own.mean():.0%} right")
