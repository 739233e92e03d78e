"""What facet discovery hands over for publishing."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from types import MappingProxyType
from typing import NamedTuple, TypeVar

from es_mappings.records import Article, Node, Reason, TermScore

Result = TypeVar("Result")

NEW_NAMES = "names"  # the resource in the reasons for a node that an `add` made


class NewName(NamedTuple):
    """A person, organisation or event that has no node in the tree."""

    node: str  # the id that it would have
    label: str
    facet: str  # its label
    parent: str  # the narrowest group that holds it, if the build knows one
    unseen: bool  # by the build


class Filing(NamedTuple):
    """Where one article belongs, before any curation."""

    reasons: list[Reason]
    terms: list[str]  # labels of its important terms, most prominent first
    context: list[str]  # aliases and context terms, which widen keyword search
    story: str  # shared by reprints of one story
    english: bool
    # An estimate of the encoder's unit vector, as 384 int8 times 127; empty if there is none.
    embedding: bytes = b""
    signature: bytes = b""  # its most telling words, by which later reports are compared with it
    event: str = ""  # shared by the reports of one happening
    new_names: Sequence[NewName] = ()  # of an article that came after the build


class Report(NamedTuple):
    """What event clustering knows of an article."""

    key: str  # the article's
    day: str  # ISO 8601; empty if it is undated
    story: str  # shared by reprints
    signature: bytes
    embedding: bytes

    @property
    def own_event(self) -> str:
        """The id of an event of which this is the first report."""
        return blake2b(f"{self.day} {self.key}".encode(), digest_size=8).hexdigest()


class Previous(NamedTuple):
    """The last build's tree, which the next one keeps to where it can."""

    nodes: Sequence[Node] = ()
    recipe: str = ""  # Under any other, the nodes are forgotten.
    edited: Collection[str] = ()  # ids of the nodes that stay while they have articles
    events: Mapping[str, str] = MappingProxyType({})  # by article key
    model: bytes = b""  # if few articles have changed since, and none has been taken down


@dataclass
class Discovery:
    nodes: list[Node]  # parents before children, in display order
    model: bytes  # all that is needed to file new articles under these nodes
    scores: list[TermScore]  # by falling log-likelihood
    filings: Iterator[tuple[Article, Filing]]
    recipe: str = ""  # the release and the choices that made it

    def map(self, function: Callable[[Iterable[tuple[Article, Filing]]], Result]) -> list[Result]:
        """Hand over the filings in one or more batches. `function` may be sent to workers."""
        return [function(self.filings)]
