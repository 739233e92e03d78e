"""The records that extractors and resources exchange."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from lexicon.folding import term_key
from lexicon.words import singular

TermKind = Literal["person", "organisation", "place", "event", "work", "subject", "topic"]


class Term(NamedTuple):
    """An important term. Terms of one kind and key are one thing, whichever extractor found it."""

    kind: TermKind
    key: str  # canonical and stable between builds; usually `term_key(label)`
    label: str


class Mention(NamedTuple):
    """All of one article's uses of a term."""

    term: Term
    words: tuple[str, ...]  # as the article wrote them
    weight: float  # from `Document.prominence`; 1 or more means the article is about the term


class Concept(NamedTuple):
    key: str  # canonical and stable between builds
    label: str


class Context(NamedTuple):
    """A context term, with the broader terms that its resource knows.

    `relation` says what the last concept of the path is to the term that was expanded:
    - "broader": the term gets a node of its own under it, or under the facet if the path is empty.
    - "same": it is the term itself, in its place in a hierarchy.
    - "under": the term's articles belong under it, but the term gets no node. With an empty path,
      this only keeps later resources from giving the term one.
    - "synonym": another spelling or name of the term.
    - "description": a phrase that says what the term is, such as "German politician".
    - "related": merely associated.
    """

    relation: Literal["broader", "same", "under", "synonym", "description", "related"]
    path: tuple[Concept, ...]  # broadest first
    facet: str | None = None  # the label of the facet that holds the path, if the resource knows


# Each term's contexts, with the name of the resource that gave each.
Expansion = Mapping[Term, Sequence[tuple[str, Context]]]

# The facets of the kinds of term that are names.
FACETS: dict[TermKind, str] = {
    "person": "People",
    "organisation": "Organisations",
    "event": "Events",
    "work": "Works",
}


def has_node(node_ids: Iterable[str]) -> Callable[[str], bool]:
    """Tells whether one of these nodes, in any facet, is that of a term's key."""
    keys = {one.partition(":")[2] for one in node_ids}
    return lambda key: key.replace(" ", "-") in keys


def node_id(facet: str, key: str | None = None) -> str:
    """The id of the facet with this label, or of one of its concepts."""
    root = term_key(facet).replace(" ", "-") or "facet"
    return root if key is None else f"{root}:{key.replace(' ', '-')}"


def same_name(label: str) -> str:
    """Equal for labels that differ only in case, spacing or number, "mangoes" included."""
    return re.sub(" |(?<=o)e$", "", subject_key(term_key(label)))


def subject_key(phrase: str) -> str:
    return " ".join(map(singular, phrase.replace("-", " ").split()))


def subject_term(phrase: str) -> Term:
    phrase = phrase.removeprefix("the ")  # "The yen" is a subject, where "5bn yen" is an amount.
    return Term("subject", term_key(subject_key(phrase)), phrase[:1].upper() + phrase[1:])
