"""The labels that a running story might have, and the features by which they are scored."""

import math
from collections.abc import Iterator, Mapping, Sequence
from importlib.resources import files
from itertools import product
from typing import NamedTuple

import numpy as np

from indexer.annotators.events.reports import SIGNATURE, last_hashes
from indexer.annotators.mentions.parsing import Parser
from indexer.extractors.stories.phrases import (
    STORY_NOUNS,
    PhraseReader,
    Usage,
    Words,
    content,
    head,
    key,
)
from indexer.hierarchies.kinds import story_nouns
from indexer.scorer import Features
from indexer.terms import Term

WEIGHTS = files("indexer.extractors.stories").joinpath("data/labels.json")
_NAMES, _PHRASES, _JOINED = 3, 10, 5  # the commonest of each that are tried
_USUAL = 0.2  # of the articles must use a phrase, for a name to be put before it
_OF_PLACES = ("wars", "catastrophes", "crises", "votes", "conferences")  # kinds of story


class Coverage(NamedTuple):
    """A story, as far as its label depends on it."""

    openings: list[tuple[str, str]]  # the headlines and leads of some of its articles
    signature: bytes
    articles: int
    cohesion: float  # the mean cosine between its articles' signatures and its own


class Label(NamedTuple):
    text: str
    features: dict[str, float]


class Candidates(NamedTuple):
    labels: list[Label]
    named: Term | None = None  # in their place, if the story is an event with a name of its own


def columns(labels: Sequence[Label]) -> Features:
    return {name: [label.features[name] for label in labels] for name in labels[0].features}


