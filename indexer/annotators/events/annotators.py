"""The `reports` annotator, which sums up each article, and `events`, which clusters those."""

from collections.abc import Mapping, Sequence
from itertools import chain, pairwise
from operator import itemgetter
from types import MappingProxyType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from indexer.annotators.events.clustering import cluster
from indexer.annotators.events.reports import HASH_BITS, signature, word_hashes
from indexer.components import Annotator, Batch, BuiltIn, Sample
from indexer.document import Document
from indexer.results import Report
from indexer.text.traits import story
from lexicon.codes import codes
from lexicon.words import FUNCTION_WORDS

_LEAD_WORDS, _READ_WORDS = 60, 500
_RARE = 2  # Words in at most so many of the sample's articles count as unseen ones do.


class Reporter(BuiltIn, Annotator):
    """Unlike the embedding, a signature has words that no build has met, such as a new name."""

    name = "reports"
    needs = ("embedding",)
    lasts = True
    words_: NDArray[Any]  # hashes, in order
    idf_: NDArray[Any]
    unseen_idf_: float

    def fit(self, sample: Sample) -> None:
        hashes = sample.map("Weighing words", lambda batch: _word_counts(batch.documents)[1])
        words, counts = np.unique(np.concatenate([*hashes]), return_counts=True)
        empty = word_hashes(codes([" ".join([".", *FUNCTION_WORDS])])[0])
        self.words_ = np.union1d(words[counts > _RARE], empty)
        # Smoothed, or in a tiny corpus the words of its one big event would count for nothing.
        articles = sample.size + 50
        self.idf_ = np.zeros(len(self.words_), np.float32)
        common = counts > _RARE
        self.idf_[np.searchsorted(self.words_, words[common])] = np.log(articles / counts[common])
        self.idf_[np.searchsorted(self.words_, empty)] = 0
        self.unseen_idf_ = float(np.log(articles / _RARE))

    def transform(self, batch: Batch) -> list[Report]:
        documents = batch.documents
        owners, words, counts = _word_counts(documents)
        slots = np.searchsorted(self.words_, words) % len(self.words_)
        idf = np.where(self.words_[slots] == words, self.idf_[slots], self.unseen_idf_)
        weights = (1 + np.log(counts)) * idf
        spans = pairwise(np.searchsorted(owners, range(len(documents) + 1)))
        signatures = (signature(words[start:end], weights[start:end]) for start, end in spans)
        rounded = np.rint(127 * batch["embedding"].embeddings).astype(np.int8)
        vectors = (row.tobytes() if row.any() else b"" for row in rounded)
        rows = zip(documents, signatures, vectors, strict=True)
        return [Report(one.key, one.day, story(one), own, vector) for one, own, vector in rows]


class EventFinder(BuiltIn, Annotator):
    """Gives each article an event id. For later ones it is their own, until they are clustered."""

    name = "events"
    needs = ("reports",)
    sample_articles = None
    evidence: tuple[list[Report], Mapping[str, str]]  # the reports, and their events by key
    _joined: Mapping[str, str] = MappingProxyType({})

    def fit(self, sample: Sample) -> None:
        reports = [*chain.from_iterable(sample.map("Gathering reports", itemgetter("reports")))]
        events = cluster(reports, sample.last_events)
        self.evidence = reports, events
        self._joined = {r.key: events[r.key] for r in reports if events[r.key] != r.own_event}

    def transform(self, batch: Batch) -> list[str]:
        return [self._joined.get(one.key) or one.own_event for one in batch["reports"]]


def _word_counts(documents: Sequence[Document]) -> tuple[Any, NDArray[np.uint32], Any]:
    """For each word of each document: the document's row, the word, and its weighted count."""
    keys = []
    for row, one in enumerate(documents):
        # A word counts five times in the headline and three times in the lead.
        lengths = (_READ_WORDS, _LEAD_WORDS, _LEAD_WORDS, 0, 0)
        read = np.concatenate([one.codes[: one.title_codes + length] for length in lengths])
        keys.append(read >> HASH_BITS | np.uint64(row) << HASH_BITS)
    found, counts = np.unique(np.concatenate(keys), return_counts=True)
    return (found >> HASH_BITS).astype(np.intp), found.astype(np.uint32), counts
