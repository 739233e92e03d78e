"""Syllables, rhymes and likeness of sound."""

import re
from functools import cache, lru_cache
from typing import Any, NamedTuple

from naming.language.dictionary import Dictionary

Phones = tuple[str, ...]

_VOWEL_LETTERS = re.compile(r"(?:(?<!q)u|[aeio])+(?:[yw](?![aeiou]))?|y(?![aeiou])|(?<=[^aeiou])y")
_SILENT_E = re.compile(r"(?<![^aeiouyl]l)e$|(?<![^aeiouyl]l)(?<![cgsxzh])es$|(?<![td])ed$")
_TWO_VOWELS = re.compile(r"(?<![cgst])i(?=[aou])|e(?=o)|u(?=a)|[aeiou](?=ing)")
_ALIKE = ["P B", "T D", "K G", "F V", "S Z", "SH CH JH ZH", "M N NG", "TH F", "TH DH", "L R W"]
_ALIKE += ["IY IH", "EH AE", "EH IH", "AA AO", "AO OW", "UW UH", "AH AA", "AH IH", "AH EH", "EY EH"]
_NEAR = {(one, other) for group in map(str.split, _ALIKE) for one in group for other in group}


class Shape(NamedTuple):
    """Where a word's spoken vowels are written, and which of them takes the stress."""

    vowels: list[tuple[int, int]]
    stress: int


def written_vowels(word: str) -> list[tuple[int, int]]:
    """The spans of the vowels that are spoken, judged by spelling alone."""
    spans = []
    for match in _VOWEL_LETTERS.finditer(word):
        start, end = match.span()
        second = _TWO_VOWELS.match(word, start)
        spans += [(start, start + 1), (start + 1, end)] if second else [(start, end)]
    silent = _SILENT_E.search(word)
    if silent and len(spans) > 1 and spans[-1][0] == silent.start():
        spans.pop()
    return spans or [(0, len(word))]


@lru_cache(20_000)
def shape(word: str, dictionary: Dictionary) -> Shape:
    spans = written_vowels(word)
    stresses = [phone[-1] for phone in dictionary.phones(word) if phone[-1].isdigit()]
    if stresses and len(spans) > len(stresses):  # the silent e of "lifeline"
        silent = [span for span in spans[1:] if word[slice(*span)] == "e"]
        spans = [span for span in spans if span not in silent[:1]]
    elif len(spans) < len(stresses):  # the two vowels of "create", or the spoken e of "recipe"
        wide = [(start, end) for start, end in spans if end - start > 1]
        if wide:
            start, end = wide[-1]
            spans = sorted({*spans, (start, start + 1), (start + 1, end)} - {wide[-1]})
        elif word.endswith("e") and spans[-1][1] < len(word):
            spans = [*spans, (len(word) - 1, len(word))]
    stress = stresses.index("1") if "1" in stresses else max(0, len(spans) - 3)
    return Shape(spans, min(stress, len(spans) - 1))


@lru_cache(50_000)
def syllable_count(word: str, dictionary: Dictionary) -> int:
    spoken = sum(phone[-1].isdigit() for phone in dictionary.phones(word))
    return spoken or len(written_vowels(word))


@lru_cache(20_000)
def hyphenate(word: str) -> tuple[str, ...]:
    """The word's written syllables."""
    return tuple(_hyphenator().inserted(word).split("-"))


@lru_cache(20_000)
def sound(word: str, dictionary: Dictionary) -> Phones:
    """The word's phones without their stress. "Cents" is said as "sense" is."""
    phones = tuple(phone.rstrip("012") for phone in dictionary.phones(word))
    return (*phones[:-2], "S") if phones[-3:] == ("N", "T", "S") else phones


@lru_cache(20_000)
def rhyme(word: str, dictionary: Dictionary) -> Phones:
    """The phones from the stressed vowel on; empty if unknown."""
    stressed = [at for at, phone in enumerate(dictionary.phones(word)) if phone.endswith("1")]
    return sound(word, dictionary)[stressed[-1] :] if stressed else ()


def alliterate(one: str, other: str, dictionary: Dictionary) -> bool:
    first, second = sound(one, dictionary)[:1], sound(other, dictionary)[:1]
    return first == second if first and second else one[0] == other[0]


def distance(one: Phones, other: Phones) -> float:
    """Edit distance, in which swapping a phone for one much like it costs a half."""
    row = [float(cost) for cost in range(len(other) + 1)]
    for done, phone in enumerate(one, 1):
        above, row = row, [float(done)]
        for at, rival in enumerate(other):
            swap = 0 if phone == rival else 0.5 if (phone, rival) in _NEAR else 1
            row.append(min(above[at] + swap, above[at + 1] + 1, row[-1] + 1))
    return row[-1]


@cache
def _hyphenator() -> Any:
    import pyphen

    return pyphen.Pyphen(lang="en_US")
