"""Putting a part of an organisation under the whole: a committee under its chamber."""

from collections.abc import Iterator, Mapping

from indexer.annotators.mentions.grammar import CHAMBERS
from indexer.annotators.mentions.uses import initials
from indexer.term_matrix import TermMatrix
from indexer.terms import Concept, Context, Term
from lexicon.folding import term_key


def nested(
    contexts: Mapping[Term, Context], terms: TermMatrix, names: Mapping[str, Term]
) -> dict[Term, Context]:
    """With each part under a larger whole of its kind. `names` has terms by each of their keys."""
    found = dict(contexts)
    for part in (term for term in terms.terms if term.kind == "organisation" and term in contexts):
        for name in (part.label, *sorted(terms.spellings.get(part, ()))):
            for whole in _wholes(name, names):
                if whole.kind != part.kind or terms.counts.get(whole, 0) <= terms.counts[part]:
                    continue
                # Manchester City Council is no part of the club.
                path, above = contexts[part].path, contexts[whole].path
                if path[:1] == above[:1] and "sports-teams" not in dict(path):
                    own = Concept(whole.key, whole.label)
                    found[part] = contexts[part]._replace(path=(*found[whole].path, own))
    return found


def _wholes(name: str, names: Mapping[str, Term]) -> Iterator[Term]:
    """Those whose names start this one, such as the EU of "EU Commission", the longest last."""
    words = name.split()
    for length in range(1, len(words)):
        start = " ".join(words[:length])
        # A Department of Health and Ageing is no part of the Department of Health.
        whole = names.get(term_key(start))
        if whole and {"and", "&", "of"}.isdisjoint(words[length - 1 : length + 1]):
            # Nor is Dow Jones part of a Dow that is short for Dow Chemical.
            plain = (whole.label, *initials(whole.label), *CHAMBERS)
            if length > 1 or start.replace(".", "") in plain:
                yield whole
