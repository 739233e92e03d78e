"""One request's look-ups in the news and in books."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from naming.ngrams import Ngrams
from naming.records import Candidate, News, NewsUnavailable, Scores, Usage
from naming.scoring import news_usage

Result = TypeVar("Result")


class UsageLookup:
    """Carries on without the news once that fails; `unchecked` then says why."""

    def __init__(self, news: News | None, books: Ngrams | None) -> None:
        self._news, self._books = news, books
        self.unchecked = None if news else "no search engine is running."

    def terms(self, keywords: Sequence[str]) -> Sequence[str]:
        return self._ask(lambda news: news.terms(keywords)) or ()

    def vehicles(self, qualities: Sequence[str]) -> Mapping[str, Sequence[str]]:
        return self._ask(lambda news: news.vehicles(qualities)) or {}

    def check(
        self, candidates: Sequence[Candidate], scores: Sequence[Scores]
    ) -> Sequence[Usage | None]:
        """Lowers each name's uniqueness in `scores` by its use, and returns its use in the news."""
        names = [candidate.segments for candidate in candidates]
        found = self._ask(lambda news: news.usage([c.name for c in candidates]))
        usages: Sequence[Usage | None] = found or [None] * len(names)
        in_books = self._books.usage(names) if self._books else [0.0] * len(names)
        for own, usage, books in zip(scores, usages, in_books, strict=True):
            own["uniqueness"] *= (1 - news_usage(usage.share if usage else 0)) * (1 - books)
        return usages

    def _ask(self, question: Callable[[News], Result]) -> Result | None:
        try:
            return question(self._news) if self._news else None
        except NewsUnavailable as error:
            self._news, self.unchecked = None, str(error)
            return None
