"""The `topics` resource: the place of a topic, or of a listed subject, in the built-in taxonomy."""

from collections.abc import Collection, Mapping, Sequence
from types import MappingProxyType

from discovery.draft import Policy
from indexer.components import CorpusTerms, Resource
from indexer.hierarchies.branches import hierarchy
from indexer.hierarchies.taxonomy import FACET, taxonomy
from indexer.terms import FACETS, Concept, Context, Term, node_id
from lexicon import Lexicon
from lexicon.folding import term_key


class TopicPaths(Resource):
    name = "topics"
    needs = ("keyphrases",)
    kinds = ("topic", "subject", "event")
    _unlisted: Collection[Term] = ()
    _by_name: Mapping[str, Term] = MappingProxyType({})

    def __init__(self, lexicon: Lexicon) -> None:
        self._topics = taxonomy(lexicon)
        sections = (branch.key for branch in self._topics.branches if len(branch.path) == 1)
        self.policy = Policy(major=[node_id(FACET, key) for key in sections])

    def fit(self, corpus: CorpusTerms) -> None:
        """A subject keeps its place only if it is a keyphrase, and no vocabulary has placed it."""
        terms, keyphrases = corpus.matrix.terms, {*self.needed["keyphrases"].subjects_.terms}
        has_topics = any(term.kind == "topic" for term in terms)
        self._by_name = {
            term_key(name): term
            for term in terms
            if term.kind == "topic" and (path := self._topics.path(term))
            for name in (term.label, *hierarchy("topics")[path[-1].key].facts.get("synonyms", ()))
        }
        claimed: set[tuple[Concept, ...]] = {
            self._topics.path(term)
            for term in terms
            if term in keyphrases and any(one.facet == FACET for _, one in corpus.contexts[term])
        }
        self._unlisted = {
            term
            for term in terms
            if term.kind == "subject"
            and (not has_topics or term not in keyphrases or self._topics.path(term) in claimed)
        }

    def transform(self, terms: Sequence[Term]) -> list[list[Context]]:
        return [*map(self._contexts, terms)]

    def _contexts(self, term: Term) -> list[Context]:
        if term.kind == "event" and (topic := self._by_name.get(term.key)):
            # An event that is also one of the corpus's topics has only that node: Formula One.
            nowhere = Context("under", (), FACETS[term.kind])
            return [Context("under", self._topics.path(topic), FACET), nowhere]
        path = () if term in self._unlisted else self._topics.path(term)
        return [Context("same", path, FACET)] if path else []
