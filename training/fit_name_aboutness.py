"""Whether an article is about a name that it mentions."""

import numpy as np

from indexer.extractors.names import aboutness
from indexer.extractors.names.learning import learn_names
from indexer.extractors.names.matching import Matcher
from lexicon.folding import term_key
from training.analysed import analysed
from training.corpora import Corpora, labels
from training.scorers import Examples, fit_and_save

_FAR = 800  # characters


def fit(corpora: Corpora) -> None:
    examples, given, encode = {}, labels("name-aboutness"), corpora.lexicon.encoder().encode
    for name in sorted({row["corpus"] for row in given}):
        rows = [row for row in given if row["corpus"] == name]
        corpus = analysed(corpora, name, for_names=True)
        parser = corpus.finder.parser
        model = learn_names(corpus.evidence, corpus.size, 2, parser, encode)
        matcher = Matcher(model, parser)
        places = corpus.indices
        truth = {
            (places[row["article"]], model.terms.get(term_key(row["name"]))): row["about"] == "1"
            for row in rows
        }
        labelled = sorted({place for place, _ in truth})
        documents = [corpus.documents[place] for place in labelled]
        found = matcher.find(documents, [corpus.uses[place] for place in labelled])
        # A name that is mentioned once or twice, far from the top, has no label: it is no subject.
        about = [truth.get((labelled[one.row], one.term)) for one in found]
        minor = [len(one.offsets) < 3 and min(one.offsets) > _FAR for one in found]
        kept = np.array([label is not None for label in about]) | minor
        columns = matcher.features(found, documents).items()
        features = {feature: np.asarray(column)[kept] for feature, column in columns}
        examples[name] = Examples(features, np.array(about, bool)[kept])
    fit_and_save(examples, aboutness.FILE, aboutness.ABOUT, hidden=8, penalty=10)
