"""The records that the indexer stores and the site reads."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple


@dataclass(slots=True)
class Article:
    """An article as it was read. `fields` holds every other column, and is never served."""

    key: str
    origin: str
    id: str | None
    title: str
    text: str
    date: str | None = None  # ISO 8601: a day, or a time with its offset
    url: str | None = None
    source: str | None = None
    authors: list[str] = field(default_factory=list)
    fields: dict[str, Any] = field(default_factory=dict)


@dataclass(slots=True)
class Node:
    """One node of the facet tree. A facet is a node without a parent.

    The id is `facet` or `facet:concept-key`, and depends on neither label nor parent.
    """

    id: str
    label: str
    parent: str | None
    count: int = 0  # articles in the whole corpus, descendants included
    aliases: list[str] = field(default_factory=list)
    pinned: bool = False
    # The ids that other builds may have given it, when another of its names was the usual one.
    other_ids: list[str] = field(default_factory=list)
    settled: int = 0  # its count when a build last decided its place


class Reason(NamedTuple):
    """Why an article is filed under a node, and so under that node's ancestors."""

    node: str
    words: list[str]  # the article's own words
    resource: str  # the extractor or resource that made the link


class TermScore(NamedTuple):
    """The evidence on which a context term was, or was not, selected as a facet term."""

    term: str
    df: int
    df_c: int
    shift_f: int
    shift_r: int
    log_likelihood: float
    selected: bool
