"""Placing the terms that no resource has a place for, by the articles that they share.

As Snow et al. propose, co-occurrence is one kind of evidence among others: a subject goes under
a topic when the topic holds most of its articles and the two are also close in meaning.
"""

import re
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from discovery.shaping import ancestors
from discovery.subsumption import parents
from indexer.analysis.english import English
from indexer.analysis.learning import Lesson
from indexer.analysis.names.grammar import CURRENCIES
from indexer.analysis.places.gazetteer import FACET as PLACES
from indexer.analysis.subjects.wording import is_a_good
from indexer.analysis.subjects.keyphrases import subject_key
from indexer.analysis.topics.taxonomy import FACET as TOPICS
from indexer.analysis.topics.taxonomy import Taxonomy
from indexer.analysis.tree.draft import Draft, Link, node_id
from indexer.terms import Term, term_key

# Shares of a term's articles that its parent must hold.
_NEARLY_ALL, _MOST, _HALF, _MANY = 0.8, 0.6, 0.5, 0.3
_STANDS_OUT = 5  # times the parent's share of the whole corpus, where it holds only many
_RELATED, _CLOSE, _SYNONYMOUS = 0.33, 0.42, 0.75  # cosines
_SAME_ARTICLES, _SAME_SETTING = 0.6, 0.95


class Holder(NamedTuple):
    node: str
    share: float  # of the term's articles
    depth: int


class Subsumer:
    def __init__(
        self,
        draft: Draft,
        lesson: Lesson,
        topics: Taxonomy,
        english: English,
        support: int,
    ) -> None:
        self._draft, self._meanings, self._topics = draft, lesson.meanings, topics
        self._evidence, self._settings = lesson.names, lesson.settings
        self._english, self._support = english, support
        self._findings = draft.findings
        self._rows = {term: row for row, term in enumerate(self._findings.terms)}
        self._columns = self._findings.matrix.T.tocsr()
        self._nodes = list(draft.nodes)
        self._sizes = draft.sizes()
        self._shared = (self._columns @ draft.articles()).tocsr()
        names = [n.lower() for b in topics.branches for n in (b.facts["label"], b.facts["cues"][0])]
        self._topic_names = set(map(same_name, names))

    def is_a_topic(self, term: Term) -> bool:
        """Whether a subject is a topic of the taxonomy under another name."""
        if term.kind != "subject":
            return False
        if same_name(term.label) in self._topic_names:
            return True
        if self._findings.is_name(term) or term.key in CURRENCIES:
            return False
        if term.key in self._meanings and " " not in term.key:
            # "Polls" beside "Opinion polls", wherever that stands.
            likeness = self._topics.label_vectors @ self._meanings[term.key]
            nearest = self._topics.terms[int(likeness.argmax())]
            if likeness.max() >= _SYNONYMOUS and node_id(TOPICS, nearest.key) in self._sizes:
                return True
        entry, count = self._english.noun(term.label.lower()), self._findings.counts[term]
        for node, share, _ in self._holders(term, TOPICS, _MANY):
            topic = self._topics.places.get(node.partition(":")[2])
            if topic is None or term.key not in self._meanings:
                continue
            facts = self._topics.branches[topic].facts
            names = (
                self._english.noun(name.lower()) for name in (facts["label"], facts["cues"][0])
            )
            if entry and entry.sense in {name.sense for name in names if name}:
                return True
            likeness = self._meanings[term.key] @ self._topics.label_vectors[topic]
            coextensive = share >= _MOST and share * count >= _SAME_ARTICLES * self._sizes[node]
            if likeness >= _SYNONYMOUS - 0.25 * coextensive + 0.1 * (" " in term.key):
                return True
        return False

    def parent(self, term: Term, only_close: bool) -> str | None:
        """The node to hang the term under; with `only_close`, only a narrow and evident one."""
        count = self._findings.counts[term]
        if term.kind == "place":
            holders = self._holders(term, PLACES, _NEARLY_ALL) if count > self._support else ()
            places = [
                (depth, share, node)
                for node, share, depth in holders
                if depth > 2 and self._set_in(term, self._draft.nodes[node].label)
            ]
            return max(places)[2] if places else None

        cue_of = self._topics.cue_owners.get(subject_key(term.label.lower()))
        name, frequent = self._findings.is_name(term), count >= 3 * self._support
        major = frequent and (name or " " in term.key)
        ranked = []
        for node, share, depth in self._holders(term, TOPICS, _MANY):
            topic = self._topics.places.get(node.partition(":")[2])
            known = topic is not None and topic == cue_of
            stands_out = share * self._findings.articles >= _STANDS_OUT * self._sizes[node]
            if not (known or share >= _MOST or (frequent and stands_out)):
                continue
            umbrella = topic is not None and self._topics.branches[topic].facts.get("umbrella")
            if umbrella and not name and not is_a_good(term.label.lower(), self._english):
                continue  # It only gathers topics, and "Market share" is no industry.
            closeness = 0.0
            if topic is not None and term.key in self._meanings:
                closeness = float(self._meanings[term.key] @ self._topics.vectors[topic])
            # The encoder has not heard of a new name or of this year's "travel ban".
            running_story = major and count >= 8 * self._support and stands_out and share >= _HALF
            if running_story or ((name or topic is None) and share >= _NEARLY_ALL):
                closeness = max(closeness, _RELATED)
            # Right under a broad heading, a minor subject would look lost.
            close = depth > 1 and (known or closeness >= _CLOSE)
            if close or (
                not only_close
                and closeness >= _RELATED
                and (depth > 1 or (major and (name or running_story)))
            ):
                ranked.append((0.1 * depth + closeness + 0.3 * share + 0.3 * known, node))
        return max(ranked)[1] if ranked else None

    def _set_in(self, term: Term, place: str) -> bool:
        """Whether articles say that it is there. All of them may be on China, and it be Davos."""
        name = re.escape(place.partition(" (")[0])
        before = re.compile(rf"\b{name}(?:['’]s|n|i|an) (?:[\w-]+ ){{0,3}}\Z")
        after = re.compile(rf"(?:,| in| near| of)(?: [\w-]+){{0,3}} {name}\b")
        return term.label.startswith(place) or self._evidence[term].share(before, after) > 0.1

    def _holders(self, term: Term, facet: str, least: float) -> Iterator[Holder]:
        row, count = self._rows[term], self._findings.counts[term]
        span = slice(*self._shared.indptr[row : row + 2])
        for column, both in zip(self._shared.indices[span], self._shared.data[span], strict=True):
            # Half an article more than was seen keeps two or three from proving much.
            node, share = self._nodes[column], float(both) / (count + 0.5)
            if node.startswith(node_id(facet, "")) and share >= least:
                yield Holder(node, share, len(list(ancestors(self._draft.parents, node))))

    def hang(self, terms: list[Term], parent: str) -> None:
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
            elif not inside and likeness >= _SYNONYMOUS + 0.04 - 0.12 * self._one_setting(
                one, other
            ):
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


def same_name(label: str) -> str:
    """Equal for labels that a reader would take for one thing."""
    return re.sub(" |(?<=o)e$", "", subject_key(term_key(label)))  # Mangoes
