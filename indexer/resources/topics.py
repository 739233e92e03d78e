"""The `topics` resource: the place of a topic, or of a listed subject, in the built-in taxonomy."""

from collections.abc import Collection, Sequence

from discovery.draft import Policy
from indexer.components import CorpusTerms, Resource
from indexer.hierarchies.taxonomy import FACET, taxonomy
from indexer.terms import Concept, Context, Term, node_id
from lexicon import Lexicon


class TopicPaths(Resource):
    name = "topics"
    needs = ("keyphrases",)
    kinds = ("topic", "subject")
    _unlisted: Collection[Term] = ()

    def __init__(self, lexicon: Lexicon) -> None:
        self._topics = taxonomy(lexicon)
        sections = (branch.key for branch in self._topics.branches if len(branch.path) == 1)
        self.policy = Policy(major=[node_id(FACET, key) for key in sections])

    def fit(self, corpus: CorpusTerms) -> None:
        """A subject keeps its place only if it is a keyphrase, and no vocabulary has placed it."""
        terms, keyphrases = corpus.matrix.terms, {*self.needed["keyphrases"].subjects_.terms}
        has_topics = any(term.kind == "topic" for term in terms)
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
        paths = (() if term in self._unlisted else self._topics.path(term) for term in terms)
        return [[Context("same", path, FACET)] if path else [] for path in paths]
