"""Whether an article is about a name that it mentions."""

import numpy as np

from indexer.extractors.names import aboutness
from indexer.extractors.names.learning import learn_names
from indexer.extractors.names.matching import Matcher
from indexer.scorer import Features
from lexicon.arrays import Flags
from lexicon.folding import term_key
from training.analysed import analysed
from training.corpora import Corpora, labels
from training.scorers import fit_and_save, labelled

_FAR = 800  # characters into the body


def fit(corpora: Corpora) -> None:
    examples, given = {}, labels("name-aboutness")
    for name in sorted({row["corpus"] for row in given}):
        rows = [row for row in given if row["corpus"] == name]
        corpus = analysed(corpora, name)
        parser = corpus.finder.parser
        model = learn_names(corpus.evidence, corpus.size, 2, parser)
        matcher = Matcher(model, parser)
        truth = {
            (row["article"], model.terms.get(term_key(row["name"]))): row["about"] == "1"
            for row in rows
        }
        numbers, batch = corpus.part(row["article"] for row in rows)
        matches = matcher.match(batch.documents, batch["mentions"])
        found = aboutness.article_names(model, batch["mentions"], *matches)
        about = [
            truth.get((numbers[row], matcher.terms[term]), False if minor else None)
            for row, term, minor in zip(
                found.rows, found.terms, _minor(found.features), strict=True
            )
        ]
        examples[name] = labelled(found.features, about)
    fit_and_save(examples, aboutness.FILE, aboutness.ABOUT, hidden=8, penalty=10)


def _minor(features: Features) -> Flags:
    """A name that comes once or twice, far from the top, has no label: it is no subject."""
    late = np.greater(features["first"], np.log1p(_FAR / 100))
    return np.less(features["count"], np.log1p(3)) & late & np.logical_not(features["headline"])
