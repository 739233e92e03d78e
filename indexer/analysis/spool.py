"""A build's copy of the corpus, in batches on disk, so that memory does not grow with it."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

from es_mappings.records import Article
from indexer.corpus.batches import batches
from indexer.document import Document
from indexer.progress import Advance
from indexer.terms import Mention
from indexer.text.cleaning import Cleaner
from indexer.workers import Stored

_BATCH_ARTICLES = 250
Item = TypeVar("Item")


class Reading(NamedTuple):
    """What analysis found in one article."""

    mentions: list[tuple[str, Mention]]  # each with the name of its extractor
    story: str
    english: bool
    embedding: bytes = b""


class Batch(NamedTuple):
    folder: Path
    first: int  # the number of its first article in the corpus
    size: int

    @property
    def articles(self) -> Stored[list[Article]]:
        return Stored(self.folder / f"{self.first}.articles")

    @property
    def scanned(self) -> Stored[list[Document]]:
        """Only batches that are learnt from have this: they are read several times."""
        return Stored(self.folder / f"{self.first}.documents")

    @property
    def readings(self) -> Stored[list[Reading]]:
        return Stored(self.folder / f"{self.first}.readings")


def spool(articles: Iterable[Article], folder: Path, advance: Advance) -> list[Batch]:
    spooled: list[Batch] = []
    for chunk in batches(articles, _BATCH_ARTICLES):
        spooled.append(Batch(folder, len(spooled) * _BATCH_ARTICLES, len(chunk)))
        spooled[-1].articles.save(chunk)
        advance(len(chunk))
    return spooled


def spread(items: Sequence[Item], most: int) -> list[Item]:
    """At most so many of the items, evenly spaced."""
    count = min(most, len(items))
    return [items[step * len(items) // count] for step in range(count)]


def documents(articles: Iterable[Article], cleaner: Cleaner) -> list[Document]:
    return [cleaner.document(article) for article in articles]
