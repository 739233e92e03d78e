"""Putting a part of an organisation under the whole: a committee under its chamber."""

from collections.abc import Mapping

from discovery.draft import Draft
from discovery.shaping import ancestors
from indexer.annotators.mentions.grammar import CHAMBERS
from indexer.annotators.mentions.uses import initials
from indexer.outline import Outline
from indexer.term_matrix import TermMatrix
from indexer.terms import FACETS, Concept, Context, Term, node_id
from lexicon.folding import term_key

_FACET = FACETS["organisation"]
_TEAMS = node_id(_FACET, "sports-teams")  # Manchester City Council is no part of the club.


def parts(terms: TermMatrix, outline: Outline, names: Mapping[str, Term]) -> dict[Term, Context]:
    """`names` has terms by each of their keys."""
    draft, nested = outline.draft, {}
    parents, below, sizes = dict(draft.parents), draft.children, draft.sizes
    for term in sorted(set(names.values())):
        part = _node(term, draft)
        spellings = (term.label, *sorted(terms.spellings.get(term, ())))
        wholes = (_whole(name, term, draft, names) for name in spellings)
        if not part or not (whole := next(filter(None, wholes), None)):
            continue
        above_part, above_whole = ([*ancestors(parents, one)] for one in (part, whole))
        kinds_agree = above_part[0] in above_whole or above_whole[0] in above_part
        makes_a_chain = len(below[above_whole[0]]) <= 2
        fits = kinds_agree and sizes[part] <= sizes[whole] and _TEAMS not in above_whole
        if fits and not makes_a_chain and part not in above_whole:
            parents[part], nested[term] = whole, part

    def path(node: str) -> tuple[Concept, ...]:
        above = reversed([*ancestors(parents, node)][:-1])
        return tuple(outline.path(one)[-1] for one in above)

    return {term: Context("broader", path(node), _FACET) for term, node in nested.items()}


def _node(term: Term, draft: Draft) -> str | None:
    node = node_id(_FACET, term.key)
    return node if term.kind == "organisation" and node in draft.nodes else None


def _whole(name: str, part: Term, draft: Draft, names: Mapping[str, Term]) -> str | None:
    """The organisation whose name starts this one: "EU Commission"."""
    words = name.split()
    for length in reversed(range(1, len(words))):
        start = " ".join(words[:length])
        term = names.get(term_key(start), part)
        # Dow Jones is no part of a Dow that is short for Dow Chemical.
        plainly = length > 1 or start.replace(".", "") in (
            term.label,
            *initials(term.label),
            *CHAMBERS,
        )
        plainly &= not (start in CHAMBERS and words[length] == "of")  # The House of Commons
        # Nor is a Department of Health and Ageing part of the Department of Health.
        plainly &= {"and", "&"}.isdisjoint(words[length - 1 : length + 1])
        if term != part and plainly and (whole := _node(term, draft)):
            return whole
    return None
