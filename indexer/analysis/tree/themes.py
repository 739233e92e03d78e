"""A facet of associated terms, from Wikipedia or the web, on which an article's terms agree."""

from collections import defaultdict
from collections.abc import Mapping

from discovery.shaping import keep
from discovery.shifts import Shift
from indexer.analysis.counting import engine_term
from indexer.analysis.expansion import Expansion
from indexer.analysis.tree.draft import Draft, Link
from indexer.analysis.tree.restating import same_name
from indexer.terms import Concept, Term
from lexicon.english import English

FACET = "Themes"
_MOST_THEMES = 40
_VOTES = 3


def add_themes(
    draft: Draft,
    expansion: Expansion,
    evidence: Mapping[str, Shift],
    english: English,
    support: int,
) -> None:
    own = draft.findings.own
    taken = {same_name(candidate.label) for candidate in draft.nodes.values()}
    taken |= {same_name(term.label) for term in own}
    # China, Beijing and Shanghai would be three votes for one fact.
    places = {same_name(term.label) for term in own if term.kind == "place"}
    sources: dict[Concept, dict[Term, str]] = defaultdict(dict)
    for term, found in expansion.items():
        for resource, context in found:
            if context.relation == "related" and same_name(term.label) not in places:
                sources[context.path[-1]].setdefault(term, resource)

    added = []
    for concept, terms in sources.items():
        shift, name = evidence.get(engine_term(concept.label)), same_name(concept.label)
        if not (shift and shift.selected) or len(terms) < _VOTES or name in taken:
            continue
        if english.noun(concept.label.lower()):  # A name belongs in a facet of names.
            taken.add(name)
            added.append(draft.add_path(FACET, [concept], next(iter(terms.values()))))
            draft.nodes[added[-1]].votes = _VOTES
            for term, resource in terms.items():
                draft.links[term].append(Link(added[-1], resource))
    if added:
        sizes = draft.sizes()
        best = sorted((n for n in added if sizes[n] >= support), key=lambda node: -sizes[node])
        dropped = set(added) - set(best[:_MOST_THEMES])
        draft.reshape(keep(draft.parents, lambda node: node not in dropped))
