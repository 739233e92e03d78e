"""The `keyphrases` extractor: subjects that are narrower than the topics.

The taxonomy lists some. Others are noun phrases of the corpus that fitted scorers accept.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property, partial, reduce
from importlib.resources import files
from operator import add
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from discovery.matrices import incidence
from indexer.annotators.embedding import space
from indexer.components import Batch, BuiltIn, Extractor, Sample
from indexer.extractors.subjects import headings
from indexer.extractors.subjects.candidates import CandidateFinder, candidates
from indexer.extractors.subjects.headings import Features, PhraseStatistics
from indexer.extractors.subjects.usage import Subjects, aboutness_features, phrase_statistics
from indexer.hierarchies.taxonomy import taxonomy
from indexer.scorer import Scorer
from indexer.terms import Mention, Term, subject_term
from indexer.text.phrases import PhraseTable, phrase_codes
from lexicon import Lexicon
from lexicon.english import english
from lexicon.vectors import Vectors, unit

DATA = files("indexer.extractors.subjects").joinpath("data")
HEADING, PARENT, ABOUT = 0.45, 0.4, 0.65  # the least probabilities
_MOST_ENCODED = 600
_SYNONYMOUS = 0.75  # a cosine


class Survey(NamedTuple):
    """The candidate phrases, the taxonomy's among them, and how the sample uses them."""

    phrases: list[str]
    found: PhraseStatistics
    topic_sizes: Vectors  # as shares of the sample


