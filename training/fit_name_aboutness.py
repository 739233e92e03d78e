"""Whether an article is about a name that it mentions."""

from indexer.extractors.names import aboutness
from indexer.extractors.names.learning import learn_names
from indexer.extractors.names.matching import Matcher
from lexicon.folding import term_key
from training.analysed import analysed
from training.corpora import Corpora, labels
from training.scorers import fit_and_save, labelled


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
        found = aboutness.AboutnessFeatures(model)(batch.documents, batch["mentions"], *matches)
        # A minor mention has no label: it is no subject.
        about = [
            truth.get((numbers[row], matcher.terms[term]), False if minor else None)
            for row, term, minor in zip(found.rows, found.terms, found.minor, strict=True)
        ]
        examples[name] = labelled(found.features, about)
    fit_and_save(examples, aboutness.FILE, aboutness.ABOUT, hidden=8, penalty=10)
