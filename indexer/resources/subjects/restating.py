"""Subjects that only say again what the taxonomy says, and so get no node of their own."""

from collections.abc import Mapping

import numpy as np

from indexer.hierarchies.taxonomy import FACET as TOPICS
from indexer.hierarchies.taxonomy import Taxonomy
from indexer.outline import MANY, MOST, Outline
from indexer.term_matrix import TermMatrix
from indexer.terms import Term, node_id, same_name
from lexicon.encoder import DIMENSIONS
from lexicon.english import English, is_a_good
from lexicon.folding import term_key
from lexicon.vectors import Vectors

SYNONYMOUS = 0.75  # a cosine
_SAME_ARTICLES = 0.6


class Restatements:
    def __init__(
        self,
        matrix: TermMatrix,
        outline: Outline,
        meanings: Mapping[str, Vectors],
        topics: Taxonomy,
        english: English,
    ) -> None:
        self._matrix, self._outline, self._meanings = matrix, outline, meanings
        self._topics, self._english = topics, english
        names = [n.lower() for b in topics.branches for n in (b.facts["label"], b.facts["cues"][0])]
        self._topic_names = set(map(same_name, names))
        listed = [meanings[key] for key in topics.headings if key in meanings]
        self._headings = np.reshape(listed, (-1, DIMENSIONS))

    def is_a_topic(self, term: Term) -> bool:
        """Whether a subject is a topic, or one of the taxonomy's subjects, under another name."""
        if term.kind != "subject":
            return False
        if same_name(term.label) in self._topic_names:
            return True
        if self._matrix.is_name(term) or term.key not in self._meanings:
            return False
        # A cue that the taxonomy does not list as narrower is only a word for its topic.
        if node_id(TOPICS) in self._outline.sizes and self._is_a_cue(term):
            return True
        meaning = self._meanings[term.key]
        if term.key not in self._topics.headings and any(self._headings @ meaning >= 0.8):
            return True
        likeness = self._topics.label_vectors @ meaning
        if " " not in term.key and likeness.max() >= SYNONYMOUS:
            # "Polls" beside "Opinion polls", wherever that stands.
            nearest = self._topics.terms[int(likeness.argmax())]
            if node_id(TOPICS, nearest.key) in self._outline.sizes:
                return True
        entry, count = self._english.noun(term.label.lower()), self._matrix.counts[term]
        for node, share, _ in self._outline.holders(term, TOPICS, MANY):
            if (topic := self._topics.of_node(node)) is None:
                continue
            facts = self._topics.branches[topic].facts
            names = (self._english.noun(n.lower()) for n in (facts["label"], facts["cues"][0]))
            if entry and entry.sense in {name.sense for name in names if name}:
                return True
            size = self._outline.sizes[node]
            coextensive = share >= MOST and share * count >= _SAME_ARTICLES * size
            if likeness[topic] >= SYNONYMOUS - 0.25 * coextensive + 0.1 * (" " in term.key):
                return True
        return False

    def _is_a_cue(self, term: Term) -> bool:
        return term.key in self._topics.cue_owners and term.key not in self._topics.headings

    def shortens_a_cue(self, term: Term, parent: str) -> bool:
        """Under Government budget, "shutdown" is only short for "government shutdown"."""
        topic, word = self._topics.of_node(parent), term.label.lower()
        if topic is None or is_a_good(word, self._english):
            return False
        cues = (term_key(cue).split() for cue in self._topics.branches[topic].facts["cues"])
        stem = self._english.lemma(word) or word
        return any(
            stem == (self._english.lemma(one) or one) for cue in cues if cue[1:] for one in cue
        )
