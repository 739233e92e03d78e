"""The `roles` resource: where a person, an organisation or an event stands in its facet."""

from collections.abc import Sequence

import numpy as np

from discovery.draft import Policy
from discovery.matrices import incidence
from indexer.components import BuiltIn, CorpusTerms, Resource
from indexer.hierarchies.taxonomy import Taxonomy, taxonomy
from indexer.resources.roles.doubles import doubles, shared_names
from indexer.resources.roles.parts import parts
from indexer.resources.roles.voting import Roles
from indexer.term_matrix import TermMatrix
from indexer.terms import FACETS, Context, Term, node_id
from lexicon.english import english
from lexicon.places.gazetteer import gazetteer


class RolePaths(BuiltIn, Resource):
    name = "roles"
    needs = ("names",)
    kinds = tuple(FACETS)
    policy = Policy(groups=True, short_lists={node_id(FACETS["person"]): 12})
    expands_later = False

    def fit(self, corpus: CorpusTerms) -> None:
        matrix, names = corpus.matrix, self.needed["names"]
        described = {
            term: [one.path[-1].label for _, one in found if one.relation == "description"]
            for term, found in corpus.contexts.items()
        }
        shares = _topic_shares(matrix, taxonomy(self.lexicon))
        roles = Roles(self.lexicon, names.evidence, shares, described)
        terms = [term for term in matrix.terms if term.kind in FACETS]
        contexts = {}
        for term, found in zip(terms, roles.expand(terms), strict=True):
            # A story of no kind is none: "the England attack" is of bowlers.
            unknown = Context(
                "under" if roles.is_a_story(term) else "broader", (), FACETS[term.kind]
            )
            contexts[term] = found[0] if found else unknown
        outline = corpus.outline({term: [(self.name, one)] for term, one in contexts.items()})
        merged = doubles(matrix, outline)
        shared = shared_names(matrix, outline, gazetteer(self.lexicon), english(self.lexicon))
        nested = parts(matrix, outline, names.model_.terms, merged.keys() | shared.keys())
        self._contexts = contexts | nested | shared | merged

    def transform(self, terms: Sequence[Term]) -> list[list[Context]]:
        return [[self._contexts[term]] for term in terms]


def _topic_shares(matrix: TermMatrix, topics: Taxonomy) -> dict[Term, dict[str, float]]:
    """By each topic's key, the share of a term's articles that are in it."""

    def lineage(term: Term) -> Sequence[int]:
        path = topics.path(term) if term.kind == "topic" else ()
        return [topics.places[concept.key] for concept in path]

    assigned = matrix.holding(incidence(map(lineage, matrix.terms), len(topics.branches)))
    shared = (matrix.matrix.T @ assigned).tocsr()
    shares = {}
    for row, term in enumerate(matrix.terms):
        span = slice(*shared.indptr[row : row + 2])
        values = np.round(shared.data[span] / matrix.counts[term], 3).tolist()
        keys = (topics.branches[column].key for column in shared.indices[span].tolist())
        shares[term] = dict(zip(keys, values, strict=True))
    return shares
