"""Placing the terms that no resource has a place for, by the articles that they share.

As Snow et al. propose, co-occurrence is one kind of evidence among others: a subject goes under
a topic when the topic holds most of its articles and the two are also close in meaning.
"""

from collections.abc import Mapping
from itertools import combinations

import numpy as np

from discovery.shaping import ancestors
from discovery.subsumption import parents
from discovery.tree import LEVELS
from indexer.annotators.mentions.grammar import head_kind
from indexer.hierarchies.taxonomy import FACET as TOPICS
from indexer.hierarchies.taxonomy import Taxonomy
from indexer.outline import HALF, MANY, MOST, NEARLY_ALL, SOME, Outline
from indexer.resources.subjects.restating import SYNONYMOUS
from indexer.term_matrix import TermMatrix
from indexer.terms import Concept, Context, Term, node_id, subject_key
from lexicon.english import English, is_a_good
from lexicon.vectors import Vectors

_STANDS_OUT = 5  # times the parent's share of the whole corpus, where it holds only many
# Cosines: of a topic with a term's words, of a topic with its articles, and of two terms' articles.
_RELATED, _CLOSE, _MEANS_IT = 0.33, 0.42, 0.48
_NEAR_IT, _SET_IN_IT, _DEEP_IN_IT = 0.45, 0.5, 0.55
_SAME_SETTING = 0.95


