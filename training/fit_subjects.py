"""Subjects: which phrases make headings, and which articles are about them."""

from collections.abc import Mapping

import numpy as np

from indexer.annotators.embedding import embed
from indexer.extractors.subjects.extractor import ABOUT, DATA, HEADING, KeyphraseExtractor
from indexer.extractors.subjects.headings import heading_features
from indexer.hierarchies.taxonomy import taxonomy
from lexicon.english import english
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
    headings = {}
    for name, corpus in texts.items():
        given = {row["phrase"]: row["topic"] for row in labels("headings") if row["corpus"] == name}
        found = corpus.connected(KeyphraseExtractor(corpus.lexicon)).survey(corpus)
        used = np.flatnonzero(found.stressed).tolist()
        found = found.rows([at for at in used if found.phrases[at] in given])
        wanted, meanings = [given[phrase] for phrase in found.phrases], embed(found.phrases)
        topics = taxonomy(corpus.lexicon)
        features = heading_features(found, meanings, topics, english(corpus.lexicon))
        headings[name] = Examples(features, np.array(wanted) != "-")
    fit_and_save(headings, DATA / "heading.json", HEADING, penalty=100)


def fit_aboutness(texts: Mapping[str, Analysed]) -> None:
    examples = {}
    for name, corpus in texts.items():
        given = [row for row in labels("subject-aboutness") if row["corpus"] == name]
        if given:
            about = {(row["row"], row["subject"]): row["about"] == "1" for row in given}
            extractor = corpus.fitted(KeyphraseExtractor(corpus.lexicon))
            rows, batch = corpus.part(row["row"] for row in given)
            *pairs, _, features = extractor.features(batch)
            keys = [term.key for term in extractor.subjects_.terms]
            truth = [about.get((rows[row], keys[at])) for row, at in zip(*pairs, strict=True)]
            examples[name] = labelled(features, truth)
    fit_and_save(examples, DATA / "aboutness.json", ABOUT, penalty=3)
