"""Handing the terms, their contexts and the shift test to `discovery`, which makes the tree."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from discovery import tree
from discovery.draft import Draft, Link, PathStep, Placement, Policy, first_draft
from discovery.plain import arrange_by_subsumption
from discovery.shifts import Shift
from discovery.steadiness import Earlier, LastTree
from es_mappings.records import Node
from indexer.placements import placements
from indexer.steps.counting import counted_form
from indexer.term_matrix import TermMatrix
from indexer.terms import Concept, Expansion, Term, node_id, same_name
from lexicon.english import English

_PAPER_FACET, _PAPER_TERMS = "Facet terms", 1000
_THEMES, _THEME_VOTES = "Themes", 3


def last_tree(nodes: Sequence[Node], edited: Collection[str]) -> LastTree:
    return dict.fromkeys(edited, Earlier("", None, 0, True)) | {
        node.id: Earlier(node.label, node.parent, node.settled, node.id in edited) for node in nodes
    }


def arrange(
    terms: TermMatrix,
    expansion: Expansion,
    policies: Mapping[str, Policy],
    shifts: Sequence[Shift],
    english: English,
    support: int,
    last: LastTree,
) -> Draft:
    """Along the resources' paths."""
    by_form = {shift.term: shift for shift in shifts}

    def evidence(label: str) -> Shift | None:
        return by_form.get(counted_form(label))

    placed = {
        term: placements(term, expansion[term], policies, terms.may_have_node(term))
        for term in terms.terms
    }
    themes = _themes(terms, expansion, placed, evidence, english)
    draft = first_draft(terms.matrix, ([*placed[term], *themes[term]] for term in terms.terms))
    return tree.arrange(draft, evidence, support, last)


def arrange_as_the_paper(terms: TermMatrix, expansion: Expansion, shifts: Sequence[Shift]) -> Draft:
    """By subsumption alone."""
    best = set([shift.term for shift in shifts if shift.selected][:_PAPER_TERMS])
    headings: dict[str, PathStep] = {}
    links = []
    for term in terms.terms:
        contexts = [(c.label, source) for source, one in expansion[term] for c in one.path]
        sources: dict[str, str] = {}
        for label, source in [*contexts, (term.label, "text")]:
            if (form := counted_form(label)) in best:
                node = headings.setdefault(form, PathStep(node_id(_PAPER_FACET, form), label)).id
                sources.setdefault(node, source)
        links.append([*map(Link._make, sources.items())])
    facet = PathStep(node_id(_PAPER_FACET), _PAPER_FACET)
    return arrange_by_subsumption(terms.matrix, links, [*headings.values()], facet)


def _themes(
    terms: TermMatrix,
    expansion: Expansion,
    placed: Mapping[Term, Sequence[Placement]],
    evidence: tree.Evidence,
    english: English,
) -> Mapping[Term, list[Placement]]:
    """A facet of related concepts, from Wikipedia or the web, on which an article's terms agree."""
    # China, Beijing and Shanghai would be three votes for one fact.
    places = {same_name(term.label) for term in terms.extractors if term.kind == "place"}
    voters: dict[Concept, dict[Term, str]] = defaultdict(dict)
    for term, contexts in expansion.items():
        for source, context in contexts:
            if context.relation == "related" and same_name(term.label) not in places:
                voters[context.path[-1]].setdefault(term, source)

    found: dict[Term, list[Placement]] = defaultdict(list)
    labels = {step.label for paths in placed.values() for one in paths for step in one.path}
    taken = set(map(same_name, labels.union(term.label for term in terms.extractors)))
    for (key, label), sources in voters.items():
        if len(sources) < _THEME_VOTES or same_name(label) in taken:
            continue
        # Common nouns only: a name belongs in a facet of names.
        if (shift := evidence(label)) and shift.selected and english.noun(label.lower()):
            taken.add(same_name(label))
            path = PathStep(node_id(_THEMES), _THEMES), PathStep(node_id(_THEMES, key), label)
            for term, source in sources.items():
                found[term].append(Placement(path, source, votes=_THEME_VOTES))
    return found
