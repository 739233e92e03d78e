"""The pipeline that both methods share: make, filter, score, check, and diversify."""

from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import islice

from lexicon import Lexicon
from naming import rank_svm, scoring
from naming.blending import ranked_blends
from naming.default_method import DefaultMethod
from naming.diversity import diversify
from naming.errors import NamingError
from naming.filtering import admissible, most_like, similarity
from naming.language.dictionary import Dictionary
from naming.ngrams import Ngrams
from naming.paper_method import PaperMethod
from naming.profanity import ProfanityFilter
from naming.records import (
    Answer,
    Candidate,
    Method,
    Name,
    News,
    Scores,
    Usage,
)
from naming.request import METHODS, Request, check_choice, check_count
from naming.text import checked_segments, uncapitalised_words
from naming.usage import UsageLookup

MOST_SCORED = 1000
_LONGEST_BLENDED = 30
_SPARE_FINALISTS = 5  # checked in the news too, in case it lowers others


class Namer:
    """Safe to share between threads. The same request gives the same names."""

    def __init__(self, lexicon: Lexicon, ngrams: Ngrams | None = None) -> None:
        self._dictionary = Dictionary(lexicon)
        self._profanity = ProfanityFilter(self._dictionary)
        self._ngrams = ngrams
        self.methods: dict[str, Method] = {
            "default": DefaultMethod(lexicon, self._dictionary),
            "paper": PaperMethod(lexicon, self._dictionary),
        }

    def names(self, request: Request, news: News | None = None) -> Answer:
        """Up to `request.count` names; fewer if the controls leave too few."""
        if self._dictionary.is_foreign(uncapitalised_words(request.subject)):
            raise NamingError("The description isn't in English. Naming works in English only.")
        method, lookup = self.methods[request.method], UsageLookup(news, self._ngrams)
        made: Iterable[Candidate] = method.candidates(request, lookup)
        model = None
        if request.similar:
            model, made = most_like(self._given(request.similar), made)
        count, free = request.count, request.included
        allowed = admissible(made, request, self._dictionary, self._profanity)
        candidates = list(islice(allowed, 120 + 4 * count))
        scores = method.scores(candidates)
        weights = rank_svm.weights(
            request, method.weights, scores, lambda name: method.scores([self._given(name)])[0]
        )

        def choose(places: Sequence[int], wanted: int, most_each: int) -> list[tuple[int, float]]:
            pool = [candidates[place] for place in places]
            appeals = [
                max(0.0, scoring.appeal(scores[place] | {c.style: 1.0}, weights))
                * similarity(c, model)
                for place, c in zip(places, pool, strict=True)
            ]
            chosen = diversify(
                pool, appeals, method, wanted, most_each, free, not request.is_narrowed
            )
            return [(places[place], appeal) for place, appeal in chosen]

        most_each = max(2, count // 5)
        spare = count + _SPARE_FINALISTS
        finalists = [place for place, _ in choose(range(len(candidates)), spare, most_each)]
        usages = lookup.check([candidates[p] for p in finalists], [scores[p] for p in finalists])
        usage = dict(zip(finalists, usages, strict=True))
        names = [
            self._name(candidates[place], appeal, scores[place], usage[place], request.own_words)
            for place, appeal in choose(finalists, count, most_each)
        ]
        return Answer(names, lookup.unchecked, weights, method.is_sober(request))

    def blends(
        self,
        first: str,
        second: str,
        count: int = 10,
        news: News | None = None,
        allow_offensive: bool = False,
    ) -> Answer:
        """Appeal here is the chance that a blend is the one that people would coin."""
        check_count(count)
        words = one, other = "".join(checked_segments(first)), "".join(checked_segments(second))
        if max(map(len, words)) > _LONGEST_BLENDED:
            raise NamingError(f"A word to blend can have at most {_LONGEST_BLENDED} letters.")
        if not (one + other).isalpha():
            raise NamingError("Only letters can be blended. Spell a number out, as in “five”.")
        ranked = (
            (Candidate(blend.text, "blend", blend.parts, words), chance)
            for blend, chance in ranked_blends(one, other, self._dictionary)
            if allow_offensive or not self._profanity.offends(blend.text, words)
        )
        chances = dict(islice(ranked, count))
        return self._appraise(list(chances), "default", news, lambda c, _: chances[c], words)

    def score(
        self, names: Sequence[str], method: str = "default", news: News | None = None
    ) -> Answer:
        """Scores for the editor's own names. An offensive one is marked, not dropped."""
        check_choice("method", method, METHODS)
        if not 1 <= len(names) <= MOST_SCORED:
            raise NamingError(f"Give from 1 to {MOST_SCORED:,} names to score.")
        weights = self.methods[method].weights

        def appeal(_: Candidate, scores: Scores) -> float:
            # With no description there is no relevance; the other weights share its part.
            share = sum(weights[name] for name in scores) / sum(weights.values())
            return scoring.appeal(scores, weights) / share

        return self._appraise([self._given(name) for name in names], method, news, appeal, ())

    def _appraise(
        self,
        candidates: list[Candidate],
        method: str,
        news: News | None,
        appeal: Callable[[Candidate, Scores], float],
        own_words: Collection[str],
    ) -> Answer:
        lookup, scores = UsageLookup(news, self._ngrams), self.methods[method].scores(candidates)
        usages = lookup.check(candidates, scores)
        names = [
            self._name(candidate, appeal(candidate, own), own, usage, own_words)
            for candidate, own, usage in zip(candidates, scores, usages, strict=True)
        ]
        return Answer(sorted(names, key=lambda name: -name.appeal), lookup.unchecked)

    def _given(self, name: str) -> Candidate:
        parts = checked_segments(name)
        split = scoring.meaningful_split(parts[0], self._dictionary)
        if len(parts) == 1 and "".join(split) == parts[0]:
            parts = tuple(split)
        return Candidate(name, "given", parts, parts)

    def _name(
        self,
        candidate: Candidate,
        appeal: float,
        scores: Scores,
        usage: Usage | None,
        own_words: Collection[str],
    ) -> Name:
        offensive = self._profanity.offends(candidate.name, own_words)
        return Name(candidate, appeal, scores, usage, offensive)
