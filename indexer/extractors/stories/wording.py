"""The ways in which news words a story: "the Paris attacks", "the war in Iraq"."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from indexer.annotators.mentions.grammar import nouns
from indexer.document import Document
from lexicon.english import English
from lexicon.words import FUNCTION_WORDS, singular

AGENTS_TOO = nouns("event", "stories_of_agents")  # "The FBI inquiry" is any of the FBI's.
_KINDS = nouns("event", "stories") | AGENTS_TOO
_WITHOUT_NAMES = nouns("event", "stories_without_names")
CAMPAIGN_WORDS = ("candidate", "voters", "polls")  # Much news of an election never says "election".
FORMULAIC = ("attacks", "catastrophes", "votes")  # Any two primaries read alike.
_OF_A_PLACE = ("invasion", "siege")
_MOST_CANDIDATES = 1500


def _any_of(words: Iterable[str]) -> str:
    """Grouped by initial, which spares the matcher most of them."""
    ordered = sorted(words, key=lambda word: (word[0], -len(word), word))
    return "|".join(
        initial + "(?:" + "|".join(word[1:].replace(" ", r"[\s-]") for word in group) + ")"
        for initial, group in groupby(ordered, key=lambda word: word[0])
    )


_MONTHS = "January February March April May June July August September October November December"
_MONTH = f"(?:{_any_of(_MONTHS.split())})"
_MONTH_FIRST = re.compile(rf"^{_MONTH} ")  # "the February Louvre accord"
_NAME = r"[A-ZÀ-Þ][\w-]++(?:\s[A-ZÀ-Þ][\w-]++){0,2}"
_DATE = rf"(?:19|20)\d\d|{_MONTH}\s\d\d?|\d\d?\s{_MONTH}|\d\d?/\d\d?"
_IS_A_DATE = re.compile(_DATE).fullmatch
_PHRASE = re.compile(
    rf"he\s(?<=\b[Tt]he\s)(?:({_DATE})\s)?(?:({_NAME})\s)?(?:([a-z-]++(?:\sof\s[a-z]++)?)\s)??"
    rf"({_any_of(_KINDS)})\b(?!-)(?=\s?(\w*)(?:\s({_NAME}))?)"
)


class Phrase(NamedTuple):
    name: str  # or a date, or a common noun
    modifier: str = ""
    noun: str = ""
    link: str = ""  # where the name comes last: "in"

    @property
    def text(self) -> str:
        name, modifier, noun, link = self
        return " ".join(filter(None, (modifier, noun, link, name) if link else self))

    @property
    def kind(self) -> str:
        return _KINDS[self.noun.replace("-", " ")]

    @property
    def is_an_election(self) -> bool:
        return self.noun.endswith(("election", "elections", "midterms"))

    @property
    def dated(self) -> bool:
        return _IS_A_DATE(self.name) is not None

    @property
    def day(self) -> str:
        """The same for "9/11", "September 11" and "11 September"."""
        month, slash, day = self.name.partition("/")
        if slash and 0 < int(month) <= 12:
            return f"{day} {_MONTHS.split()[int(month) - 1]}"
        return " ".join(sorted(self.name.split()))


def count_phrases(documents: Sequence[Document], english: English) -> Counter[Phrase]:
    counts: Counter[Phrase] = Counter()
    for document in documents:
        matches = set(_PHRASE.findall(document.text, document.body_start))
        counts.update(filter(None, {_read(match, english) for match in matches}))
    return counts


def _read(match: tuple[str, ...], english: English) -> Phrase | None:
    date, name, modifier, noun, link, last = (" ".join(part.split()) for part in match)

    def is_noun(word: str) -> bool:
        return bool(english.noun(word)) and not english.inflects_a_verb(word)

    # Not "the Senate to probe", nor "the Iraq war veteran".
    if modifier in FUNCTION_WORDS or link not in FUNCTION_WORDS and is_noun(link):
        return None
    if date and (not name or "election" in noun):
        return Phrase(date, f"{name} {modifier}".strip(), noun)
    if last and (link in ("in", "on") and noun == "war" or link == "of" and noun in _OF_A_PLACE):
        return Phrase(last, modifier * (not name), noun, link)  # "the Russian war in Ukraine"
    if name := _MONTH_FIRST.sub("", name):
        return Phrase(name, modifier, noun)
    if last and link in ("in", "at"):
        return Phrase(last, modifier, noun, link)
    # WordNet is older than some diseases.
    unknown = modifier.isalpha() and not english.lemma(modifier)
    if noun in _WITHOUT_NAMES and (unknown or is_noun(modifier.replace("-", " "))):
        return Phrase(modifier, "", noun)
    return Phrase("", "", noun) if noun == "general election" and not modifier else None


def candidates(counts: Counter[Phrase], support: int) -> list[Phrase]:
    """The phrases whose name recurs with one kind of noun, and then the words that judge them."""
    ordered = sorted(counts, key=lambda phrase: (-counts[phrase], phrase))
    totals: dict[tuple[str, str], int] = defaultdict(int)
    usual: dict[tuple[str, ...], Phrase] = {}  # in number and capitals
    for phrase in ordered:
        totals[phrase.name.lower(), phrase.kind] += counts[phrase]
        usual.setdefault(tuple(map(singular, re.findall(r"\w+", phrase.text.lower()))), phrase)
    least = max(2, support - 2)
    phrases = [one for one in usual.values() if totals[one.name.lower(), one.kind] >= least]
    phrases = phrases[:_MOST_CANDIDATES]
    words = {phrase.name or phrase.noun for phrase in phrases}.union(CAMPAIGN_WORDS)
    return phrases + [Phrase(word) for word in sorted(words)]
