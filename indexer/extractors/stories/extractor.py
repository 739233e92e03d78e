"""The `stories` extractor: events that news knows by a phrase, such as "the Paris attacks"."""

from collections import Counter
from collections.abc import Collection, Mapping
from functools import cached_property, partial

import numpy as np
from scipy.sparse import csr_array, vstack

from indexer.components import Batch, BuiltIn, Extractor, Sample
from indexer.extractors.stories.learning import learn_stories
from indexer.extractors.stories.matching import StoryMatcher, StoryModel
from indexer.extractors.stories.wording import Phrase, candidates, count_phrases
from indexer.terms import Mention, Term
from indexer.text.aboutness import emphasis
from indexer.text.phrases import PhraseTable
from lexicon import Lexicon
from lexicon.english import english
from lexicon.vectors import Vectors


class StoryExtractor(BuiltIn, Extractor):
    name = "stories"
    needs = ("embedding", "mentions", "names")
    model_: StoryModel

    def fit(self, sample: Sample) -> None:
        counts: Counter[Phrase] = Counter()
        for more in sample.map("Finding stories", partial(_count, self.lexicon)):
            counts.update(more)
        phrases = candidates(counts, sample.support)
        task = partial(_features, PhraseTable([phrase.text for phrase in phrases]))
        strengths, directions = zip(*sample.map("Comparing stories", task), strict=True)
        self.model_ = learn_stories(
            phrases,
            vstack(strengths, "csr"),
            np.concatenate(directions),
            self.needed["names"].model_,
            self.needed["mentions"].parser,
        )

    def transform(self, batch: Batch) -> list[list[Mention]]:
        return self._matcher.mentions(batch.documents, batch["embedding"].directions)

    def other_keys(self) -> Mapping[str, Term]:
        return self.model_.terms

    def superseded(self) -> Collection[Term]:
        return self.model_.superseded

    @cached_property
    def _matcher(self) -> StoryMatcher:
        return StoryMatcher(self.model_)


def _count(lexicon: Lexicon, batch: Batch) -> Counter[Phrase]:
    return count_phrases(batch.documents, english(lexicon))


def _features(table: PhraseTable, batch: Batch) -> tuple[csr_array, Vectors]:
    strengths = emphasis(table.find(batch.documents), batch.documents).strengths
    return strengths, batch["embedding"].directions
