"""Which personal names are one person's: with middle names, nicknames and other spellings."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache

from indexer.annotators.mentions import grammar
from lexicon.runs import PARTICLES

Pairs = Iterator[tuple[str, str]]

_GENERATIONS = {word.lower() for word in grammar.GENERATIONS}
_DOUBLED, _SEMIVOWEL = re.compile(r"(.)\1"), re.compile("(?<=.)[yj]")


def same_people(articles: Mapping[str, int]) -> Pairs:
    """Pairs of keys that differ in a middle name or in spelling. `articles` counts each key's."""
    families: dict[tuple[str, str], list[str]] = defaultdict(list)
    for key in sorted(articles):
        words = key.split()
        if len(words[0]) == 1 and key[2:] in articles:
            yield key, key[2:]  # J. Christopher Stevens
        elif words[-1] not in _GENERATIONS and len(set(words)) == len(words):
            families[_sound(words[0]), _sound(words[-1])].append(key)
    for keys in families.values():
        if len(keys) > 1:
            yield from _middle_names(keys, articles)


def _middle_names(keys: list[str], articles: Mapping[str, int]) -> Pairs:
    """George W. Bush is not George H. W. Bush; George Bush is whoever prevails."""
    by_middle = defaultdict(list)
    for key in keys:
        middle = [word for word in key.split()[1:-1] if word not in PARTICLES]
        by_middle[middle[0][0] if middle else ""].append(key)
    weights = {middle: sum(articles[key] for key in same) for middle, same in by_middle.items()}
    plain = weights.pop("", 0)
    for same in by_middle.values():
        yield from ((same[0], key) for key in same)
    if plain and weights:
        yield by_middle[""][0], by_middle[max(weights, key=weights.__getitem__)][0]


def _sound(name: str) -> str:
    """The same for Sergey and Sergei, or Mohamed and Mohammed."""
    return _DOUBLED.sub(r"\1", _SEMIVOWEL.sub("i", name).replace("x", "ks"))


def loose_forms(key: str) -> list[str]:
    """One of them is the same for Bill Cole, Will Cole and William J. Cole Jr."""
    words = [word for word in key.split() if word not in _GENERATIONS] or [key]
    given = [words[0], *sorted(_nicknames().get(words[0], ()))]
    return [f"{name[:3]}- {words[-1]}" for name in given]


@cache
def _nicknames() -> dict[str, set[str]]:
    from nicknames import NickNamer

    return NickNamer().nickname_lookup
