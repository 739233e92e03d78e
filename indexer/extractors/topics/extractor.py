"""The `topics` extractor: which topics of the taxonomy an article is about."""

from collections.abc import Sequence
from functools import cached_property, partial

import numpy as np

from indexer.annotators.embedding import Space
from indexer.components import Batch, BuiltIn, Extractor, Sample
from indexer.extractors.topics.classifier import TopicModel, TopicScorer, learn_topics
from indexer.extractors.topics.cues import CueTable
from indexer.hierarchies.taxonomy import taxonomy
from indexer.terms import Mention, Term
from indexer.text.aboutness import Emphasis
from lexicon.vectors import Vectors


class TopicExtractor(BuiltIn, Extractor):
    name = "topics"
    needs = ("embedding",)
    model_: TopicModel

    def fit(self, sample: Sample) -> None:
        topics = taxonomy(self.lexicon)
        table = CueTable(topics, self._space.words)
        features = [*sample.map("Finding the topics' words", partial(_features, table))]
        encode = partial(sample.encode, "Learning the topics' words")
        self.model_ = learn_topics(self._space, features, table, topics, encode)

    def transform(self, batch: Batch) -> list[list[Mention]]:
        (tfidf, directions), cues = batch["embedding"], self._table.find(batch.documents)
        found: list[list[Mention]] = [[] for _ in batch.documents]
        strengths, terms = cues.strengths, taxonomy(self.lexicon).terms
        for row, topic in np.argwhere(self._scorer.assign(directions, cues)).tolist():
            span = slice(*strengths.indptr[row : row + 2])
            strongest = strengths.indices[span][np.argsort(-strengths.data[span], kind="stable")]
            words = tuple(
                self._table.phrases[cue]
                for cue in strongest.tolist()
                if (cue, topic) in self._supports
            )
            words = words or self._space.telling_words(tfidf, row, self._scorer.directions[topic])
            found[row].append(Mention(terms[topic], words[:4], 1.0))
        return found

    def aliases(self, term: Term, spellings: Sequence[str]) -> Sequence[str]:
        """A topic's words are evidence for it, and not names of it."""
        return ()

    @property
    def _space(self) -> Space:
        space: Space = self.needed["embedding"].space_
        return space

    @cached_property
    def _table(self) -> CueTable:
        return CueTable(taxonomy(self.lexicon), list(self.model_.cues))

    @cached_property
    def _scorer(self) -> TopicScorer:
        return TopicScorer(self.model_, self._space, self._table, taxonomy(self.lexicon))

    @cached_property
    def _supports(self) -> set[tuple[int, int]]:
        """Pairs of a cue and a topic that it points to."""
        supported = self._scorer.owners @ taxonomy(self.lexicon).lineages
        return set(zip(*(side.tolist() for side in supported.nonzero()), strict=True))


def _features(table: CueTable, batch: Batch) -> tuple[Vectors, Emphasis]:
    return batch["embedding"].directions, table.find(batch.documents)
