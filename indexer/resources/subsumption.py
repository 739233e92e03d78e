"""The `subsumption` resource: a parent for each subject that no hierarchy lists."""

from collections.abc import Sequence

from discovery.draft import Policy
from indexer.components import BuiltIn, CorpusTerms, Resource
from indexer.hierarchies.branches import hierarchy
from indexer.hierarchies.taxonomy import FACET as TOPICS
from indexer.outline import Outline
from indexer.terms import Context, Term, node_id, same_name

_MOST = 0.6  # of a term's articles


class SubsumedPaths(BuiltIn, Resource):
    """A keyphrase goes under the topic that its extractor chose, and any other subject under the
    narrowest node that holds most of its articles."""

    name = "subsumption"
    needs = ("keyphrases",)
    kinds = ("subject",)
    policy = Policy(estimated=True)
    expands_later = False

    def fit(self, corpus: CorpusTerms) -> None:
        outline, chosen = corpus.outline(), self.needed["keyphrases"].parents()
        has_topics = any(term.kind == "topic" for term in corpus.matrix.terms)
        # What a topic, a name or a place already stands for gets no second node.
        taken = {same_name(node.label) for node in outline.nodes.values()}
        taken |= {
            same_name(term.label) for term in corpus.matrix.terms if term.kind not in self.kinds
        }
        taken |= {same_name(branch.facts["cues"][0]) for branch in hierarchy("topics").values()}
        self._contexts: dict[Term, Context] = {}
        for term in filter(lambda term: self._is_unplaced(term, corpus), corpus.matrix.terms):
            if same_name(term.label) in taken:
                self._contexts[term] = Context("under", (), TOPICS)
                continue
            taken.add(same_name(term.label))
            if term in chosen and (has_topics or chosen[term] is None):
                parent = chosen[term] and node_id(TOPICS, chosen[term].key)
            else:
                parent = self._holder(term, outline)
            if parent and parent in outline.nodes:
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
        holders = outline.holders(term, TOPICS, _MOST)
        # The taxonomy's own subjects are as narrow as it goes.
        ranked = [
            (depth, share, node) for node, share, depth in holders if not outline.nodes[node].named
        ]
        return max(ranked)[2] if ranked else None
