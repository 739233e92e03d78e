"""The records and interfaces that the stages of naming share."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from naming.request import Request
from naming.text import segments

Scores = dict[str, float]
Numbers = NDArray[np.float64]


class Candidate(NamedTuple):
    name: str
    style: str
    parts: tuple[str, ...]  # lower-case; joined, they are the name's letters
    words: tuple[str, ...]  # what the parts were taken from
    relevance: float | None = None  # to a description, if there is one
    clarity: float = 1.0  # how surely the parts recall their words
    flair: float = 0.0  # wordplay, alliteration, rhyme or a double meaning
    note: str = ""
    is_template: bool = False  # a subject in a frame that would fit any other: "Moon Watch"

    @property
    def letters(self) -> str:
        return "".join(self.parts)

    @property
    def segments(self) -> tuple[str, ...]:
        return segments(self.name)


class Usage(NamedTuple):
    """How much the news uses a name."""

    articles: int
    share: float  # of all articles, the recent ones counting for more
    query: str  # the search that finds them


class Background(Protocol):
    """What a method may learn from the news."""

    def terms(self, keywords: Sequence[str]) -> Sequence[str]:
        """The terms of the articles that best match the keywords, the commonest first."""

    def vehicles(self, qualities: Sequence[str]) -> Mapping[str, Sequence[str]]:
        """What similes liken to each adjective."""


class Method(Protocol):
    """What differs between the default method and the paper's."""

    @property
    def weights(self) -> Scores: ...

    def candidates(self, request: Request, news: Background) -> Iterator[Candidate]:
        """The likeliest first."""

    def scores(self, candidates: Sequence[Candidate]) -> list[Scores]:
        """Before any look at the news."""

    def is_sober(self, request: Request) -> bool:
        """Whether wordplay is withheld from this description."""

    def repeatable(self, candidate: Candidate) -> set[str]:
        """What makes two names repetitive if they share it."""

    def discount(self, shared: Numbers, parts: Numbers, same_style: Numbers) -> Numbers:
        """What is left of each name's appeal when one that shares so many pieces is chosen."""


class News(Background, Protocol):
    """A corpus, as naming consults it. Each method may raise `NewsUnavailable`."""

    def usage(self, names: Sequence[str]) -> list[Usage]: ...


class NewsUnavailable(Exception):
    """The message says why, and ends a sentence."""


@dataclass(frozen=True)
class Name:
    candidate: Candidate
    appeal: float
    scores: Scores
    usage: Usage | None
    offensive: bool = False


@dataclass(frozen=True)
class Answer:
    names: list[Name]  # best first
    unchecked: str | None  # why news usage was not checked, if it was not
    weights: Scores = field(default_factory=dict)  # of a ranking for a description
    sober: bool = False

    def as_json(self) -> dict[str, Any]:
        return {
            "names": [
                {
                    "name": name.candidate.name,
                    "appeal": round(name.appeal, 4),
                    **{score: round(value, 4) for score, value in name.scores.items()},
                    "parts": name.candidate.parts,
                    "words": name.candidate.words,
                    "style": name.candidate.style,
                    "note": name.candidate.note,
                    "offensive": name.offensive,
                    "articles": name.usage.articles if name.usage else None,
                    "query": name.usage.query if name.usage and name.usage.articles else None,
                }
                for name in self.names
            ],
            "weights": {name: round(weight, 4) for name, weight in self.weights.items()},
            "sober": self.sober,
            "news_checked": self.unchecked is None,
            "notice": self.notice,
        }

    @property
    def notice(self) -> str | None:
        return self.unchecked and f"News usage wasn't checked: {self.unchecked}"
