"""The `keyphrases` extractor: noun phrases that articles of this corpus are about."""

from collections import Counter
from functools import cached_property, partial

import numpy as np
from scipy.sparse import find

from indexer.components import Batch, BuiltIn, Extractor, Sample
from indexer.extractors.subjects.choosing import Chooser, Subject, Uses, phrase_uses
from indexer.extractors.subjects.keyphrases import CandidateFinder, candidates, phrase_emphasis
from indexer.hierarchies.taxonomy import taxonomy
from indexer.terms import Mention, Term, subject_term
from indexer.text import aboutness
from indexer.text.phrases import PhraseTable, phrase_code
from lexicon import Lexicon
from lexicon.english import english
from lexicon.vectors import Vectors

_ENOUGH, _LESS_WHEN_LONG = 2.3, 0.3  # the odds of aboutness


class KeyphraseExtractor(BuiltIn, Extractor):
    """An article's likeness to the others on a subject tells the sense of its words."""

    name = "keyphrases"
    needs = ("embedding", "mentions")
    phrases_: list[str]
    directions_: Vectors  # of each phrase's articles
    evidence: dict[str, Subject]  # by term key

    def fit(self, sample: Sample) -> None:
        phrases, topics = self._candidates(sample), taxonomy(self.lexicon)
        task = partial(_features, PhraseTable(phrases))
        uses, vectors = zip(*sample.map("Comparing phrases", task), strict=True)
        directions, space = np.concatenate(vectors), self.needed["embedding"].space_
        chooser = Chooser(phrases, uses, directions, space, topics, english(self.lexicon))
        # Common nouns recur by chance more than names do, so they need more support.
        support = sample.support + 1 + sample.support // 4
        subjects = chooser.subjects(support, partial(sample.encode, "Choosing subjects"))
        self.phrases_ = [subject.phrase for subject in subjects]
        self.directions_ = np.vstack([directions[:0], *(one.direction for one in subjects)])
        self.evidence = {subject_term(subject.phrase).key: subject for subject in subjects}

    def transform(self, batch: Batch) -> list[list[Mention]]:
        documents = batch.documents
        strengths, lengths = phrase_emphasis(self._table.find(documents), documents)
        rows, columns, values = find(strengths)
        likeness = (batch["embedding"].directions[rows] * self.directions_[columns]).sum(axis=1)
        enough = _ENOUGH - _LESS_WHEN_LONG * np.log(lengths[rows])
        weights = np.exp(aboutness.odds(values, lengths[rows], likeness) - enough)
        found: list[list[Mention]] = [[] for _ in documents]
        for row, at, weight in zip(rows.tolist(), columns.tolist(), weights.tolist(), strict=True):
            found[row].append(Mention(self._terms[at], (self.phrases_[at],), weight))
        return found

    def _candidates(self, sample: Sample) -> list[str]:
        """The corpus's frequent noun phrases, and the taxonomy's."""
        openings: Counter[str] = Counter()
        for more in sample.map("Finding phrases", _Openings(self.lexicon, sample.size)):
            openings.update(more)
        # Congress is no congress.
        proper = {word.lower() for word in self.needed["mentions"].usage_.proper}
        phrases = [one for one in candidates(openings, sample.support) if one not in proper]
        headings = taxonomy(self.lexicon).headings.values()
        phrases += [phrase for heading in headings for phrase in heading.phrases]
        return list({phrase_code(phrase): phrase for phrase in phrases}.values())

    @cached_property
    def _table(self) -> PhraseTable:
        return PhraseTable(self.phrases_)

    @cached_property
    def _terms(self) -> list[Term]:
        return [*map(subject_term, self.phrases_)]


class _Openings:
    def __init__(self, lexicon: Lexicon, articles: int) -> None:
        self._lexicon, self._articles = lexicon, articles

    @cached_property
    def _finder(self) -> CandidateFinder:
        return CandidateFinder(english(self._lexicon), self._articles)

    def __call__(self, batch: Batch) -> Counter[str]:
        return self._finder.count(batch.documents)


def _features(table: PhraseTable, batch: Batch) -> tuple[Uses, Vectors]:
    return phrase_uses(table, batch.documents), batch["embedding"].directions
