"""Runs of capitalised words: where names are, found at the speed of a regular expression."""

import re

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
_OWNER = (
    _after("People Women Men Children", "['’]s")
    + "|(?<=Workers)['’](?= Party)|(?<=s)['’](?= (?:Union|Association|Federation))"
)
_INITIALS = r"\.(?:[A-Z]\.)*+(?:[A-Z]\b)?(?:-\w++)?"
_REST = rf"(?:{_INITIALS}|\w*+(?:[-&]\w++|['’]{_CAPITAL}\w++)*+(?:{_ABBREVIATION}|{_OWNER})?)"
_SPACE = r"(?:[ \xa0]\n?|\n)"
_JOINER = (
    "(?:"
    + "|".join(["of", "for", "and", "on", *sorted(PARTICLES)])
    + f"){_SPACE}(?:(?:the|la|der){_SPACE})?"
)
# Starting with a capital lets the scan skip quickly, so "al-" and the "i" of iPod are added after.
_RUN = re.compile(
    rf"{_CAPITAL}(?:(?<![\w'’].)|(?<=\b[ie].)){_REST}"
    rf"(?:{_SPACE}(?:{_JOINER}|[ae]l-|d['’])?{_CAPITAL}{_REST}){{0,12}}"
)


def capitalised_runs(text: str, start: int = 0) -> dict[str, list[int]]:
    """Each run, with the offsets at which it stands."""
    runs: dict[str, list[int]] = {}
    for match in _RUN.finditer(text, start):
        run, at = match[0], match.start()
        before = text[max(at - 3, 0) : at].rjust(3)
        if before[2] in " \n":
            if not (before[1].isalnum() or before[1] == ","):
                run = OPENING + run
        elif before in ("al-", "el-") and not text[at - 4 : at - 3].isalpha():
            run, at = before + run, at - 3
        elif before[2] in "ie":
            run, at = before[2] + run, at - 1
        elif before[2] not in "(<-":
            run = OPENING + run
        runs.setdefault(run, []).append(at)
    return runs
