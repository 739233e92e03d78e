"""What the words beside a place's name say about it."""

import re

from indexer.analysis.names import grammar
from indexer.document import Document

_AS_A_STATE = re.compile(r"(?:['’]s)?\s(?:state|[Gg]ov|[Ss]en\b|[Ss]enator|primary|[Aa]ttorney)")
_CURRENCY = re.compile(rf"\s(?:{'|'.join(sorted(grammar.CURRENCIES))})s?\b(?! \d)", re.IGNORECASE)
_DOLLAR = re.compile(r"\s(?:dollar|dlr)s?\b", re.IGNORECASE)
_ACCORD = re.compile(r"\s(?:round|accord|protocol|convention|treaty)s?\b", re.IGNORECASE)
_QUALIFIER = re.compile(r", ([A-Z][\w.]+(?: [A-Z]\w+)?+)(?!,? and [A-Z]|, [A-Z])")
_ABBREVIATED = re.compile(r"[a-z], [A-Z](?:[a-z]{1,4}|\.[A-Z][a-z]?)\.")


def is_a_state(text: str, end: int) -> bool:
    return _AS_A_STATE.match(text, end) is not None


def is_an_abbreviation(text: str, start: int) -> bool:
    """Whether a word is written as a state is after a town: "Erie, Pa.", but not "Smith, MD"."""
    return start > 3 and _ABBREVIATED.match(text, start - 3) is not None


def qualifier(text: str, end: int) -> str:
    """The name after a comma, as in "London, Ontario", unless a list goes on."""
    match = _QUALIFIER.match(text, end)
    return match[1] if match else ""


def meant(document: Document, name: str, offsets: list[int], adjective: bool) -> list[int]:
    """The offsets at which the place does more than lend its name.

    Australian dollars are no news of Australia, nor the Doha Round of Doha.
    """
    text, borrowed = document.text, _DOLLAR.search(name) or _ACCORD.search(name)
    # "Israel pounds Gaza" has a verb, and so has "Wales round off the season".
    money = _CURRENCY if adjective else _DOLLAR

    def lent(offset: int) -> bool:
        start = offset or document.title.lower().find(name.lower())
        if start < 0:
            return False
        end, definite = start + len(name), text[max(start - 4, 0) : start].lower() == "the "
        return bool(borrowed or money.match(text, end) or (definite and _ACCORD.match(text, end)))

    return [offset for offset in offsets if not lent(offset)]