class KeyphraseExtractor(BuiltIn, Extractor):
    name = "keyphrases"
    needs = ("embedding", "mentions", "topics")
    subjects_: Subjects
    # The mean embedding of the articles of each subject that the taxonomy lacks, by its key.
    evidence: dict[str, Vectors]

    def fit(self, sample: Sample) -> None:
        survey, topics = self.survey(sample), taxonomy(self.lexicon)
        homes = self._unlisted(survey, sample)
        setting = headings.settings(survey.found.rows([*homes]), space())
        keys = (subject_term(survey.phrases[at]).key for at in homes)
        self.evidence = dict(zip(keys, setting, strict=True))

        groups = {subject_term(survey.phrases[at]): [at] for at in homes}
        parents = [*homes.values()]
        for at in np.flatnonzero(survey.found.articles).tolist():
            listed = topics.headings.get(subject_term(survey.phrases[at]).key)
            if listed:
                term = subject_term(listed.phrases[0])
                parents += [listed.topic] * (term not in groups)
                groups.setdefault(term, []).append(at)
        members = incidence(groups.values(), len(survey.phrases))
        self.subjects_ = Subjects(
            [*groups],
            [[survey.phrases[at] for at in group] for group in groups.values()],
            np.array(parents, np.intp),
            unit(members @ survey.found.directions),
            members @ survey.found.stressed,
            members @ survey.found.articles,
        )

    def transform(self, batch: Batch) -> list[list[Mention]]:
        rows, columns, features = self.features(batch)
        weights = self._scorer.probabilities(features) / ABOUT
        found: list[list[Mention]] = [[] for _ in batch.documents]
        terms, phrases = self.subjects_[:2]
        for row, at, weight in zip(rows.tolist(), columns.tolist(), weights.tolist(), strict=True):
            words: Sequence[str] = phrases[at]
            if weight >= 1 and len(words) > 1:
                words = self._used(words, batch.documents[row].text)
            found[row].append(Mention(terms[at], tuple(words), weight))
        return found

    def other_keys(self) -> dict[str, Term]:
        pairs = zip(self.subjects_.terms, self.subjects_.phrases, strict=True)
        return {subject_term(phrase).key: term for term, phrases in pairs for phrase in phrases}

    def parents(self) -> dict[Term, Term | None]:
        """The topic above each subject, if any."""
        topics = taxonomy(self.lexicon).terms
        pairs = zip(self.subjects_.terms, self.subjects_.topics.tolist(), strict=True)
        return {term: topics[topic] if topic >= 0 else None for term, topic in pairs}

    def features(self, batch: Batch) -> tuple[NDArray[np.intp], NDArray[np.intp], Features]:
        """Of each pair of an article and a subject that it mentions."""
        embeddings = batch["embedding"].embeddings
        matches = self._table.find(batch.documents)
        return aboutness_features(
            batch, matches, embeddings, self.subjects_, taxonomy(self.lexicon)
        )

    def survey(self, sample: Sample) -> Survey:
        phrases = self._phrases(sample)
        task = partial(phrase_statistics, PhraseTable(phrases), self.lexicon)
        batches = sample.map("Comparing phrases", task)
        sizes, *found = reduce(lambda total, more: [*map(add, total, more)], batches)
        return Survey(phrases, PhraseStatistics._make(found), sizes / sample.size)

    def usage_features(self, survey: Survey, some: Sequence[int], sample: Sample) -> Features:
        phrases, found = [survey.phrases[at] for at in some], survey.found.rows(some)
        topics, words = taxonomy(self.lexicon), english(self.lexicon)
        return headings.usage_features(phrases, found, sample.size, topics, words)

    def meaning_features(
        self, survey: Survey, some: Sequence[int], sample: Sample
    ) -> tuple[Vectors, Features, NDArray[np.intp], Features]:
        """The phrases' embeddings and features, and their candidate parents with theirs."""
        topics = taxonomy(self.lexicon)
        meanings = sample.encode("Choosing subjects", [survey.phrases[at] for at in some])
        found = survey.found.rows(some)
        setting = headings.settings(found, space())
        parents = headings.parent_features(meanings, setting, found, survey.topic_sizes, topics)
        return meanings, headings.meaning_features(meanings, setting, space(), topics), *parents

    def _unlisted(self, survey: Survey, sample: Sample) -> dict[int, int]:
        """The phrases that make headings, each with its topic or else -1. Synonyms count once."""
        topics, words = taxonomy(self.lexicon), english(self.lexicon)
        # Common nouns recur by chance more than names do, so they need more support.
        support = sample.support + 1 + sample.support // 4
        # A subject of the last tree stays on half the evidence, so that rebuilds are steady.
        credit = np.array([_credit(phrase, sample) for phrase in survey.phrases])
        eligible = headings.eligible(survey.phrases, survey.found, topics, words, support / credit)
        if not eligible:
            return {}
        usage = self.usage_features(survey, eligible, sample)
        promise = Scorer.load(DATA / "usage.json").probabilities(usage)
        best = np.argsort(-promise * credit[eligible], kind="stable")[:_MOST_ENCODED]
        some = [eligible[at] for at in best]
        meanings, features, parents, of_parents = self.meaning_features(survey, some, sample)
        features |= {name: values[best] for name, values in usage.items()}
        good = Scorer.load(DATA / "heading.json").probabilities(features)
        good *= credit[some]
        fits = Scorer.load(DATA / "parent.json").probabilities(of_parents).reshape(parents.shape)
        homes = np.where(
            fits.max(axis=1) * credit[some] >= PARENT,
            parents[range(len(some)), fits.argmax(axis=1)],
            -1,
        )
        listed = np.vstack([topics.label_vectors, topics.subject_vectors])
        good *= (meanings @ listed.T).max(axis=1) < _SYNONYMOUS
        kept: list[int] = []
        for at in np.argsort(-good, kind="stable")[: (good >= HEADING).sum()].tolist():
            if not (meanings[kept] @ meanings[at] >= _SYNONYMOUS).any():
                kept.append(at)
        return {some[at]: int(homes[at]) for at in kept}

    def _phrases(self, sample: Sample) -> list[str]:
        """The corpus's frequent noun phrases, and the taxonomy's."""
        openings: Counter[str] = Counter()
        for more in sample.map("Finding phrases", _Openings(self.lexicon, sample.size)):
            openings.update(more)
        for phrase, count in openings.items():
            if count < sample.support <= 2 * count:
                openings[phrase] *= _credit(phrase, sample)
        # Congress is no congress.
        proper = {word.lower() for word in self.needed["mentions"].usage_.proper}
        phrases = [one for one in candidates(openings, sample.support) if one not in proper]
        listed = taxonomy(self.lexicon).headings.values()
        phrases += [phrase for heading in listed for phrase in heading.phrases]
        return list(dict(zip(phrase_codes(phrases), phrases, strict=True)).values())

    @staticmethod
    def _used(phrases: Sequence[str], text: str) -> Sequence[str]:
        """Those of a subject's phrases that this text has."""
        lower = text.lower()
        return [one for one in phrases if one.lower().removesuffix("s") in lower] or phrases[:1]

    @cached_property
    def _table(self) -> PhraseTable:
        return PhraseTable([phrase for group in self.subjects_.phrases for phrase in group])

    @cached_property
    def _scorer(self) -> Scorer:
        return Scorer.load(DATA / "aboutness.json")


def _credit(phrase: str, sample: Sample) -> int:
    return 2 if sample.had_node(subject_term(phrase).key) else 1


class _Openings:
    def __init__(self, lexicon: Lexicon, articles: int) -> None:
        self._lexicon, self._articles = lexicon, articles

    @cached_property
    def _finder(self) -> CandidateFinder:
        return CandidateFinder(english(self._lexicon), self._articles)

    def __call__(self, batch: Batch) -> Counter[str]:
        return self._finder.count(batch.documents)
