"""The `subsumption` resource: a parent for each subject that no hierarchy lists."""

from collections.abc import Sequence

from discovery.draft import Draft, Policy, first_draft
from discovery.tree import select
from indexer.components import BuiltIn, CorpusTerms, Resource
from indexer.hierarchies.branches import hierarchy
from indexer.hierarchies.taxonomy import FACET as TOPICS
from indexer.hierarchies.taxonomy import GENRES
from indexer.placements import placements
from indexer.sampling import credit
from indexer.terms import Concept, Context, Term, node_id, same_name

_MOST = 0.5  # of a term's articles


class SubsumedPaths(BuiltIn, Resource):
    """A subject goes under the topic that has it for a cue, or else under the smallest topic
    that holds most of its articles."""

    name = "subsumption"
    kinds = ("subject",)
    policy = Policy(estimated=True)
    expands_later = False

    def fit(self, corpus: CorpusTerms) -> None:
        terms = corpus.matrix
        placed = (
            placements(term, corpus.contexts[term], corpus.policies, terms.may_have_node(term))
            for term in terms.terms
        )
        firm = ([one for one in of_term if not one.policy.strict] for of_term in placed)
        draft = select(first_draft(terms.matrix, firm), lambda _label: None, corpus.support, {})
        shared, ids = (terms.matrix.T @ draft.articles).tocsr(), [*draft.nodes]
        # What a topic, a name or a place already stands for gets no second node.
        taken = {same_name(node.label) for node in draft.nodes.values()}
        taken |= {same_name(term.label) for term in terms.terms if term.kind not in self.kinds}
        self._cued: dict[str, str] = {}
        for key, (_, facts) in hierarchy("topics").items():
            taken.update(map(same_name, (facts["cues"][0], *facts.get("synonyms", ()))))
            self._cued |= dict.fromkeys(facts["cues"], node_id(TOPICS, key))
        self._contexts: dict[Term, Context] = {}
        for term in filter(lambda term: self._is_unplaced(term, corpus), corpus.matrix.terms):
            if same_name(term.label) in taken:
                self._contexts[term] = Context("under", (), TOPICS)
                continue
            taken.add(same_name(term.label))
            # Smoothed by half an article, so that two or three prove little.
            most = shared[[terms.columns[term]]] >= _MOST * (terms.counts[term] + 0.5)
            if parent := self._parent(term, [ids[column] for column in most.indices], draft):
                self._contexts[term] = Context("broader", _path(parent, draft), TOPICS)

    def transform(self, terms: Sequence[Term]) -> list[list[Context]]:
        return [[self._contexts[term]] if term in self._contexts else [] for term in terms]

    def _is_unplaced(self, term: Term, corpus: CorpusTerms) -> bool:
        sources = (source for source, context in corpus.contexts[term] if context.facet)
        return (
            term.kind in self.kinds
            and corpus.matrix.may_have_node(term)
            and corpus.matrix.counts[term] * credit(corpus.had_node(term.key)) >= corpus.support
            and all(corpus.policies[source].strict for source in sources)
        )

    def _parent(self, term: Term, holders: Sequence[str], draft: Draft) -> str | None:
        if (cued := self._cued.get(term.label)) in draft.nodes:
            return cued
        # The taxonomy's own subjects are as narrow as it goes, and a genre is no subject's field.
        ranked = [
            (draft.sizes[node], -len(draft.above(node)), node)
            for node in holders
            if node.startswith(node_id(TOPICS, "")) and not draft.nodes[node].named
            if _path(node, draft)[0].key != GENRES
        ]
        return min(ranked)[2] if ranked else None


def _path(node: str, draft: Draft) -> tuple[Concept, ...]:
    lineage = reversed([node, *draft.above(node)][:-1])
    return tuple(Concept(one.partition(":")[2], draft.nodes[one].label) for one in lineage)
