"""The JSON routes, as the site's OpenAPI document describes them."""

from typing import NotRequired

from typing_extensions import TypedDict

from naming.web.arguments import ForBlends, ForNames, ForScores


class Name(TypedDict):
    name: str
    appeal: float
    readability: float
    pronounceability: float
    memorability: float
    uniqueness: float
    relevance: NotRequired[float]
    clarity: NotRequired[float]
    flair: NotRequired[float]
    parts: list[str]
    words: list[str]
    style: str
    note: str
    offensive: bool
    articles: int | None
    query: str | None
    articles_url: str | None


class Names(TypedDict):
    names: list[Name]
    weights: dict[str, float]
    sober: bool
    news_checked: bool
    notice: str | None


OPERATIONS = {
    "naming.names": {
        "summary": "Names for a description, best first. In a POST, `like` and the pairs in "
        "`prefer` may hold names' objects from earlier answers.",
        "query": ForNames,
        "body": ForNames,
        "answer": Names,
        "ids": {"POST": "namesByTaste"},
    },
    "naming.blends": {"summary": "Blends of two words.", "query": ForBlends, "answer": Names},
    "naming.scores": {
        "summary": "Scores of given names.",
        "query": ForScores,
        "body": ForScores,
        "answer": Names,
        "ids": {"POST": "scoresOfMany"},
    },
}
