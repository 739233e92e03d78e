"""The `keyphrases` extractor: subjects that are narrower than the topics.

The taxonomy lists some. Others are noun phrases of the corpus that a fitted scorer accepts.
"""

from functools import cached_property, partial
from importlib.resources import files

import numpy as np

from discovery.matrices import incidence
from indexer.annotators.embedding import embed
from indexer.components import Batch, BuiltIn, Extractor, Sample
from indexer.extractors.subjects.candidates import candidates, count_phrases
from indexer.extractors.subjects.headings import eligible, heading_features
from indexer.extractors.subjects.usage import Subjects, Survey, aboutness_features, survey
from indexer.hierarchies.taxonomy import taxonomy
from indexer.sampling import credit
from indexer.scorer import Features, Scorer
from indexer.terms import Mention, Term, subject_term
from indexer.text.phrases import PhraseTable, phrase_codes
from lexicon.arrays import Ints
from lexicon.english import english
from lexicon.vectors import Vectors, unit

DATA = files("indexer.extractors.subjects").joinpath("data")
HEADING, ABOUT = 0.45, 0.65  # the least probabilities
_SYNONYMOUS = 0.85  # a cosine


class KeyphraseExtractor(BuiltIn, Extractor):
    name = "keyphrases"
    needs = ("embedding", "mentions", "topics")
    subjects_: Subjects
    # The mean embedding of the articles of each subject that the taxonomy lacks, by its key.
    evidence: dict[str, Vectors]

    def fit(self, sample: Sample) -> None:
        found, topics = self.survey(sample), taxonomy(self.lexicon)
        own = self._unlisted(found, sample)
        groups = {subject_term(found.phrases[at]): [at] for at in own}
        settings = found.rows(own).settings()
        self.evidence = {term.key: one for term, one in zip(groups, settings, strict=True)}

        fits = found.rows(own).shares() * np.sqrt(topics.depths) * ~topics.genres
        parents = fits.argmax(axis=1).tolist()
        for at in np.flatnonzero(found.articles).tolist():
            listed = topics.headings.get(subject_term(found.phrases[at]).key)
            if listed:
                term = subject_term(listed.phrases[0])
                parents += [listed.topic] * (term not in groups)
                groups.setdefault(term, []).append(at)
        members = incidence(groups.values(), len(found.phrases))
        self.subjects_ = Subjects(
            [*groups],
            [[found.phrases[at] for at in group] for group in groups.values()],
            np.array(parents, np.intp),
            unit(members @ found.directions),
            members @ found.stressed,
            members @ found.articles,
            found.mean,
        )

    def transform(self, batch: Batch) -> list[list[Mention]]:
        *pairs, features = self.features(batch)
        weights = Scorer.load(DATA / "aboutness.json").probabilities(features) / ABOUT
        kept = (part[weights >= self.least_weight].tolist() for part in (*pairs, weights))
        found: list[list[Mention]] = [[] for _ in batch.documents]
        for row, subject, phrase, weight in zip(*kept, strict=True):
            words = (self._phrases[phrase],)
            found[row].append(Mention(self.subjects_.terms[subject], words, weight))
        return found

    def other_keys(self) -> dict[str, Term]:
        pairs = zip(self.subjects_.terms, self.subjects_.phrases, strict=True)
        return {subject_term(phrase).key: term for term, phrases in pairs for phrase in phrases}

    def features(self, batch: Batch) -> tuple[Ints, Ints, Ints, Features]:
        """Of each pair of an article and a subject that it mentions."""
        matches = self._table.find(batch.documents)
        return aboutness_features(batch, matches, self.subjects_, taxonomy(self.lexicon))

    def survey(self, sample: Sample) -> Survey:
        """Of the corpus's frequent noun phrases, and the taxonomy's."""
        openings = sample.map("Finding phrases", partial(count_phrases, self.lexicon, sample.size))
        # Congress is no congress.
        proper = {word.lower() for word in self.needed["mentions"].usage_.proper}
        phrases = [one for one in candidates(openings) if one not in proper]
        listed = taxonomy(self.lexicon).headings.values()
        phrases += [phrase for heading in listed for phrase in heading.phrases]
        phrases = list(dict(zip(phrase_codes(phrases), phrases, strict=True)).values())
        return survey(phrases, sample, self.lexicon)

    def _unlisted(self, found: Survey, sample: Sample) -> list[int]:
        """The phrases that make headings. Synonyms count once."""
        topics, words = taxonomy(self.lexicon), english(self.lexicon)
        # Common nouns recur by chance more than names do, so they need more support.
        support = sample.support + 1 + sample.support // 4
        credits = np.array([credit(sample.had_node(subject_term(p).key)) for p in found.phrases])
        if not (some := eligible(found, topics, words, support / credits)):
            return []
        found, credits = found.rows(some), credits[some]
        meanings = embed(found.phrases)
        features = heading_features(found, meanings, topics, words)
        good = Scorer.load(DATA / "heading.json").probabilities(features) * credits
        taken = embed([cue.phrase for cue in topics.cues if cue.names])
        kept = []
        accepted = (good / HEADING >= self.least_weight).sum()
        for at in np.argsort(-good, kind="stable")[:accepted].tolist():
            if (taken @ meanings[at]).max() < _SYNONYMOUS:
                kept.append(some[at])
                taken = np.vstack([taken, meanings[at]])
        return kept

    @cached_property
    def _phrases(self) -> list[str]:
        return [phrase for group in self.subjects_.phrases for phrase in group]

    @cached_property
    def _table(self) -> PhraseTable:
        return PhraseTable(self._phrases)