class Labeller:
    """A label is a phrase of the articles, or one of their names before such a phrase."""

    def __init__(self, parser: Parser, names: Mapping[str, Term]) -> None:
        self._parser, self._names = parser, names
        self._reader = PhraseReader(parser.english)
        self._surnames = {one.key.split()[-1] for one in names.values() if one.kind == "person"}

    def candidates(self, story: Coverage) -> Candidates:
        usages = self._reader.read(story.openings)
        entries = np.frombuffer(story.signature, SIGNATURE)
        table = dict(zip(entries["word"].tolist(), (entries["weight"] / 255).tolist(), strict=True))
        hashes = last_hashes({word for one in usages.values() for word in one.words})

        def weight(word: str) -> float:
            return float(table.get(hashes.get(word) or hashes.get(f"{word}s"), 0))

        def salience(usage: Usage) -> float:
            whole = usage.starts * usage.ends / usage.uses**2
            uses = len(usage.articles) + 2 * len(usage.headlines)
            return uses * (0.05 + sum(map(weight, usage.words))) * (0.15 + whole)

        ranked = sorted(usages.values(), key=salience, reverse=True)
        names = [one for one in ranked if one.headlines and self._is_known(one.words)][:_NAMES]
        phrases = [one for one in ranked if self._may_be_a_story(one.words)][:_PHRASES]
        if phrases and (named := self._named_event(phrases[0].words)):
            return Candidates([], named)
        phrases = [one for one in phrases if not self._named_event(one.words)]
        usual = (one for one in phrases if len(one.articles) >= _USUAL * len(story.openings))
        plain = [one for one in usual if len(one.words) < 3 and " ".join(one.words).islower()]
        labels: dict[Words, Label] = {}
        for name, phrase in (*product([None], phrases), *product(names, plain[:_JOINED])):
            words = (*self._as_a_modifier(name.words), *phrase.words) if name else phrase.words
            # What no headline says might be untrue, and harm whoever it names.
            noun = usages.get((_head(words),), phrase)
            attested = key(words) in usages
            if not noun.headlines or name and not self._go_together(name, noun, attested):
                continue
            if 1 < len({*key(words)}) == len(words) and key(words) not in labels:
                features = dict(self._wording(words, [*map(weight, content(words))]))
                features |= _usage(story, usages, words, phrase, name)
                features["salience"] = math.log(salience(phrase) / salience(phrases[0]))
                features["first name"] = bool(names) and key(names[0].words)[-1] in key(words)
                text = " ".join(words)
                labels[key(words)] = Label(text[0].upper() + text[1:], features)
        return Candidates([*labels.values()])

    def _named_event(self, words: Sequence[str]) -> Term | None:
        term = self._names.get(self._parser.key(" ".join(words)))
        return term if term and term.kind == "event" else None

    def _as_a_modifier(self, name: Words) -> Words:
        """A people's name in the singular."""
        shorter = (*name[:-1], name[-1].removesuffix("s"))
        people = self._parser.key(" ".join(shorter)) in self._parser.gazetteer.adjectives
        people |= " ".join(shorter) in self._parser.english.peoples
        place = self._parser.key(" ".join(name)) in self._parser.gazetteer.names  # Kansas
        return shorter if people and not place else name

    def _go_together(self, name: Usage, noun: Usage, attested: bool) -> bool:
        own, kind = self._parser.key(" ".join(name.words)), story_nouns().get(_head(noun.words))
        if term := self._names.get(own):
            person = term.kind == "person"
        else:  # A surname that several bear, and that is also some town's name.
            person = own in self._surnames and not self._parser.gazetteer.famous(own)
        # "Mubarak killing" would make him its victim, and a country has no death.
        if not attested and (
            kind and kind.key == "attacks" if person else noun.words == ("death",)
        ):
            return False
        return attested or not name.headlines.isdisjoint(noun.headlines)

    def _is_known(self, words: Words) -> bool:
        """Whether it is a name with no title before it."""
        name, places = self._parser.key(" ".join(words)), self._parser.gazetteer
        if not _is_a_name(words) or len(words) == 1 and self._parser.common(words[0]):
            return False
        if name in self._names:
            return len(words) <= len(self._names[name].key.split())
        return name in places.names or name in places.adjectives

    def _may_be_a_story(self, words: Words) -> bool:
        term = self._names.get(self._parser.key(" ".join(words)))
        if term and term.kind not in ("event", "subject") and _is_a_name(words):
            return False  # The Freedom Caucus is no vote.
        noun, last = _head(words), key(words)[-1]
        if last != noun and last in self._parser.gazetteer.adjectives:
            return False  # "Allegations of Russian" has lost a noun.
        if noun in STORY_NOUNS or self._named_event(words):
            return True
        entry = self._parser.english.noun(words[-1])
        return entry is not None and entry.category in ("act", "event")

    def _wording(self, words: Words, weights: Sequence[float]) -> Iterator[tuple[str, float]]:
        proper = " ".join(word for word in words if not word.islower())
        name = self._parser.key(proper)
        kind = self._names[name].kind if name in self._names else ""
        yield "listed noun", _head(words) in STORY_NOUNS
        yield "only a name", _is_a_name(words)
        yield "no name", not proper
        yield "place", self._parser.gazetteer.famous(name)
        yield "people", name in self._parser.gazetteer.adjectives
        yield "person", kind == "person"
        story_kind = story_nouns().get(_head(words))
        of_places = story_kind is not None and story_kind.key in _OF_PLACES
        yield "person for a place", kind == "person" and of_places
        yield "organisation", kind == "organisation"
        english, modifiers = self._parser.english, filter(str.islower, content(words)[:-1])
        yield "adjective", any(english.entry(word) and not english.noun(word) for word in modifiers)
        yield "linked", len(weights) < len(words)
        yield "three words", len(words) > 2
        yield "four words", len(words) > 3
        yield "head weight", math.sqrt(weights[0 if len(weights) < len(words) else -1])
        yield "least weight", math.sqrt(min(weights))
        yield "total weight", math.hypot(*weights)


def _usage(
    story: Coverage, usages: Mapping[Words, Usage], words: Words, phrase: Usage, name: Usage | None
) -> dict[str, float]:
    size, whole = len(story.openings), usages.get(key(words), Usage())
    noun = usages.get((_head(words),), phrase)
    both = phrase.articles & name.articles if name else phrase.articles
    return {
        "joined": not whole.uses,
        "used whole": math.sqrt(len(whole.articles) / size),
        "headlined whole": math.sqrt(len(whole.headlines) / size),
        "parts used": len(both) / size,
        "parts headlined": math.sqrt(len(noun.headlines & (name or phrase).headlines) / size),
        "name headlined": len(name.headlines) / size if name else 0,
        "head used": len(noun.articles) / size,
        "head headlined": math.sqrt(len(noun.headlines) / size),
        "definite": whole.definite / (whole.uses + 1),
        "head definite": phrase.definite / (phrase.uses + 1),
        "starts": (name or phrase).starts / ((name or phrase).uses + 1),
        "ends": phrase.ends / (phrase.uses + 1),
        "articles": math.log(min(story.articles, 50)),
        "cohesion": story.cohesion,
    }


def _head(words: Words) -> str:
    return head(key(words)).replace("-", " ")


def _is_a_name(words: Words) -> bool:
    return not any(map(str.islower, words))
