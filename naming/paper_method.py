"""Hiranandani, Maneriker and Jhamtani, "Generating Appealing Brand Names" (CICLing 2017)."""

import heapq
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import permutations, zip_longest
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexicon import Lexicon
from naming import scoring
from naming.errors import NOTHING_TO_NAME, NamingError
from naming.language.dictionary import Dictionary
from naming.language.letters import codes, ngrams
from naming.language.sounds import hyphenate, syllable_count
from naming.records import Background, Candidate, Numbers, Scores
from naming.request import Request
from naming.text import LONGEST_NAME

# Table 1: the percentage of real blended names under each rule. Rules under 1% are not allowed.
RULES = {"an": 40.1, "nv": 8.02, "nr": 4.81, "av": 0.53, "rv": 3.7, "ar": 3.2, "nn": 36.36}
RULES |= {"vv": 0.0, "aa": 3.28, "rr": 0.0}
_ALLOWED = {pair for rule, share in RULES.items() if share >= 1 for pair in permutations(rule)}
_POS = {"NOUN": "n", "PROPN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}
_MOST_ROOTS = 20
_MOST_SYLLABLES = 160
_PAIRS_TO_EXTEND = 10


class Syllable(NamedTuple):
    text: str
    pos: str
    word: str


def allowed(one: Syllable, other: Syllable) -> bool:
    return (one.pos, other.pos) in _ALLOWED and one.text != other.text


class PaperMethod:
    weights = {
        "readability": 2.18,
        "pronounceability": 1.63,
        "memorability": 0.91,
        "uniqueness": 1.05,
    }

    def __init__(self, lexicon: Lexicon, dictionary: Dictionary) -> None:
        self._lexicon, self._dictionary = lexicon, dictionary

    def syllables(self, request: Request, news: Background) -> list[Syllable]:
        """The paper's L: those of the roots, then of their metaphors, then of their synonyms."""
        dictionary = self._dictionary
        nlp = self._lexicon.nlp("tok2vec", "tagger", "attribute_ruler", "lemmatizer")
        tagged = (
            (token.lower_, token.lemma_.lower(), _POS.get(token.pos_, "n"))
            for token in nlp(" ".join(request.text.split()[: _MOST_ROOTS * 4]))
            if token.is_alpha
            and token.is_ascii
            and not token.is_stop
            and 1 < len(token) <= LONGEST_NAME
        )
        roots = list(dict.fromkeys(tagged))[:_MOST_ROOTS]
        if not roots:
            raise NamingError(NOTHING_TO_NAME)
        qualities = [(dictionary.adjective(word), pos) for word, _, pos in roots if pos in "ar"]
        mined = news.vehicles([quality for quality, _ in qualities if quality])
        metaphors = [
            (vehicle, pos)
            for quality, pos in qualities
            if quality
            for vehicle in [*dictionary.vehicles(quality), *mined.get(quality, ())]
            if dictionary.entry(vehicle).pos[:1] == "n"
        ]
        synonyms = [
            [(word, pos) for word in dictionary.synonyms(lemma, pos)] for _, lemma, pos in roots
        ]
        in_turn = [pair for rank in zip_longest(*synonyms) for pair in rank if pair]
        found = {(word, "n"): Syllable(word, "n", word) for word in request.included}
        for word, pos in [*((word, pos) for word, _, pos in roots), *metaphors, *in_turn]:
            for text in hyphenate(word):
                found.setdefault((text, pos), Syllable(text, pos, word))
        return list(found.values())[:_MOST_SYLLABLES]

    def candidates(self, request: Request, news: Background) -> Iterator[Candidate]:
        """Every allowed pair, and the best pairs with a third syllable; the likeliest first."""
        syllables = self.syllables(request, news)
        follows = np.array([[allowed(one, other) for other in syllables] for one in syllables])
        pairs = np.argwhere(follows)
        if not len(pairs):
            return
        estimates = self._estimated_appeal(syllables, pairs)
        seeds = pairs[
            np.argsort(-estimates, kind="stable")[: _PAIRS_TO_EXTEND + request.count // 50]
        ]
        triples = [
            blend
            for one, two in seeds.tolist()
            for new in range(len(syllables))
            for blend in ((one, two, new), (new, one, two))
            if follows[blend[:2]] and follows[blend[1:]] and blend[0] != blend[2]
        ]
        if triples:
            estimates = np.concatenate(
                [estimates, self._estimated_appeal(syllables, np.array(triples))]
            )
        for row in np.argsort(-estimates, kind="stable").tolist():
            blend = pairs[row].tolist() if row < len(pairs) else triples[row - len(pairs)]
            parts, _, words = zip(*(syllables[place] for place in blend), strict=True)
            name = "".join(map(str.capitalize, parts))
            yield Candidate(name, "blend", parts, tuple(dict.fromkeys(words)))

    def scores(self, candidates: Sequence[Candidate]) -> list[Scores]:
        dictionary = self._dictionary
        sayable = self._pronounceability([candidate.letters for candidate in candidates])
        return [
            {
                "readability": float(self._readability(scoring.syllables(c.segments, dictionary))),
                "pronounceability": pronounceability,
                "memorability": scoring.memorability(c.segments, dictionary),
                "uniqueness": scoring.novelty(c.segments, dictionary),
            }
            for c, pronounceability in zip(candidates, sayable.tolist(), strict=True)
        ]

    @staticmethod
    def is_sober(request: Request) -> bool:
        return False

    @staticmethod
    def repeatable(candidate: Candidate) -> set[str]:
        return set(candidate.parts)

    @staticmethod
    def discount(shared: Numbers, parts: Numbers, same_style: Numbers) -> Numbers:
        """Equation 7."""
        return np.where(shared, 1 / np.maximum(shared * parts, 1), 1.0)

    def _estimated_appeal(self, syllables: list[Syllable], blends: NDArray[np.intp]) -> Numbers:
        """Appeal but for uniqueness, and for words that form across a join."""
        dictionary, texts = self._dictionary, [syllable.text for syllable in syllables]

        def total(values: Iterable[float]) -> Numbers:
            summed: Numbers = np.array(list(values), float)[blends].sum(axis=1)
            return summed

        meaningful = total(scoring.memorability([text], dictionary) * len(text) for text in texts)
        spoken = total(syllable_count(text, dictionary) for text in texts)
        names = ["".join(parts) for parts in np.array(texts, object)[blends].tolist()]
        return (
            self.weights["readability"] * self._readability(spoken)
            + self.weights["pronounceability"] * self._pronounceability(names)
            + self.weights["memorability"] * meaningful / total(map(len, texts))
        )

    def _readability(self, syllables: Numbers | int) -> Numbers:
        """Equation 1 is a line, so over the dictionary it runs from one syllable to the most."""
        return np.maximum(0.0, (self._most_syllables - syllables) / (self._most_syllables - 1))

    def _pronounceability(self, names: Sequence[str]) -> Numbers:
        low, high = self._familiarity_range
        return np.clip((self._familiarity(names) - low) / (high - low), 0, 1)

    def _familiarity(self, names: Sequence[str]) -> Numbers:
        """Equations 2 and 3."""
        rows, lengths = codes(names), np.fromiter(map(len, names), int)
        total = np.zeros(len(names))
        for length, counts in self._dictionary.letters.counts.items():
            grams, places = ngrams(rows, length), lengths - length + 1
            inside = np.arange(grams.shape[1]) < places[:, None]
            total += length / 9 * (counts[grams] * inside).sum(axis=1) / np.maximum(places, 1)
        return total

    @cached_property
    def _familiarity_range(self) -> tuple[float, float]:
        values = self._familiarity(list(self._dictionary.words))
        return float(values.min()), float(values.max())

    @cached_property
    def _most_syllables(self) -> int:
        longest = heapq.nlargest(500, self._dictionary.words, key=len)
        return max(syllable_count(word, self._dictionary) for word in longest)
