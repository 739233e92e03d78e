"""Limits on exports, each of which holds a page in memory and a scroll open in the engine."""

from collections import Counter
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from threading import Lock, Semaphore
from typing import TypeVar

from werkzeug.exceptions import TooManyRequests

# All are for one process of the site.
MOST_OPEN, MOST_FOR_AN_ADDRESS = 32, 8
MOST_FETCHING = 2
RETRY_SECONDS = 30

Page = TypeVar("Page")


class Exports:
    def __init__(self) -> None:
        self._open: Counter[str] = Counter()
        self._counting, self._fetching = Lock(), Semaphore(MOST_FETCHING)

    def paced(self, address: str, pages: Iterator[Page]) -> Generator[Page, None, None]:
        """The pages, fetched in turn with other exports'. The first raises if there are too many.

        No turn is held while a page is sent, so a client that reads slowly delays no other.
        """
        with self._admitted(address):
            while True:
                with self._fetching:
                    page = next(pages, None)
                if page is None:
                    return
                yield page

    @contextmanager
    def _admitted(self, address: str) -> Iterator[None]:
        with self._counting:
            if self._open.total() >= MOST_OPEN or self._open[address] >= MOST_FOR_AN_ADDRESS:
                raise TooManyRequests(
                    "Too many exports are running. Try again when one has finished.",
                    retry_after=RETRY_SECONDS,
                )
            self._open[address] += 1
        try:
            yield
        finally:
            with self._counting:
                self._open -= Counter([address])
