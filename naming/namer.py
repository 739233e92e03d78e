"""The pipeline that both methods share: make, filter, score, check, and diversify."""

import heapq
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice, pairwise
from statistics import fmean
from typing import TypeVar

from lexicon import Lexicon
from naming import scoring, taste
from naming.blending import ranked_blends
from naming.decency import Decency
from naming.default_method import DefaultMethod
from naming.errors import NamingError
from naming.language.dictionary import Dictionary
from naming.ngrams import Ngrams
from naming.paper_method import PaperMethod
from naming.records import (
    Answer,
    Background,
    Candidate,
    Method,
    Name,
    News,
    NewsUnavailable,
    Scores,
    Usage,
)
from naming.request import METHODS, STYLES, Request, Shown, check_choice, check_count
from naming.text import checked_segments, words_in
from naming.variety import diversify, thinned

Result = TypeVar("Result")

MOST_SCORED = 1000
_LONGEST_BLENDED = 30
_SPARE_FINALISTS = 10


class Namer:
    """Safe to share between threads. The same request gives the same names."""

    def __init__(self, lexicon: Lexicon, ngrams: Ngrams | None = None) -> None:
        self._dictionary = Dictionary(lexicon)
        self._decency = Decency(self._dictionary)
        self._ngrams = ngrams
        self.methods: dict[str, Method] = {
            "default": DefaultMethod(lexicon, self._dictionary, self._decency),
            "paper": PaperMethod(lexicon, self._dictionary),
        }

    def names(self, request: Request, news: News | None = None) -> Answer:
        """Up to `request.count` names; fewer if the controls leave too few."""
        method, desk = self.methods[request.method], _NewsDesk(news)
        made = method.candidates(request, desk.background)
        model = None
        if request.similar:
            model, made = self._most_like(request.similar, made)
        count, free = request.count, request.included
        varied = thinned(filter(partial(_obeys, request), made), 6 + count // 5, free)
        candidates = list(islice(self._distinct_and_decent(varied, request), 120 + 4 * count))
        scores = method.scores(candidates)
        weights = self._weights(method, request, scores)

        def choose(places: Sequence[int], wanted: int, most_each: int) -> list[tuple[int, float]]:
            pool = [candidates[place] for place in places]
            appeals = [
                max(0.0, scoring.appeal(scores[place] | {c.style: 1.0}, weights))
                * _likeness(c, model)
                for place, c in zip(places, pool, strict=True)
            ]
            chosen = diversify(pool, appeals, method, wanted, most_each, free)
            return [(places[place], appeal) for place, appeal in chosen]

        most_each = max(2, count // 5)
        spare = count + _SPARE_FINALISTS
        finalists = [place for place, _ in choose(range(len(candidates)), spare, most_each)]
        usages = self._check(
            [candidates[p] for p in finalists], [scores[p] for p in finalists], desk
        )
        usage = dict(zip(finalists, usages, strict=True))
        names = [
            self._name(candidates[place], appeal, scores[place], usage[place], request.own_words)
            for place, appeal in choose(finalists, count, most_each)
        ]
        return Answer(names, desk.unchecked, weights)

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
        ranked = (
            (Candidate(blend.text, "blend", blend.parts, words), chance)
            for blend, chance in ranked_blends(one, other, self._dictionary)
            if allow_offensive or not self._decency.offends([blend.text], words)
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
        desk, scores = _NewsDesk(news), self.methods[method].scores(candidates)
        usages = self._check(candidates, scores, desk)
        names = [
            self._name(candidate, appeal(candidate, own), own, usage, own_words)
            for candidate, own, usage in zip(candidates, scores, usages, strict=True)
        ]
        return Answer(sorted(names, key=lambda name: -name.appeal), desk.unchecked)

    def _given(self, name: str) -> Candidate:
        parts = checked_segments(name)
        split = scoring.meaningful_split(parts[0], self._dictionary)
        if len(parts) == 1 and "".join(split) == parts[0]:
            parts = tuple(split)
        return Candidate(name, "given", parts, parts)

    def _most_like(
        self, name: str, candidates: Iterable[Candidate]
    ) -> tuple[Candidate, Iterator[Candidate]]:
        """The name as it was made, if it was, and the other candidates with its kin first."""
        given, made = self._given(name), list(candidates)
        model = next((c for c in made if c.letters == given.letters), given)
        others = (c for c in made if c.letters != given.letters)
        return model, iter(sorted(others, key=lambda c: -_likeness(c, model)))

    def _distinct_and_decent(
        self, candidates: Iterable[Candidate], request: Request
    ) -> Iterator[Candidate]:
        # The description's own words and phrases are no news to the editor.
        words = words_in(request.text)
        seen = {*request.own_words, *map("".join, pairwise(words))}
        for candidate in candidates:
            if candidate.letters not in seen and (
                request.allow_offensive
                or not self._decency.offends(candidate.segments, request.own_words)
            ):
                seen.add(candidate.letters)
                yield candidate

    def _weights(self, method: Method, request: Request, rivals: list[Scores]) -> Scores:
        """A like counts as a choice of that name over the average of those that would be shown."""
        if not rivals or not (request.likes or request.choices):
            return method.weights

        def described(shown: Shown) -> Scores:
            scores = shown.scores or method.scores([self._given(shown.name)])[0]
            styles = {style: float(style == shown.style) for style in STYLES if shown.style}
            return {name: scores[name] for name in method.weights if name in scores} | styles

        rivals = heapq.nlargest(request.count, rivals, lambda s: scoring.appeal(s, method.weights))
        average = {name: fmean(scores[name] for scores in rivals) for name in rivals[0]}
        average |= dict.fromkeys(STYLES, 1 / len(STYLES))
        choices = [(described(better), described(worse)) for better, worse in request.choices]
        return taste.learn(
            method.weights, choices + [(described(s), average) for s in request.likes]
        )

    def _check(
        self, candidates: Sequence[Candidate], scores: Sequence[Scores], desk: "_NewsDesk"
    ) -> Sequence[Usage | None]:
        """Lowers each name's uniqueness by its use in the news and in books."""
        segments = [candidate.segments for candidate in candidates]
        usages = desk.usage(segments)
        in_books = self._ngrams.usage(segments) if self._ngrams else [0.0] * len(segments)
        for own, usage, books in zip(scores, usages, in_books, strict=True):
            own["uniqueness"] *= (1 - scoring.news_usage(usage.share if usage else 0)) * (1 - books)
        return usages

    def _name(
        self,
        candidate: Candidate,
        appeal: float,
        scores: Scores,
        usage: Usage | None,
        own_words: Collection[str],
    ) -> Name:
        offensive = self._decency.offends(candidate.segments, own_words)
        return Name(candidate, appeal, scores, usage, offensive)


class _NewsDesk:
    """Consults the news for one request, and carries on without it once that fails."""

    def __init__(self, news: News | None) -> None:
        self._news = news
        self.unchecked = None if news else "no search engine is running."

    def background(self, subjects: Sequence[str], qualities: Sequence[str]) -> Background:
        return self._ask(lambda news: news.background(subjects, qualities)) or Background()

    def usage(self, names: Sequence[Sequence[str]]) -> Sequence[Usage | None]:
        return self._ask(lambda news: news.usage(names)) or [None] * len(names)

    def _ask(self, question: Callable[[News], Result]) -> Result | None:
        try:
            return question(self._news) if self._news else None
        except NewsUnavailable as error:
            self._news, self.unchecked = None, str(error)
            return None


def _obeys(request: Request, candidate: Candidate) -> bool:
    letters = candidate.letters
    return (
        request.min_length <= len(letters) <= request.max_length
        and (not request.included or any(word in letters for word in request.included))
        and not any(word in letters or word in candidate.words for word in request.avoided)
    )


def _likeness(candidate: Candidate, model: Candidate | None) -> float:
    """The share of its appeal that a name keeps under "more like this"."""
    if model is None:
        return 1.0
    shares_a_word = not set(model.words).isdisjoint(candidate.words)
    return 0.6 + 0.25 * shares_a_word + 0.15 * (candidate.style == model.style)
