"""Placing the terms that no resource has a place for, by the articles that they share.

As Snow et al. propose, co-occurrence is one kind of evidence among others: a subject goes under
a topic when the topic holds most of its articles and the two are also close in meaning.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import combinations

from discovery.shaping import ancestors
from discovery.subsumption import parents
from indexer.analysis.places.gazetteer import FACET as PLACES
from indexer.analysis.subjects.choosing import Subject
from indexer.analysis.subjects.keyphrases import subject_key
from indexer.analysis.topics.taxonomy import FACET as TOPICS
from indexer.analysis.topics.taxonomy import Taxonomy
from indexer.analysis.tree.draft import Draft, Link, node_id
from indexer.terms import Term, term_key

_MOST = 0.6  # of a subject's articles lie in its topic, where meaning agrees
_NEARLY_ALL = 0.75  # where nothing else is known
_RELATED, _SYNONYMOUS = 0.3, 0.8  # cosines
_SAME_ARTICLES = 0.7
_DEEPEST_PARENT = 3  # ancestors, the facet included


class Subsumer:
    def __init__(self, draft: Draft, subjects: Mapping[str, Subject], topics: Taxonomy) -> None:
        self._draft, self._subjects, self._topics = draft, subjects, topics
        self._findings = draft.findings
        self._rows = {term: row for row, term in enumerate(self._findings.terms)}
        self._columns = self._findings.matrix.T.tocsr()
        self._nodes = list(draft.nodes)
        self._sizes = draft.sizes()
        self._shared = (self._columns @ draft.articles()).tocsr()

    def place(self, terms: list[Term]) -> None:
        siblings: dict[str, list[Term]] = defaultdict(list)
        for term in terms:
            parent = self._place_of(term) if term.kind == "place" else self._topic_of(term)
            if parent:
                siblings[parent].append(term)
        for parent, below in siblings.items():
            self._hang(below, parent)

    def _holders(self, term: Term, facet: str, least: float) -> Iterator[tuple[str, float, int]]:
        """The facet's nodes that hold this share of the term's articles, with their depths."""
        row, count = self._rows[term], self._findings.counts[term]
        span = slice(*self._shared.indptr[row : row + 2])
        for column, both in zip(self._shared.indices[span], self._shared.data[span], strict=True):
            node = self._nodes[column]
            # One more article than was seen keeps two or three from proving much.
            if node.startswith(node_id(facet, "")) and both / (count + 0.5) >= least:
                yield node, both / count, len(list(ancestors(self._draft.parents, node)))

    def _place_of(self, term: Term) -> str | None:
        holders = self._holders(term, PLACES, _NEARLY_ALL)
        ranked = [
            (depth, share, node) for node, share, depth in holders if 1 < depth <= _DEEPEST_PARENT
        ]
        return max(ranked)[2] if ranked else None

    def _topic_of(self, term: Term) -> str | None:
        subject, ranked = self._subjects.get(term.key), []
        for node, share, depth in self._holders(term, TOPICS, _MOST if subject else _NEARLY_ALL):
            topic = self._topics.places.get(node.partition(":")[2])
            closeness = _RELATED if share >= _NEARLY_ALL else 0.0
            if subject and topic is not None:
                closeness = float(subject.meaning @ self._topics.vectors[topic])
                if subject.meaning @ self._topics.label_vectors[topic] >= _SYNONYMOUS:
                    return None
            both = share * self._findings.counts[term]
            if subject and both >= _SAME_ARTICLES * self._sizes[node] and closeness > 0.55:
                return None  # It is the topic under another name.
            if closeness >= _RELATED and depth <= _DEEPEST_PARENT:
                ranked.append((0.15 * depth + closeness + 0.3 * share, node))
        return max(ranked)[1] if ranked else None

    def _hang(self, terms: list[Term], parent: str) -> None:
        """Siblings merge where they are one subject, and nest where one is a kind of another."""
        rows = self._columns[[self._rows[term] for term in terms]]
        shared = (rows @ rows.T).toarray()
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
            elif not inside and likeness >= _SYNONYMOUS:
                merged[other] = one
            elif other.key.endswith(f" {one.key}"):
                narrower[other.key] = one.key
            elif likeness >= 0.6:
                related[one.key, other.key] = int(shared[i, j])
        kept = {term.key: term for term in terms if term not in merged}
        sizes = {key: self._findings.counts[term] for key, term in kept.items()}
        related = {pair: both for pair, both in related.items() if kept.keys() >= set(pair)}
        forest = parents(sizes, related, narrower)
        nodes: dict[str | None, str] = {None: parent}
        for key in sorted(kept, key=lambda key: len(list(ancestors(forest, key)))):
            nodes[key] = self._draft.add_leaf(kept[key], nodes[forest[key]], "subsumption")
        for term, heir in merged.items():
            while heir in merged:
                heir = merged[heir]
            self._draft.links[term].append(Link(nodes[heir.key], "subsumption"))

    def _likeness(self, one: Term, other: Term) -> float:
        subjects = self._subjects
        if one.key in subjects and other.key in subjects:
            return float(subjects[one.key].meaning @ subjects[other.key].meaning)
        return 0.0


def same_name(label: str) -> str:
    """Equal for labels that a reader would take for one thing."""
    return subject_key(term_key(label))
