"""The table of resources, and expanding each distinct term once through them."""

from collections.abc import Callable, Sequence

import numpy as np

from discovery.matrices import incidence
from indexer import knowledge
from indexer.analysis.extraction import chosen
from indexer.analysis.findings import Findings
from indexer.analysis.learning import Lesson
from indexer.hierarchies.taxonomy import taxonomy
from indexer.options import Options
from indexer.progress import Progress
from indexer.resources.places import PlacePaths
from indexer.resources.roles.resource import Roles
from indexer.resources.wordnet import Hypernyms, PlainHypernyms
from indexer.terms import Context, Resource, Term

BUILT_IN = ("places", "topics", "wordnet", "roles")

# Each term's context, with the name of the resource that gave it.
Expansion = dict[Term, list[tuple[str, Context]]]


def resources(
    options: Options, lesson: Lesson, findings: Findings, so_far: Expansion
) -> dict[str, Callable[[], Resource]]:
    """In order of use: `roles` reads the descriptions that the others have put in `so_far`."""
    lexicon, plain = options.lexicon, options.method == "paper"

    def roles() -> Resource:
        described = {
            term: [
                context.path[-1].label for _, context in found if context.relation == "description"
            ]
            for term, found in so_far.items()
        }
        return Roles(lexicon, lesson.names, _topic_shares(findings, options), described)

    table: dict[str, Callable[[], Resource]] = {
        "places": lambda: PlacePaths(lexicon),
        "topics": lambda: taxonomy(lexicon),
        "wordnet": lambda: (
            PlainHypernyms(lexicon) if plain else Hypernyms(lexicon, lesson.settings)
        ),
        **knowledge.resources(options.knowledge),
        "roles": roles,
    }
    table = chosen(table, options.resources, "resource")
    return {
        name: make for name, make in table.items() if not (plain and name in ("topics", "roles"))
    }


def expand(findings: Findings, lesson: Lesson, options: Options, progress: Progress) -> Expansion:
    expansion: Expansion = {term: [] for term in findings.terms}
    table = resources(options, lesson, findings, expansion)
    # A topic is this product's own conclusion, which only the taxonomy can expand.
    topics = [term for term in findings.terms if term.kind == "topic"]
    others = [term for term in findings.terms if term.kind != "topic"]
    subjects = [term for term in others if topics and term.key in lesson.settings]
    asked = {name: topics + subjects if name == "topics" else others for name in table}
    with progress("Expanding terms", sum(map(len, asked.values()))) as advance:
        for name, terms in asked.items():
            for term, found in zip(terms, table[name]().expand(terms), strict=True):
                expansion[term] += [(name, context) for context in found]
                advance(1)
    _defer_to_vocabularies(expansion, subjects)
    return expansion


def _defer_to_vocabularies(expansion: Expansion, subjects: list[Term]) -> None:
    """A subject that the user's vocabulary puts among the topics gets no second node there."""
    listed = {term: one for term in subjects for by, one in expansion[term] if by == "topics"}
    claimed = {
        context
        for term, context in listed.items()
        if any(by != "topics" and one.facet == context.facet for by, one in expansion[term])
    }
    for term, context in listed.items():
        if context in claimed:
            expansion[term].remove(("topics", context))


def _topic_shares(findings: Findings, options: Options) -> dict[Term, dict[str, float]]:
    topics = taxonomy(options.lexicon)

    def lineage(term: Term) -> Sequence[int]:
        path = topics.branches[topics.places[term.key]].path if term.kind == "topic" else ()
        return [topics.places[concept.key] for concept in path]

    filed = findings.holding(incidence(map(lineage, findings.terms), len(topics.branches)))
    shared = (findings.matrix.T @ filed).tocsr()
    shares = {}
    for row, term in enumerate(findings.terms):
        span = slice(*shared.indptr[row : row + 2])
        values = np.round(shared.data[span] / findings.counts[term], 3).tolist()
        keys = (topics.branches[column].key for column in shared.indices[span].tolist())
        shares[term] = dict(zip(keys, values, strict=True))
    return shares
