"""One node for each organisation: not two for a clipped name, nor one for several countries'."""

import numpy as np

from discovery.shaping import ancestors
from indexer.annotators.mentions import grammar
from indexer.outline import MOST, Outline
from indexer.term_matrix import TermMatrix
from indexer.terms import FACETS, Context, Term, node_id
from lexicon.english import English
from lexicon.folding import term_key
from lexicon.places.gazetteer import FACET as PLACES
from lexicon.places.gazetteer import Gazetteer
from lexicon.words import FUNCTION_WORDS, in_order

_FACET = FACETS["organisation"]
_NATIONAL = {node_id(_FACET, kind) for kind in ("government-bodies", "political-parties")}
# Shares of articles: a name's that one country must have, a corpus's that make a country its
# home, and a name's at home that make it the body there, though its news be of other countries.
_ONE_COUNTRYS, _HOME, _AT_HOME = 0.61, 0.3, 0.25


def doubles(terms: TermMatrix, outline: Outline) -> dict[Term, Context]:
    """Where most articles on the lesser name are on the other too, and its words suit."""
    found, gone = {}, set[str]()
    for term in terms.terms:
        node = node_id(_FACET, term.key)
        if term.kind != "organisation" or node not in outline.nodes:
            continue
        usual = [
            (share, other)
            for other, share, _ in outline.holders(term, _FACET, MOST)
            if outline.nodes[other].named
            and other not in gone
            and outline.sizes[other] > outline.sizes[node]
            and clips(term.label, outline.nodes[other].label)
        ]
        if usual:
            gone.add(node)
            found[term] = Context("same", outline.path(max(usual)[1]), _FACET)
    return found


def clips(short: str, long: str) -> bool:
    """Man Utd is Manchester United, but Sony is not Sony Pictures."""
    (first, *rest), (whole, *others) = term_key(short).split(), term_key(long).split()
    if not rest or len(rest) != len(others) or len(first) < 3 or not whole.startswith(first):
        return False
    pairs = zip(rest, others, strict=True)
    return all(one[0] == other[0] and in_order(one, other) for one, other in pairs)


def shared_names(
    terms: TermMatrix, outline: Outline, places: Gazetteer, english: English
) -> dict[Term, Context]:
    """The articles on "the Finance Ministry" may never say whose it is, but they say where."""
    draft = outline.draft
    columns = {node: column for column, node in enumerate(draft.nodes)}
    countries = (node_id(PLACES, country) for country in places.neighbours)
    articles = draft.articles.tocsc()
    placed = articles[:, [columns[node] for node in countries if node in columns]].tocsr()
    at_home = placed.sum(axis=0) >= _HOME * placed.shape[0]

    def is_shared(node: str) -> bool:
        label, kinds = draft.nodes[node].label, ancestors(draft.parents, node)
        if (
            not draft.nodes[node].named
            or _NATIONAL.isdisjoint(kinds)
            or not _is_plain(label, places, english)
        ):
            return False
        own = placed[articles[:, [columns[node]]].indices]
        # An article that names no country may be on any.
        shares = (own.sum(axis=0) + np.count_nonzero(own.sum(axis=1) == 0)) / max(own.shape[0], 1)
        return bool(0 < shares.max(initial=0) < _ONE_COUNTRYS and all(shares[at_home] < _AT_HOME))

    nodes = {term: node_id(_FACET, term.key) for term in terms.terms if term.kind == "organisation"}
    return {
        term: Context("under", outline.path(node)[:-1], _FACET)
        for term, node in nodes.items()
        if node in columns and is_shared(node)
    }


def _is_plain(name: str, places: Gazetteer, english: English) -> bool:
    """Whether any country might have a body of this name."""
    words = term_key(name).split()
    return (
        any(word in grammar.GENERIC_HEADS or word == "Bank" for word in name.split())
        and grammar.opening_kind(name) != "international-bodies"
        and all(english.lemma(word) or word in FUNCTION_WORDS for word in words)
        and not any(word in places.adjectives or places.famous(word) for word in words)
    )
