"""The words that point to a topic: the taxonomy's own, and more that a corpus teaches."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
from scipy.sparse import csr_array

from indexer.document import Document
from indexer.hierarchies.taxonomy import Taxonomy
from indexer.terms import subject_key
from indexer.text.aboutness import Emphasis, emphasis
from indexer.text.phrases import PhraseTable
from lexicon.vectors import Vectors

_LEARNT_WEIGHT = 0.6
_STRESSED = 0.95  # on the scale of emphasis: in the lead, or twice
# A word becomes a cue if the articles that stress it lean to the topic, and it means as much.
_LEAST_ARTICLES, _LEAST_SHARE, _LEAST_LIFT, _LEAST_LIKENESS = 3, 0.25, 3, 0.42
_LABEL_HANDICAP = 0.25  # Two single words are more alike than a word and a description.
_IN_ITS_FIELD = 0.45
_MOST_ENCODED = 2500


class CueTable:
    """The taxonomy's cues, followed by `words`."""

    def __init__(self, topics: Taxonomy, words: Sequence[str]) -> None:
        self._topics, self.words = topics, words
        self.phrases = [*topics.cues, *words]
        self._table = PhraseTable(self.phrases)

    def find(self, documents: Sequence[Document]) -> Emphasis:
        return emphasis(self._table.find(documents, longest_only=True), documents)

    def owners(self, learnt: Mapping[str, str]) -> csr_array:
        """Cues by topics. `learnt` has a topic's key for some of the words."""
        places, listed = self._topics.places, len(self._topics.cues)
        entries = [(1.0, cue, topic) for cue, topic in enumerate(self._topics.cue_topics.tolist())]
        entries += [
            (
                1 if subject_key(word) in self._topics.by_name else _LEARNT_WEIGHT,
                cue,
                places[learnt[word]],
            )
            for cue, word in enumerate(self.words, listed)
            if learnt.get(word) in places
        ]
        weights, *where = zip(*entries, strict=True)
        return csr_array((weights, where), (len(self.phrases), len(places)), np.float32)

    def learn(
        self, strengths: csr_array, filed: csr_array, encode: Callable[[Sequence[str]], Vectors]
    ) -> dict[str, str]:
        """Each word that is a cue here: "gold" means a metal in one corpus, and not in another.

        `strengths` is articles by cues, and `filed` articles by topics, with their ancestors.
        """
        topics = self._topics
        stressed = (strengths[:, len(topics.cues) :] >= _STRESSED).astype(np.float32)
        uses = stressed.sum(axis=0)
        both = (stressed.T @ filed).tocoo()
        shares = both.data / (uses[both.row] + _LEAST_ARTICLES)
        usual = filed.mean(axis=0)[both.col]
        leans = (both.data >= _LEAST_ARTICLES) & (
            shares >= np.maximum(_LEAST_SHARE, _LEAST_LIFT * usual)
        )
        leaning = csr_array((shares[leans], (both.row[leans], both.col[leans])), both.shape)
        found = sorted(np.unique(both.row[leans]).tolist(), key=lambda word: -uses[word])
        found = found[:_MOST_ENCODED]
        meanings, share = encode([self.words[word] for word in found]), leaning[found].toarray()
        likeness = np.maximum(
            meanings @ topics.vectors.T, meanings @ topics.label_vectors.T - _LABEL_HANDICAP
        )
        fits = (likeness + share / 3) * (share > 0) * (likeness >= _LEAST_LIKENESS)
        learnt = {
            word: int(fit.argmax()) for word, fit in zip(found, fits, strict=True) if fit.any()
        }
        # A topic's own name needs only to be used in its field: "silver" in news of metals.
        together = both.tocsr()
        for word, text in enumerate(self.words):
            if (topic := topics.by_name.get(subject_key(text))) is not None:
                in_field = together[word, topics.parents[topic]]
                if in_field >= _IN_ITS_FIELD * (uses[word] + _LEAST_ARTICLES):
                    learnt[word] = topic
        return {self.words[word]: topics.terms[topic].key for word, topic in learnt.items()}
