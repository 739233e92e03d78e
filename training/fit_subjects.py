"""Subjects: which phrases make headings, under which topic, and which articles are about them."""

from collections.abc import Mapping

import numpy as np

from indexer.extractors.subjects.extractor import ABOUT, DATA, HEADING, PARENT, KeyphraseExtractor
from indexer.hierarchies.taxonomy import taxonomy
from training.analysed import Analysed, analysed
from training.corpora import Corpora, labels
from training.scorers import Examples, fit_and_save, labelled


def fit(corpora: Corpora) -> None:
    names = sorted({row["corpus"] for row in labels("headings")})
    texts = {name: analysed(corpora, name) for name in names}
    fit_headings(texts)
    fit_aboutness(texts)


def fit_headings(texts: Mapping[str, Analysed]) -> None:
    """A phrase's label is its topic, or "-" if it makes no heading."""
    usage, headings, parents = {}, {}, {}
    for name, corpus in texts.items():
        given = {row["phrase"]: row["topic"] for row in labels("headings") if row["corpus"] == name}
        extractor = corpus.connected(KeyphraseExtractor(corpus.lexicon))
        survey, topics = extractor.survey(corpus), taxonomy(corpus.lexicon).terms
        used = np.flatnonzero(survey.found.stressed).tolist()
        some = [at for at in used if survey.phrases[at] in given]
        wanted = [given[survey.phrases[at]] for at in some]
        features, good = extractor.usage_features(survey, some, corpus), np.array(wanted) != "-"
        _, more, candidates, of_candidates = extractor.meaning_features(survey, some, corpus)
        truth = [
            None if key == "-" else topics[topic].key == key
            for key, row in zip(wanted, candidates, strict=True)
            for topic in row
        ]
        usage[name], headings[name] = Examples(features, good), Examples(features | more, good)
        parents[name] = labelled(of_candidates, truth)
    fit_and_save(usage, DATA / "usage.json", HEADING, penalty=10)
    fit_and_save(headings, DATA / "heading.json", HEADING, penalty=100)
    fit_and_save(parents, DATA / "parent.json", PARENT, penalty=5)


def fit_aboutness(texts: Mapping[str, Analysed]) -> None:
    examples = {}
    for name, corpus in texts.items():
        given = [row for row in labels("subject-aboutness") if row["corpus"] == name]
        if given:
            about = {(row["row"], row["subject"]): row["about"] == "1" for row in given}
            extractor = corpus.fitted(KeyphraseExtractor(corpus.lexicon))
            rows, batch = corpus.part(row["row"] for row in given)
            *pairs, features = extractor.features(batch)
            keys = [term.key for term in extractor.subjects_.terms]
            truth = [about.get((rows[row], keys[at])) for row, at in zip(*pairs, strict=True)]
            examples[name] = labelled(features, truth)
    fit_and_save(examples, DATA / "aboutness.json", ABOUT, penalty=3)
