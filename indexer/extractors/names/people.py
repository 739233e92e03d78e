"""Which personal names are one person's: with middle names, nicknames and other spellings."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Set
from functools import cache
from itertools import combinations

from indexer.annotators.mentions import grammar
from indexer.annotators.mentions.descriptions import described_kind, described_kinds
from indexer.annotators.mentions.evidence import Evidence
from indexer.annotators.mentions.parsing import Parser
from lexicon.runs import PARTICLES

Pairs = Iterator[tuple[str, str]]

_GENERATIONS = {word.lower() for word in grammar.GENERATIONS}
# The list of nicknames has strays, such as Bill for Robert, so one that starts with another
# letter must be a part of the name, or one of these.
_UNLIKE_NICKNAMES = {
    "bill": "william",
    "bob": "robert",
    "dick": "richard",
    "ted": "edward",
    "tony": "anthony",
}


class People:
    """`keys` are those of the names that look personal."""

    def __init__(self, keys: Set[str], evidence: Mapping[str, Evidence], parser: Parser) -> None:
        self._keys, self._evidence, self._parser = keys, evidence, parser

    def same(self) -> Pairs:
        families = defaultdict(list)
        for key in sorted(self._keys):
            words = key.split()
            if shorter := self._without_last_word(key):
                yield key, shorter
            elif len(words[0]) == 1 and len(words) > 2 and key[2:] in self._keys:
                yield key, key[2:]  # J. Christopher Stevens
            elif words[-1] not in _GENERATIONS and len(set(words)) == len(words):
                families[_sound(words[-1])].append(key)
        for keys in families.values():
            by_given: dict[str, list[str]] = defaultdict(list)
            for key in keys:
                by_given[key.split()[0]].append(key)
            for forms in by_given.values():
                yield from self._middle_names(forms)
            for one, other in combinations(by_given, 2):
                pair = by_given[one], by_given[other]
                if _same_given_name(one, other) and not self._differ(*pair):
                    yield max(pair[0], key=self._articles), max(pair[1], key=self._articles)

    def _articles(self, key: str) -> int:
        return self._evidence[key].articles

    def _without_last_word(self, key: str) -> str | None:
        """The usual name, if this one only adds to its end."""
        *words, last = key.split()
        found = self._evidence[key]
        if last in _GENERATIONS:
            # A judge is "Jr" on formal occasions. A president's son may be a president too.
            plain, title = f"{words[0]} {words[-1]}", usual_title(found)
            same = (
                title not in ("", "President")
                and plain in self._keys
                and title == usual_title(self._evidence[plain])
            )
            return plain if same else None
        shorter = " ".join(words)
        if shorter not in self._keys or self._articles(shorter) < found.articles:
            return None
        # A second surname, as in Spanish, is often left off.
        second = len(last) > 3 and words[-1] in map(self._parser.key, found.short_forms)
        # Or the next name has run into this one.
        stray = (
            last.title() in self._parser.given_names
            and self._articles(shorter) > 2 * found.articles
        )
        titles = "", usual_title(self._evidence[shorter])
        stray &= usual_title(found) in titles and not self._differ([key], [shorter])
        stray &= not any(self._parser.key(short).endswith(last) for short in found.short_forms)
        return shorter if second or stray else None

    def _differ(self, *people: list[str]) -> bool:
        """Whether the corpus calls one a striker and the other a judge."""
        branches = grammar.kinds("person")
        one, other = (
            {branches[kind].path[0] for key in keys for kind in _callings(self._evidence[key])}
            for keys in people
        )
        return bool(one and other) and one.isdisjoint(other)

    def _middle_names(self, forms: list[str]) -> Pairs:
        """George W. Bush is not George H. W. Bush; George Bush is whoever prevails."""
        by_middle = defaultdict(list)
        for key in forms:
            middle = [word for word in key.split()[1:-1] if word not in PARTICLES]
            by_middle[middle[0][0] if middle else ""].append(key)
        weights = {middle: sum(map(self._articles, keys)) for middle, keys in by_middle.items()}
        plain = weights.pop("", 0)
        for keys in by_middle.values():
            yield from ((keys[0], key) for key in keys)
        if plain and weights:
            usual, total = max(weights, key=weights.__getitem__), sum(weights.values())
            if weights[usual] >= 0.6 * total or plain >= 2 * total:
                yield by_middle[""][0], by_middle[usual][0]


def usual_title(evidence: Evidence) -> str:
    titles: Counter[str] = Counter()
    for (title, _), count in evidence.titles.items():
        if title not in ("Mr", "Mrs", "Ms"):
            titles[title.split()[-1]] += count
    return max(sorted(titles), key=titles.__getitem__, default="")


def _callings(evidence: Evidence) -> set[str]:
    titles = (described_kind("person", title.lower().split()) for title, _ in evidence.titles)
    return {*filter(None, titles), *described_kinds("person", evidence.settings)}


def _sound(name: str) -> str:
    """The same for Sergey and Sergei, or Mohamed and Mohammed."""
    return re.sub(r"(.)\1", r"\1", re.sub("(?<=.)[yj]", "i", name).replace("x", "ks"))


@cache
def _nicknames() -> dict[str, set[str]]:
    from nicknames import NickNamer

    return NickNamer().nickname_lookup


def _same_given_name(one: str, other: str) -> bool:
    short, long = sorted((one, other), key=len)
    if _sound(one) == _sound(other) or _UNLIKE_NICKNAMES.get(short) == long:
        return True
    if len(short) > 4 and short.endswith("y") and long.startswith(short[:-1]):
        return True  # Jerry and Jerrold
    listed = short in _nicknames().get(long, ()) or long in _nicknames().get(short, ())
    return listed and (short[0] == long[0] or short in long)