class Subsumer:
    def __init__(
        self,
        matrix: TermMatrix,
        outline: Outline,
        meanings: Mapping[str, Vectors],
        settings: Mapping[str, Vectors],
        topics: Taxonomy,
        english: English,
        support: int,
    ) -> None:
        self._draft, self._matrix, self._outline = outline.draft, matrix, outline
        self._meanings, self._settings = meanings, settings
        self._topics = topics
        self._english, self._support = english, support

    def parent(self, term: Term, only_close: bool) -> str | None:
        """The node to hang the term under; with `only_close`, only a narrow and evident one."""
        node = self._by_articles(term, only_close)
        if not node and not only_close:
            node = self._by_meaning(term)
        return self._home_of_titles(node) if node and self._matrix.is_name(term) else node

    def _home_of_titles(self, node: str) -> str:
        """A film stands under Film, though its articles be all on awards."""
        for above in ancestors(self._draft.parents, node):
            topic = self._topics.of_node(above)
            if topic is not None and self._topics.branches[topic].facts.get("titles"):
                return above
        return node

    def _by_articles(self, term: Term, only_close: bool) -> str | None:
        count, words = self._matrix.counts[term], term.label.lower()
        narrowed = self._topics.headings.get(term.key.rpartition(" ")[0])  # Wool, by wool prices
        cue_of = narrowed.topic if narrowed else self._topics.cue_owners.get(subject_key(words))
        name, frequent = self._matrix.is_name(term), count >= 3 * self._support
        major = frequent and (name or " " in term.key)
        ranked = []
        for node, share, depth in self._outline.holders(term, TOPICS, MANY):
            topic = self._topics.of_node(node)
            if topic is None and self._draft.nodes[node].policy.major:
                continue  # The taxonomy's own subjects are as narrow as it goes.
            known = topic is not None and topic == cue_of
            stands_out = share * self._matrix.articles >= _STANDS_OUT * self._outline.sizes[node]
            if not (known or share >= MOST or (frequent and stands_out)):
                continue
            umbrella = topic is not None and self._topics.branches[topic].facts.get("umbrella")
            if umbrella and not name and not is_a_good(words, self._english):
                continue  # It only gathers topics, and "Market share" is no industry.
            closeness = 0.0
            if topic is not None and term.key in self._meanings:
                closeness = float(self._meanings[term.key] @ self._topics.vectors[topic])
            # The encoder has not heard of a new name or of this year's "travel ban".
            running_story = major and count >= 8 * self._support and stands_out and share >= HALF
            if running_story or ((name or topic is None) and share >= NEARLY_ALL):
                closeness = max(closeness, _RELATED)
            if depth > 1:
                fits = known or closeness >= (_CLOSE if only_close else _RELATED)
            else:  # Right under a broad heading, a minor subject would look lost.
                notable = running_story or (major and head_kind(term.label) == "subject")
                fits = notable and closeness >= _RELATED and not (known or only_close)
            if fits:
                ranked.append((0.1 * depth + closeness + 0.3 * share + 0.3 * known, node))
        return max(ranked)[1] if ranked else None

    def _by_meaning(self, term: Term) -> str | None:
        """For a subject whose articles are filed under their main topics, and not under its."""
        if term.key not in self._meanings:
            return None
        shares = np.zeros(len(self._topics.terms))
        for node, share, _ in self._outline.holders(term, TOPICS, 0):
            if (topic := self._topics.of_node(node)) is not None:
                shares[topic] = share
        words = self._topics.vectors @ self._meanings[term.key]
        if term.key in self._settings:
            articles = self._topics.vectors @ self._settings[term.key]
            fits = (words >= _MEANS_IT) & (articles >= _NEAR_IT) & (" " in term.key)
            fits |= (articles >= _SET_IN_IT) & (shares >= HALF)
            fits |= (articles >= _DEEP_IN_IT) & (shares[self._topics.sections] >= NEARLY_ALL)
        else:
            articles, fits = shares, (words >= _MEANS_IT) & (shares >= SOME)
        if not fits.any():
            return None
        path = self._topics.branches[int(np.argmax((words + 0.6 * articles) * fits))].path
        nodes = (node_id(TOPICS, concept.key) for concept in reversed(path[1:]))
        return next((node for node in nodes if node in self._outline.sizes), None)

    def hang(self, terms: list[Term], parent: str) -> dict[Term, Context]:
        """Siblings merge where they are one subject, and nest where one is a kind of another."""
        shared = self._outline.between(terms)
        merged: dict[Term, Term] = {}
        related, narrower = {}, {}
        for (i, one), (j, other) in combinations(enumerate(terms), 2):
            if one in merged or other in merged:
                continue
            likeness = self._likeness(one, other)
            inside = f" {one.key} " in f" {other.key} " or f" {other.key} " in f" {one.key} "
            overlap = shared[i, j] / max(shared[i, i], shared[j, j])
            if inside and overlap >= 0.5:
                short, long = sorted((one, other), key=lambda term: len(term.key))
                merged[short] = long
            elif not inside and likeness >= SYNONYMOUS + 0.04 - 0.12 * self._one_setting(
                one, other
            ):
                merged[other] = one
            elif other.key.endswith(f" {one.key}"):
                narrower[other.key] = one.key
            elif likeness >= 0.6:
                related[one.key, other.key] = int(shared[i, j])
        kept = {term.key: term for term in terms if term not in merged}
        sizes = {key: self._matrix.counts[term] for key, term in kept.items()}
        related = {pair: both for pair, both in related.items() if kept.keys() >= set(pair)}
        forest = parents(sizes, related, narrower)
        facet = self._draft.nodes[parent.partition(":")[0]].label
        paths: dict[str | None, tuple[Concept, ...]] = {None: self._outline.path(parent)}
        found = {}
        for key in sorted(kept, key=lambda key: len(list(ancestors(forest, key)))):
            above, term = paths[forest[key]], kept[key]
            lost = self._lost_if_lifted(term, above)
            paths[key] = above if lost else (*above, Concept(key, term.label))
            found[term] = Context("under" if lost else "broader", above, facet)
        for term, heir in merged.items():
            while heir in merged:
                heir = merged[heir]
            found[term] = Context("under", paths[heir.key], facet)
        return found

    def _lost_if_lifted(self, term: Term, above: tuple[Concept, ...]) -> bool:
        """True for a subject that the depth limit would lift beside the topic that it restates,
        unless it names a product."""
        if len(above) < LEVELS - 1:
            return False
        label, beside = term.label.lower(), above[LEVELS - 2]
        restates = subject_key(beside.label.lower()) in subject_key(label)
        return restates and not is_a_good(label, self._english)

    def _one_setting(self, one: Term, other: Term) -> bool:
        """Whether phrases that start alike have the same news: debt limit and debt ceiling."""
        settings = [self._settings.get(term.key) for term in (one, other)]
        if settings[0] is None or settings[1] is None or one.key.split()[0] != other.key.split()[0]:
            return False
        return bool(settings[0] @ settings[1] >= _SAME_SETTING)

    def _likeness(self, one: Term, other: Term) -> float:
        if one.key in self._meanings and other.key in self._meanings:
            return float(self._meanings[one.key] @ self._meanings[other.key])
        return 0.0
