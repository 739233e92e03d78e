"""What the stages of naming hand to one another."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from naming.request import Request
from naming.text import segments

Origin = Literal["description", "synonym", "theme", "association", "news", "simile"]
Scores = dict[str, float]
Numbers = NDArray[np.float64]


@dataclass(frozen=True, slots=True)
class Ingredient:
    """A word that names may be made of."""

    word: str
    relevance: float
    origin: Origin
    aspect: str  # the word of the description that it stands for
    pos: str  # "n", "v", "a" or "r"


class Candidate(NamedTuple):
    name: str
    style: str
    parts: tuple[str, ...]  # lower-case; joined, they are the name's letters
    words: tuple[str, ...]  # what the parts were taken from
    relevance: float = 0.0
    clarity: float = 1.0  # how surely the parts recall their words
    flair: float = 0.0  # wordplay, alliteration, rhyme or a double meaning
    note: str = ""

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


@dataclass(frozen=True)
class Background:
    """What the news says of a description's words."""

    terms: Sequence[str] = ()
    vehicles: Mapping[str, Sequence[str]] = field(default_factory=dict)  # by adjective


# From a description's subjects and its adjectives.
Consult = Callable[[Sequence[str], Sequence[str]], Background]


class Method(Protocol):
    """What differs between the default method and the paper's."""

    weights: Scores

    def candidates(self, request: Request, consult: Consult) -> Iterator[Candidate]:
        """The likeliest first."""

    def scores(self, candidates: Sequence[Candidate]) -> list[Scores]:
        """Before any look at the news."""

    def echoes(self, candidate: Candidate) -> set[str]:
        """What makes two names repetitive if they share it."""

    def discount(self, shared: Numbers, parts: Numbers, same_style: Numbers) -> Numbers:
        """What is left of each name's appeal when one that shares so many echoes is chosen."""


class News(Protocol):
    """A corpus, as naming consults it. Both methods may raise `NewsUnavailable`."""

    def background(self, subjects: Sequence[str], qualities: Sequence[str]) -> Background: ...

    def usage(self, names: Sequence[Sequence[str]]) -> list[Usage]:
        """One answer for each name, which is given as its words."""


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
            "news_checked": self.unchecked is None,
            "notice": self.notice,
        }

    @property
    def notice(self) -> str | None:
        return self.unchecked and f"News usage wasn't checked: {self.unchecked}"
