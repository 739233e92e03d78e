"""Grouping reports into events, by average linkage within a window of days.

Reports are taken in date order, a chunk at a time. A chunk is clustered, and each cluster then
joins an earlier event or founds one. Events never merge or split, so their ids last.
"""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.sparse import csr_array
from scipy.spatial.distance import squareform

from indexer.annotators.events.reports import day_numbers, embeddings, word_matrix
from indexer.results import Report
from lexicon.vectors import Vectors

WINDOW_DAYS = 4
MOST_COMPARED = 3000  # earlier reports, for each chunk
_CHUNK = 400
_THRESHOLD = 0.46
_DECAY_DAYS = 5
_UNDATED = 0.75  # in place of the decay, so that only a strong similarity is enough

Rows = NDArray[np.intp]


def cluster(reports: Sequence[Report], known: Mapping[str, str]) -> dict[str, str]:
    """The event of every report, by key. Those in `known` keep theirs."""
    by_story = {one.story: known[one.key] for one in reports if one.key in known}
    firsts: dict[str, Report] = {}
    for report in sorted(reports, key=lambda one: (not one.day, one.day, one.key)):
        firsts.setdefault(report.story, report)
    distinct = sorted(firsts.values(), key=lambda one: (one.day, one.key))
    events = [by_story.get(report.story, "") for report in distinct]
    days, placed = day_numbers(distinct), np.array([*map(bool, events)], bool)

    for chunk in _chunks(np.flatnonzero(~placed), days):
        earlier = _window(chunk, days, placed)
        similarities = _similarities([distinct[row] for row in (*chunk, *earlier)], len(chunk))
        groups = average_linkage(similarities[:, : len(chunk)], _THRESHOLD)
        ids, members = np.unique([events[row] for row in earlier], return_inverse=True)
        fits = _means(groups) @ similarities[:, len(chunk) :] @ _means(members).T
        chosen: dict[int, str] = {}
        for row, group in zip(chunk.tolist(), groups.tolist(), strict=True):
            if group not in chosen:
                joins = fits[group].max(initial=0) >= _THRESHOLD
                chosen[group] = str(ids[fits[group].argmax()]) if joins else distinct[row].own_event
            events[row] = chosen[group]
        placed[chunk] = True

    by_story = {report.story: event for report, event in zip(distinct, events, strict=True)}
    return {report.key: known.get(report.key) or by_story[report.story] for report in reports}


def average_linkage(similarities: Vectors, threshold: float) -> Rows:
    """A cluster number for each row, counting from 0."""
    if len(similarities) < 2:
        return np.zeros(len(similarities), np.intp)
    distances = np.clip(1 - squareform(similarities, checks=False), 0, None)
    numbers: Rows = fcluster(linkage(distances, "average"), 1 - threshold, "distance") - 1
    return numbers


def _chunks(rows: Rows, days: NDArray[np.int32]) -> Iterator[Rows]:
    while len(rows):
        chunk = rows[:_CHUNK]
        chunk = chunk[days[chunk] <= days[chunk[0]] + 2 * WINDOW_DAYS]
        yield chunk
        rows = rows[len(chunk) :]


def _window(chunk: Rows, days: NDArray[np.int32], placed: NDArray[np.bool_]) -> Rows:
    """The nearest reports that have events."""
    bounds = days[chunk[0]] - WINDOW_DAYS, days[chunk[-1]] + WINDOW_DAYS + 1
    start, end = np.searchsorted(days, bounds)
    rows = start + np.flatnonzero(placed[start:end])
    return rows[np.argsort(abs(rows - chunk[len(chunk) // 2]), kind="stable")[:MOST_COMPARED]]


def _similarities(reports: Sequence[Report], rows: int) -> Vectors:
    """Of the first reports to them all: the mean of wording and meaning, decaying with time."""
    words, _ = word_matrix([report.signature for report in reports])
    meanings, days = embeddings(reports), day_numbers(reports)
    # Cosines of sparse vectors run low; the root puts them on the embeddings' scale.
    mean = (np.sqrt((words[:rows] @ words.T).toarray()) + meanings[:rows] @ meanings.T) / 2
    apart = abs(days[:rows, None] - days).astype(np.float32)
    return np.asarray(mean * (np.exp(-apart / _DECAY_DAYS) if reports[0].day else _UNDATED))


def _means(groups: Rows) -> csr_array:
    """Groups by members, to average over each group."""
    sizes = np.bincount(groups)
    where = groups, np.arange(len(groups))
    return csr_array((1 / sizes[groups], where), (len(sizes), len(groups)), np.float32)
