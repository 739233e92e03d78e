"""Cutting a capitalised run into names: "German Chancellor Angela Merkel" holds two."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, dropwhile
from typing import NamedTuple

from indexer.annotators.mentions import grammar
from lexicon import Lexicon
from lexicon.english import English, english
from lexicon.folding import term_key
from lexicon.places.gazetteer import Gazetteer, gazetteer
from lexicon.runs import OPENING, PARTICLES, POSSESSIVE
from lexicon.words import FUNCTION_WORDS, singular

_LINKS = ("of", "for", "and", "on", "the")
_PARTNERS = ("Co", "Company", "Sons")
_SEPARATORS = (
    {word.title() for word in FUNCTION_WORDS}
    - {"May", "Will", "One", "Two", "Six", "Seven", "Five"}
) | grammar.CALENDAR
_NO_GIVEN_NAMES = grammar.TITLE_WORDS | {particle.title() for particle in PARTICLES} - {"Al"}
# A short run with none of these words is one name.
_STRUCTURAL = _SEPARATORS.union(
    _LINKS, PARTICLES, grammar.TITLE_WORDS, grammar.LEGAL_FORMS, ("Administration", "Government")
)
_PLAIN = re.compile(r"[A-Z][a-z]+(?: [A-Z][a-z]+)?")
_NAME_PARTICLES = PARTICLES - {"&"}
_NO_SURNAME = re.compile(r"Show|[A-Z]{2,}s|.*\d.*")
_PLURAL_ACRONYM = re.compile("[A-Z]{2,}s")  # PCs name nothing, and are not the PCS.
_INITIALS = re.compile(r"(?:[A-Z]\.)+|[A-Z]")


class Usage(NamedTuple):
    """How one corpus uses capitals, where it differs from what a dictionary would suggest."""

    proper: tuple[str, ...] = ()  # dictionary words that it capitalises
    common: tuple[str, ...] = ()  # other words that it does not
    # Pairs of words that belong to one name: "New York", "Securities and Exchange", "King's Cross".
    bonds: tuple[str, ...] = ()


class Piece(NamedTuple):
    name: str
    title: str = ""
    company: bool = False
    doubtful: bool = False  # an ordinary word that opens a sentence
    start: int = 0  # in its run


def is_a_suffix(word: str) -> bool:
    """Whether it is part of a name only where a corpus's `bonds` say so: Black Friday, Serie A."""
    return word in grammar.CALENDAR or word.isdigit() or word == "A"


def possessive_bond(owner: str, owned: str) -> str:
    return f"{owner.removeprefix(OPENING).split()[-1]}'s {owned.split()[0]}"


