"""Runs of capitalised words: where names are, found at the speed of a regular expression."""

import re
from collections.abc import Sequence
from functools import lru_cache
from operator import add
from typing import NamedTuple

import numpy as np

from lexicon.arrays import Ints, column, numbered

PARTICLES = frozenset("de del della der den da di dos du la le van von bin ibn al el &".split())
# Put before a run that opens a sentence, whose first capital proves nothing.
OPENING = "^"


def _after(words: str, ending: str) -> str:
    """A pattern for this ending, where it follows one of these words."""
    return ending + "(?:" + "|".join(rf"(?<=\b{word}{ending})" for word in words.split()) + ")"


_CAPITAL = "[A-ZÀ-ÖØ-ÞĀĆČĎĐĞİŁŌŐŘŚŞŠȘȚŹŻŽ]"
_ABBREVIATION = _after(
    "Mr Mrs Ms Dr Sen Sens Rep Reps Gov Gen St Lt Col Sgt Capt Adm Prof Rev", r"\."
)
_PLURAL_OWNER = _after("People Women Men Children", "['’]s")
_OWNER = (
    _PLURAL_OWNER + "|(?<=Workers)['’](?= Party)|(?<=s)['’](?= (?:Union|Association|Federation))"
)
# Within a run, it parts two names unless the corpus shows them to be one: St Patrick's Day.
POSSESSIVE = re.compile(rf"(?!{_PLURAL_OWNER})['’]s ")
_INITIALS = r"\.(?:[A-Z]\.)*+(?:[A-Z]\b)?(?:-\w++)?"
_REST = rf"(?:{_INITIALS}|\w*+(?:[-&]\w++|['’]{_CAPITAL}\w++)*+(?:{_ABBREVIATION}|{_OWNER})?)"
_SPACE = r"(?:[ \xa0]\n?|\n)"
_NUMBER = r"(?: [1-9]\d?\b(?![-–.,:/]\w|%))"
_JOINER = (
    "(?:"
    + "|".join(["of", "for", "and", "on", *sorted(PARTICLES)])
    + f"){_SPACE}(?:(?:the|la|der){_SPACE})?"
)
# Starting with a capital lets the scan skip quickly, so "al-" and the "i" of iPod are added after.
_RUN = re.compile(
    rf"({_CAPITAL}(?:(?<![\w'’].)|(?<=\b[ie].)){_REST}"
    rf"(?:(?:{_SPACE}(?:{_JOINER}|[ae]l-|d['’])?|['’]s ){_CAPITAL}{_REST}){{0,12}}{_NUMBER}?)"
)
_BEFORE_A_TEXT = " .\n\n"


class Runs(NamedTuple):
    distinct: list[str]
    # These have an entry for each occurrence.
    numbers: Ints  # in `distinct`
    rows: Ints  # of its text
    offsets: Ints  # counting an `OPENING` as the character before


def capitalised_runs(texts: Sequence[str]) -> Runs:
    parts = _RUN.split(_BEFORE_A_TEXT.join(["", *texts]))
    prefixes = [_prefix(gap[-4:]) for gap in parts[:-1:2]]
    starts = np.cumsum(column(len, parts, int))[:-1:2]
    firsts = np.cumsum(column(len, ["", *texts], int) + len(_BEFORE_A_TEXT))
    rows = np.searchsorted(firsts, starts, "right") - 1
    offsets = starts - firsts[rows] - column(len, prefixes, int)
    return Runs(*numbered([*map(add, prefixes, parts[1::2])]), rows, offsets)


@lru_cache(1 << 15)
def _prefix(gap: str) -> str:
    """What goes before a run, from the last characters since the run before."""
    before = gap.rjust(4, "x")
    if before[3] in " \n":
        return "" if before[2].isalnum() or before[2] == "," else OPENING
    if before[1:] in ("al-", "el-") and not before[0].isalpha():
        return before[1:]
    return before[3] if before[3] in "ie" else "" if before[3] in "(<-" else OPENING
