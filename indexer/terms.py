"""The two extension points: extractors find important terms, resources give them context."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, Protocol

from indexer.document import Document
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
    - "broader": the term belongs under it.
    - "same": it is the term itself, in its place in a hierarchy.
    - "synonym": another spelling or name of the term.
    - "description": a phrase that says what the term is, such as "German politician".
    - "related": merely associated.
    """

    relation: Literal["broader", "same", "synonym", "description", "related"]
    path: tuple[Concept, ...]  # broadest first
    facet: str | None = None  # the label of the facet that holds the path, if the resource knows


class Extractor(Protocol):
    def extract(self, documents: Sequence[Document]) -> list[list[Mention]]:
        """The important terms of each document. Runs in worker processes."""


class Resource(Protocol):
    def expand(self, terms: Sequence[Term]) -> Iterable[list[Context]]:
        """The context of each term. A build asks once, with the most frequent terms first.

        A slow resource yields as it goes, so that the build shows progress and can be cancelled.
        """


def subject_key(phrase: str) -> str:
    return " ".join(map(singular, phrase.replace("-", " ").split()))


def subject_term(phrase: str) -> Term:
    phrase = phrase.removeprefix("the ")  # "The yen" is a subject, where "5bn yen" is an amount.
    return Term("subject", term_key(subject_key(phrase)), phrase[:1].upper() + phrase[1:])