class Parser:
    def __init__(self, usage: Usage, english: English, gazetteer: Gazetteer) -> None:
        self.english, self.gazetteer = english, gazetteer
        self._proper, self._common, self.bonds = map(frozenset, usage)
        self.given_names = english.given_names - _NO_GIVEN_NAMES
        self.parse = lru_cache(1 << 17)(self._parse)
        self.key = lru_cache(1 << 17)(term_key)
        self.common = lru_cache(1 << 16)(self._is_common)
        self.ordinary = lru_cache(1 << 16)(self._is_ordinary)
        self.looks_personal = lru_cache(1 << 16)(self._looks_personal)

    def _is_common(self, word: str) -> bool:
        """Whether this corpus mostly writes the word in lower case."""
        if word.isupper() or word in self._proper:
            return False
        lower = word.lower()
        listed = lower in FUNCTION_WORDS or lower in grammar.nouns("organisation")
        return word in self._common or listed or bool(self.english.lemma(lower))

    def _is_ordinary(self, word: str) -> bool:
        """Whether the word is everyday English, however this corpus writes it."""
        lower = word.lower()
        entry = self.english.entry(lower)
        # Jared is no form of "jar", so an inflection needs a commoner word.
        least = 2 if self.english.lemma(lower) in (lower, singular(lower)) else 10
        return not word.isupper() and (self.common(word) or bool(entry and entry.uses >= least))

    def _looks_personal(self, name: str) -> bool:
        words = [word for word in name.split() if word not in _NAME_PARTICLES]
        if not 1 < len(words) < 5 or any(word in _LINKS or word == "&" for word in words):
            return False
        if words[-1].isupper() and words[-1] not in grammar.GENERATIONS or POSSESSIVE.search(name):
            return False
        if self.gazetteer.famous(self.key(name)) or _NO_SURNAME.fullmatch(words[-1]):
            return False
        placed, headed = self.gazetteer.famous(self.key(words[0])), grammar.head(name) is not None
        if words[0] in self.given_names:
            return not headed or (len(words) == 2 and not placed and not self.common(words[0]))
        return not (
            headed
            or self.ordinary(words[0])
            or words[0].replace(".", "").isupper()
            or (placed and self.ordinary(words[-1]))
            or self.key(words[0]) in self.gazetteer.adjectives
        )

    def _parse(self, run: str) -> tuple[Piece, ...]:
        if _PLAIN.fullmatch(run) and _STRUCTURAL.isdisjoint(run.split()):
            return (Piece(run),)
        for mark in POSSESSIVE.finditer(run):
            owner, owned = run[: mark.start()], run[mark.end() :]
            if possessive_bond(owner, owned) not in self.bonds:
                rest = (one._replace(start=one.start + mark.end()) for one in self.parse(owned))
                return (*self.parse(owner), *rest)
        *words, last = run.removeprefix(OPENING).split()
        if last.isdigit() and f"{words[-1]} {last}" not in self.bonds:
            return self.parse(run.removesuffix(f" {last}"))
        found, end = [], 0
        for name, title, company, doubtful, _ in self._names(run):
            if not _PLURAL_ACRONYM.fullmatch(name):
                start = max(run.find(name.partition(" ")[0], end), end)
                found.append(Piece(name, title, company, doubtful, start))
                end = min(start + len(name), len(run) - 1)
        return tuple(found)

    def _names(self, run: str) -> Iterable[Piece]:
        words = [*chain.from_iterable(map(self._unhyphen, run.removeprefix(OPENING).split()))]
        if run.isupper() and not self.gazetteer.famous(self.key(run)):
            # Capitals that shout, as in a table or a heading, are no acronym.
            shouted = len(words[0]) > 3 and self.english.lemma(words[0].lower())
            if len(words) > 1 or shouted or words[0].title() in _SEPARATORS - {"Who"}:
                return ()
        if run[0] == OPENING and self.common(words[0]) and words[0] not in grammar.TITLE_WORDS:
            if len(words) == 1:
                return () if words[0] in _SEPARATORS else (Piece(words[0], doubtful=True),)
            named = words[0] in self.given_names or grammar.is_head(words[0])
            named |= words[1] in grammar.LEGAL_FORMS or self.gazetteer.famous(self.key(run))
            # "Environmental Power Corp" is not Power.
            named |= len(words) > 2 and words[2] in grammar.LEGAL_FORMS and self.common(words[1])
            if not named and " ".join(words[:2]) not in self.bonds:
                del words[0]
        return [piece for part in self._split(words) for piece in self._pieces(part)]

    def _unhyphen(self, word: str) -> list[str]:
        """Part "London-based" and "US-China", but not "Ki-moon" or "Coca-Cola"."""
        if word.isalpha():
            return [word]
        word = word if _INITIALS.fullmatch(word) else word.removesuffix(".")
        first, hyphen, rest = word.partition("-")
        if not hyphen or word in grammar.TITLES or self.key(word) in self.gazetteer.names:
            return [word]
        place = self.gazetteer.famous(self.key(first))
        if rest.islower() and (place or rest.endswith("ed") or len(first) > 4 or first.isupper()):
            return [first, ""]
        if self.common(first) and first.lower() in ("anti", "pro", "ex", "non", "then"):
            return [word] if self.ordinary(rest) and first == "Anti" else ["", rest]
        if len(first) == 1 and first in "RDI":  # A party and a state: R-Texas.
            return [""]
        return [first, "", rest] if place and self.gazetteer.famous(self.key(rest)) else [word]

    def _split(self, words: list[str]) -> Iterator[list[str]]:
        """Cut at the words that no name holds, and at links that join two names."""
        if self.gazetteer.famous(self.key(" ".join(words))):
            yield [word for word in words if word]
            return
        part: list[str] = []
        for at, word in enumerate([*words, ""]):
            if word in _LINKS:
                joins = bool(part) and self._links(part, word, words[at + 1 :])
            else:
                joins = word != "" and word not in _SEPARATORS
                joins |= word == "I" and part[-2:] == ["World", "War"]
                joins |= is_a_suffix(word) and " ".join([*part[-1:], word]) in self.bonds
            if joins and (part or word not in PARTICLES):
                part.append(word)
                continue
            while part and (part[-1] in _LINKS or part[-1] in PARTICLES):
                part.pop()
            if part:
                yield part
            part = []

    def _links(self, before: list[str], link: str, after: list[str]) -> bool:
        last = before[-1]
        if link == "the":
            return last in ("of", "for")
        if link == "on":  # "Committee on Foreign Affairs", but not "Committee on Tuesday"
            return last in grammar.TAKE_ON and bool(after) and self.common(after[0])
        if link == "and":
            return bool(after) and (after[0] in _PARTNERS or f"{last} and {after[0]}" in self.bonds)
        if last in grammar.LEGAL_FORMS or last in _LINKS:
            return False
        if last in grammar.GENERIC_HEADS:
            return True
        if len(before) > 1 and (before[-2] in self.given_names or before[-2] in grammar.TITLES):
            return last in grammar.TITLE_WORDS
        worded = self.ordinary(last) or last in grammar.TITLES or grammar.is_head(last)
        worded |= link == "for" and bool(self.english.lemma(last.lower()))
        return worded and last not in self.given_names

    def _pieces(self, words: list[str]) -> Iterator[Piece]:
        if words[:1] in (["Former"], ["Then"]) or (words[:1] == ["Co"] and len(words) == 2):
            words = words[1:]
        if not words or words[0] in grammar.LEGAL_FORMS:
            return
        form = next((at for at in range(1, len(words)) if words[at] in grammar.LEGAL_FORMS), 0)
        if form:
            name = " ".join(words[:form]).removesuffix(" &").removesuffix(" and")
            yield Piece(name, company=True)
            yield from self._pieces([w for w in words[form:] if w not in grammar.LEGAL_FORMS])
            return
        for at in reversed(range(len(words))):
            if titled := self._titled(words, at):
                yield from titled
                return
        if words[1:] in (["Administration"], ["Government"]) and not self.common(words[0]):
            yield Piece(words[0])
        elif words[-1] in grammar.TITLES:
            yield from self._pieces(self._without_title(words))
        elif len(words) > 2 and self._ends_in_a_person(words):
            yield from self._pieces(words[:-2])
            yield Piece(" ".join(words[-2:]), words[-3] * (words[-3] in self.english.peoples))
        elif words[0] not in _LINKS and (len(words) > 1 or len(words[0].rstrip(".")) > 1):
            yield Piece(" ".join(words))

    def _ends_in_a_person(self, words: list[str]) -> bool:
        """Whether a place, a people or a body comes before a given name and a surname."""
        *before, given, surname = words
        last = before[-1]
        if given not in self.given_names or grammar.is_head(surname):
            return False
        if last in self.given_names or last in PARTICLES or last in ("St", "Saint"):
            return False
        place = any(self.gazetteer.famous(self.key(" ".join(before[-n:]))) for n in (1, 2))
        body = last.isupper() and len(last) > 2 or grammar.head(" ".join(before))
        return place or last in self.english.peoples or bool(body) and "." not in last

    def _titled(self, words: list[str], at: int) -> list[Piece] | None:
        """The pieces, if the word at this place is a title with a name or an office after it."""
        title, rest = words[at], words[at + 1 :]
        doubtful = title in grammar.DOUBTFUL_TITLES
        if not rest or not (doubtful or title in grammar.TITLES):
            return None
        if doubtful and at > 1 and words[at - 1] in _LINKS and words[at - 2] in grammar.TITLES:
            return None  # The Minister for Justice is no judge.
        before = self._without_title(words[: at + 1])
        # In "Office of the Secretary of State", the links belong to neither side.
        title = " ".join(dropwhile(_LINKS.__contains__, words[len(before) : at + 1]))
        if rest[0] in _LINKS:  # Secretary of State John Kerry
            start = next((n for n in range(2, len(rest)) if rest[n] in self.given_names), len(rest))
            if start == len(rest) and len([word for word in rest if word not in _LINKS]) > 2:
                start -= 2 * (not any(map(self.ordinary, rest[-2:])))
            office = [word for word in rest[:start] if word not in _LINKS]
            title, rest = " ".join([title, *rest[:start]]), rest[start:]
            if not rest:
                return [*self._pieces(before), *self._pieces(office)]
        named = rest[0] in self.given_names
        length = sum(word not in PARTICLES for word in rest)
        if any(word in _LINKS for word in rest) or length > 4 or rest[0] in grammar.GENERATIONS:
            return None
        surname = not doubtful and (len(rest) == 1 or (len(rest) == 2 and named))
        if grammar.is_head(rest[-1]) and not surname:
            return None
        if not named and (doubtful or len(rest) > 1) and all(map(self.ordinary, rest)):
            return None
        if words[at] in grammar.REGNAL_TITLES and (len(rest) == 1 or rest[-1].isupper()):
            rest = [words[at], *rest]
        return [*self._pieces(before), Piece(" ".join(rest), title)]

    @staticmethod
    def _without_title(words: list[str]) -> list[str]:
        end = len(words)
        while end and (words[end - 1] in grammar.TITLE_WORDS or words[end - 1] in _LINKS):
            end -= 1
        return words[:end]


@lru_cache(1)
def parser_for(usage: Usage, lexicon: Lexicon) -> Parser:
    """One parser a process, so that what it has parsed serves every pass over the corpus."""
    return Parser(usage, english(lexicon), gazetteer(lexicon))
