"""Runs of capitalised words: where names are, found at the speed of a regular expression."""

import re

_UPPER = "A-ZÀ-ÖØ-ÞĀĆČĎĐĞİŁŌŐŘŚŞŠȘȚŹŻŽ"
_ABBREVIATIONS = "Mr|Mrs|Ms|Dr|Sen|Sens|Rep|Reps|Gov|Gen|St|Lt|Col|Sgt|Capt|Maj|Adm|Prof|Rev|Mt"
_OWNERS = "(?:People|Women|Men|Children)['’]s"
_TAIL = rf"\w*+(?:[-&]\w++|['’][{_UPPER}]\w++)*+"
_WORD = rf"(?:(?:[A-Z]\.)++(?:-\w++)?|(?:{_ABBREVIATIONS})\.|{_OWNERS}|(?:[ae]l-|d['’])?[{_UPPER}]{_TAIL})"
_SPACE = r"(?:[ \xa0]\n?|\n)"
PARTICLES = frozenset(
    [
        "de",
        "del",
        "della",
        "der",
        "den",
        "da",
        "di",
        "do",
        "dos",
        "du",
        "la",
        "le",
        "van",
        "von",
        "bin",
        "ibn",
        "al",
        "el",
        "&",
    ]
)
_JOINERS = "|".join(["of the", "for the", "of", "for", "and", *sorted(PARTICLES - {"do"})])
_RUN = re.compile(
    rf"\b(?=[{_UPPER}]|[ae]l-[A-Z]|[ie][A-Z])(?:{_WORD}|[ie][A-Z]\w++)"
    rf"(?:{_SPACE}(?:(?:{_JOINERS}){_SPACE}){{0,2}}{_WORD}){{0,12}}"
)

# Put before a run that opens a sentence, whose first capital proves nothing.
OPENING = "^"


def capitalised_runs(text: str, start: int = 0) -> dict[str, list[int]]:
    """Each run, with the offsets at which it stands."""
    runs: dict[str, list[int]] = {}
    for match in _RUN.finditer(text, start):
        at = match.start()
        before = text[at - 2] if at > 1 else "."
        inside = (
            (before.isalnum() or before == ",")
            and text[at - 1] in " \n"
            or before == " "
            and (text[at - 1] == "(")
        )
        runs.setdefault(match[0] if inside else OPENING + match[0], []).append(at)
    return runs
