"""The words beside a name, and how much they suggest a place."""

import re
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

import orjson

from indexer.annotators.mentions import grammar

DATA = files("indexer.extractors.places").joinpath("data")

_AFTER = re.compile(r"['’]s\b|[,.]|\s+[\w-]+|")
_DEFINITE = re.compile(r"[Tt]he \w+\b(?! \d| [A-Z]|-)")
_QUALIFIER = re.compile(r", ([A-Z][\w.]+(?: [A-Z]\w+)?+)(?!,? and [A-Z])")
# Australian dollars are no news of Australia, nor the Paris climate agreement of Paris.
_MONEY = re.compile(rf"\s(?:{'|'.join(sorted(grammar.CURRENCIES))})s?\b(?! \d)", re.IGNORECASE)
_STATE = re.compile(r" state(?:[.,;]|\s(?:and|has|in|is|on|was)\b)")
_ACCORD = re.compile(
    r"\s(?:[a-z]+\s){0,2}?(?:[Rr]ound|[Aa]ccord|[Aa]greement|[Pp]rotocol|[Tt]reaty|talk(?=s))s?\b"
)


def neighbours(text: str, start: int, end: int) -> tuple[str, str, str]:
    """The two words before a name, the one before, and the one after, each marked as such."""
    *_, first, second = "", "", *text[max(start - 30, 0) : start].lower().split()
    after = _AFTER.match(text, end)
    return f"{first} {second} <", f"{second} <", f"> {after[0].strip().lower() if after else ''}"


@cache
def context_weights() -> dict[str, float]:
    """For each of `neighbours`, the log odds that the name is a town's and no other thing's."""
    weights: dict[str, float] = orjson.loads((DATA / "contexts.json").read_bytes())
    return weights


def qualifiers(text: str, ends: Sequence[int]) -> list[str]:
    """The names after a comma, as in "London, Ontario"."""
    return [match[1] for end in ends if (match := _QUALIFIER.match(text, end))]


def names_money(text: str, end: int) -> bool:
    return _MONEY.match(text, end) is not None


def names_an_accord(text: str, end: int) -> bool:
    return _ACCORD.match(text, end) is not None


def names_a_state(text: str, end: int) -> bool:
    return _STATE.match(text, end) is not None


def is_definite(text: str, start: int) -> bool:
    return start > 3 and _DEFINITE.match(text, start - 4) is not None


def is_a_month(word: str) -> bool:
    return word.removesuffix(".").title() in grammar.CALENDAR | grammar.DOUBTFUL_MONTHS
