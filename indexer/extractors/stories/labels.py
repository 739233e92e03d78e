"""The labels that a running story might have, and the features by which they are scored."""

import math
from collections.abc import Mapping, Sequence
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from indexer.annotators.events.reports import SIGNATURE, last_hashes
from indexer.annotators.mentions.parsing import Parser
from indexer.extractors.stories.phrases import PhraseReader, Usage, Words, head, key
from indexer.hierarchies.stories import story_kind
from indexer.scorer import Features
from indexer.terms import Term
from lexicon.words import FUNCTION_WORDS

WEIGHTS = files("indexer.extractors.stories").joinpath("data/labels.json")
_MOST_TRIED = 10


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
    """A label is a phrase that the articles use. One made up of their words might be untrue."""

    def __init__(self, parser: Parser, names: Mapping[str, Term]) -> None:
        self._parser, self._names = parser, names
        self._reader = PhraseReader(parser.english)

    def candidates(self, story: Coverage) -> Candidates:
        usages = self._reader.read(story.openings)
        phrases = [one for one in usages.values() if one.is_a_story or self._named_event(one.words)]
        entries = np.frombuffer(story.signature, SIGNATURE)
        table = dict(zip(entries["word"].tolist(), (entries["weight"] / 255).tolist(), strict=True))
        hashes = last_hashes({word for one in phrases for word in one.words})
        weights = {word: table.get(code, 0) for word, code in hashes.items()}

        def salience(usage: Usage) -> float:
            whole = usage.starts * usage.ends / usage.uses**2
            uses = len(usage.articles) + 2 * len(usage.headlines)
            return uses * (0.05 + sum(weights[word] for word in usage.words)) * (0.15 + whole)

        ranked = sorted(phrases, key=salience, reverse=True)
        if ranked and (named := self._named_event(ranked[0].words)):
            return Candidates([], named)
        labels = []
        for phrase in [one for one in ranked if one.words[1:]][:_MOST_TRIED]:
            text, noun = " ".join(phrase.words), usages.get(key([head(phrase.words)]), phrase)
            if noun.headlines and story_kind(text) and not self._named_event(phrase.words):
                features = self._wording(phrase.words, weights) | _usage(story, phrase, noun)
                features["salience"] = math.log(salience(phrase) / salience(ranked[0]))
                labels.append(Label(text[0].upper() + text[1:], features))
        return Candidates(labels)

    def _named_event(self, words: Words) -> Term | None:
        term = None if words[-1].islower() else self._names.get(self._parser.key(" ".join(words)))
        return term if term and term.kind == "event" else None

    def _wording(self, words: Words, weights: Mapping[str, float]) -> dict[str, float]:
        proper = " ".join(word for word in words if not word.islower())
        name, english = self._parser.key(proper), self._parser.english
        kind = self._names[name].kind if name in self._names else ""
        content = [word for word in words if word not in FUNCTION_WORDS]
        modifiers, own = filter(str.islower, content[:-1]), [weights[word] for word in content]
        return {
            "only a name": len(proper.split()) == len(words),
            "no name": not proper,
            "place": self._parser.gazetteer.famous(name),
            "people": name in self._parser.gazetteer.adjectives,
            "person": kind == "person",
            "organisation": kind == "organisation",
            "adjective": any(english.entry(word) and not english.noun(word) for word in modifiers),
            "linked": len(content) < len(words),
            "three words": len(words) > 2,
            "four words": len(words) > 3,
            "head weight": math.sqrt(weights[head(words)]),
            "least weight": math.sqrt(min(own)),
            "total weight": math.hypot(*own),
        }


def _usage(story: Coverage, phrase: Usage, noun: Usage) -> dict[str, float]:
    size = len(story.openings)
    return {
        "used": math.sqrt(len(phrase.articles) / size),
        "headlined": math.sqrt(len(phrase.headlines) / size),
        "head used": len(noun.articles) / size,
        "head headlined": math.sqrt(len(noun.headlines) / size),
        "definite": phrase.definite / (phrase.uses + 1),
        "head definite": noun.definite / (noun.uses + 1),
        "starts": phrase.starts / (phrase.uses + 1),
        "ends": phrase.ends / (phrase.uses + 1),
        "articles": math.log(min(story.articles, 50)),
        "cohesion": story.cohesion,
    }
