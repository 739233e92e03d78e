"""The words beside a name, and how much they suggest a place."""

import re
from functools import cache
from importlib.resources import files

import orjson

from indexer.annotators.mentions import grammar

DATA = files("indexer.extractors.places").joinpath("data")

# The next word, and what the following words make of the name.
AFTER = re.compile(
    r"(?=(?P<word>['’]s\b|[,.]|\s+[\w-]+|))"
    r"(?:, (?P<qualifier>[A-Z][\w.]+(?: [A-Z]\w+)?+)(?!,? and [A-Z])"  # London, Ontario
    r"|(?P<state> state(?:[.,;]|\s(?:and|has|in|is|on|was)\b))"
    # Australian dollars are no news of Australia, nor the Paris climate agreement of Paris.
    rf"|(?P<money>\s(?i:(?:{'|'.join(sorted(grammar.CURRENCIES))})s?)\b(?! \d))"
    r"|(?P<accord>\s(?:[a-z]+\s){0,2}?"
    r"(?:[Rr]ound|[Aa]ccord|[Aa]greement|[Pp]rotocol|[Tt]reaty|talk(?=s))s?\b)|)"
)
_DEFINITE = re.compile(r"[Tt]he \w+\b(?! \d| [A-Z]|-)")


def neighbours(text: str, start: int, following: str) -> tuple[str, str, str]:
    """The two words before a name, the one before, and the one after, each marked as such."""
    *_, first, second = "", "", *text[max(start - 30, 0) : start].lower().rsplit(None, 2)
    return f"{first} {second} <", f"{second} <", f"> {following.strip().lower()}"


@cache
def context_weights() -> dict[str, float]:
    """For each of `neighbours`, the log odds that the name is a town's and no other thing's."""
    weights: dict[str, float] = orjson.loads((DATA / "contexts.json").read_bytes())
    return weights


def is_definite(text: str, start: int) -> bool:
    return start > 3 and _DEFINITE.match(text, start - 4) is not None
