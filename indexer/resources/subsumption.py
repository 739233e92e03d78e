"""The `subsumption` resource: a parent for each subject that no hierarchy lists."""

from collections.abc import Sequence

from discovery.draft import Policy
from indexer.components import BuiltIn, CorpusTerms, Resource
from indexer.hierarchies.branches import hierarchy
from indexer.hierarchies.taxonomy import FACET as TOPICS
from indexer.hierarchies.taxonomy import GENRES
from indexer.outline import Outline
from indexer.terms import Context, Term, node_id, same_name

_MOST = 0.5  # of a term's articles


class SubsumedPaths(BuiltIn, Resource):
    """A subject goes under the topic that has it for a cue, or else under the smallest topic
    that holds most of its articles."""

    name = "subsumption"
    kinds = ("subject",)
    policy = Policy(estimated=True)
    expands_later = False

    def fit(self, corpus: CorpusTerms) -> None:
        outline = corpus.outline()
        # What a topic, a name or a place already stands for gets no second node.
        taken = {same_name(node.label) for node in outline.nodes.values()}
        taken |= {
            same_name(term.label) for term in corpus.matrix.terms if term.kind not in self.kinds
        }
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
            if parent := self._holder(term, outline):
                self._contexts[term] = Context("broader", outline.path(parent), TOPICS)

    def transform(self, terms: Sequence[Term]) -> list[list[Context]]:
        return [[self._contexts[term]] if term in self._contexts else [] for term in terms]

    def _is_unplaced(self, term: Term, corpus: CorpusTerms) -> bool:
        sources = (source for source, context in corpus.contexts[term] if context.facet)
        return (
            term.kind in self.kinds
            and corpus.matrix.may_have_node(term)
            and corpus.matrix.counts[term] * (1 + corpus.had_node(term.key)) >= corpus.support
            and all(corpus.policies[source].strict for source in sources)
        )

    def _holder(self, term: Term, outline: Outline) -> str | None:
        if (cued := self._cued.get(term.label)) in outline.nodes:
            return cued
        # The taxonomy's own subjects are as narrow as it goes, and a genre is no subject's field.
        ranked = [
            (outline.sizes[node], -depth, node)
            for node, _, depth in outline.holders(term, TOPICS, _MOST)
            if not outline.nodes[node].named and outline.path(node)[0].key != GENRES
        ]
        return min(ranked)[2] if ranked else None
