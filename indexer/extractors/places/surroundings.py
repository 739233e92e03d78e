"""What the words beside a place's name say about it."""

import re
from functools import lru_cache

from indexer.annotators.mentions import grammar
from indexer.annotators.mentions.uses import located
from indexer.document import Document

_AS_A_STATE = re.compile(
    r"(?:['’]s)?\s(?:state|[Gg]ov|[Ss]en\b|[Ss]enator|primary|gubern|[Aa]ttorney)"
)
_CURRENCY = re.compile(rf"\s(?:{'|'.join(sorted(grammar.CURRENCIES))})s?\b(?! \d)", re.IGNORECASE)
_DOLLAR = re.compile(r"\s(?:dollar|dlr)s?\b", re.IGNORECASE)
_ACCORD = re.compile(r"\s(?:round|accord|protocol|convention|treaty)s?\b", re.IGNORECASE)
# Only a city lends its name to these: the Iran nuclear deal is news of Iran.
_NAMED_AFTER_A_CITY = re.compile(
    r"\s(?:[a-z]+\s){0,2}?(?:[Rr]ound|[Aa]ccord|[Aa]greement|[Pp]rotocol|[Tt]reaty|talk(?=s))s?\b"
)
_SPORT = re.compile(
    r" (?:striker|midfield|defender|goalkeeper|keeper|winger|(?:fly|scrum)-half|half-time|Premier"
    r"(?:ship| League)|Champions League|FA Cup|relegation)"
)
_OPENING = 1500  # characters
_DEFINITE = re.compile(r"\b[Tt]he \w+\b(?! \d| [A-Z]|-)")
_QUALIFIER = re.compile(r", ([A-Z][\w.]+(?: [A-Z]\w+)?+)(?!,? and [A-Z]|, [A-Z])")
_ABBREVIATED = re.compile(r"[a-z], [A-Z](?:[a-z]{1,4}|\.[A-Z][a-z]?)\.")


def is_a_state(text: str, name: str, offsets: list[int]) -> bool:
    return any(_AS_A_STATE.match(text, at + len(name)) for at in offsets)


def is_an_abbreviation(text: str, start: int) -> bool:
    """Whether a word is written as a state is after a town: "Erie, Pa.", but not "Smith, MD"."""
    return start > 3 and _ABBREVIATED.match(text, start - 3) is not None


def is_definite(text: str, start: int) -> bool:
    """Whether a word is all of a name after "the": the Channel, but not the Channel 4 series."""
    return start > 3 and _DEFINITE.match(text, start - 4) is not None


def is_located(text: str, offsets: list[int], definite: bool = False) -> bool:
    """As in "near Leeds" or, if it may be `definite`, "in the Highlands"."""
    return any(
        located(text, at - 4 * (definite and text.endswith("the ", 0, at))) for at in offsets
    )


def names_something_else(document: Document, name: str, offsets: list[int]) -> bool:
    """Whether a city where nothing is said to happen is a club, or an accord signed there."""
    text = document.text
    return (
        any(_NAMED_AFTER_A_CITY.match(text, (at or text.find(name)) + len(name)) for at in offsets)
        or _is_about_a_team_sport(document)
    ) and not is_located(text, offsets)


@lru_cache(1)
def _is_about_a_team_sport(document: Document) -> bool:
    return _SPORT.search(document.text, 0, _OPENING) is not None


def qualifiers(text: str, name: str, offsets: list[int]) -> list[str]:
    """The names after a comma, as in "London, Ontario", unless a list goes on."""
    return [match[1] for at in offsets if (match := _QUALIFIER.match(text, at + len(name)))]


def meant(document: Document, name: str, offsets: list[int], adjective: bool) -> list[int]:
    """The offsets at which the place does more than lend its name.

    Australian dollars are no news of Australia, nor the Doha Round of Doha.
    """
    text = document.text
    if " " in name and (_DOLLAR.search(name) or _ACCORD.search(name)):
        return []
    # "Israel pounds Gaza" has a verb, and so has "Wales round off the season".
    money = _CURRENCY if adjective else _DOLLAR

    def lent(offset: int) -> bool:
        start = offset or document.title.lower().find(name.lower())
        if start < 0:
            return False
        end = start + len(name)
        if _ACCORD.match(text, end):
            return text[max(start - 4, 0) : start].lower() == "the "
        return money.match(text, end) is not None

    return [offset for offset in offsets if not lent(offset)]
