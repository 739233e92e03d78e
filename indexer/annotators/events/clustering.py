"""Grouping reports into events, by average linkage within a window of days.

Reports are taken in date order, a chunk at a time. A chunk is clustered, and each cluster then
joins an earlier event or founds one. Events never merge or split, so their ids last.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy.cluster.hierarchy import average, fcluster
from scipy.sparse import csr_array
from scipy.spatial.distance import squareform

from indexer.annotators.events.reports import cosines, day_numbers, embeddings
from indexer.results import Report
from lexicon.arrays import Flags, Ints
from lexicon.vectors import Vectors

MOST_COMPARED = 3000  # earlier reports, for each chunk
_CHUNK = 400
_DECAY_DAYS = 5
_WORDING = 0.65  # its share of a similarity; the embedding knows no new names
_UNDATED = 0.62  # in place of the decay, so that only a strong similarity is enough


class Linkage(NamedTuple):
    window_days: int
    threshold: float
    similarities: Callable[[Sequence[Report], int], Vectors]  # of the first so many to them all


def wording(reports: Sequence[Report], rows: int) -> Vectors:
    signatures = [report.signature for report in reports]
    # Cosines of sparse vectors run low; the root puts them on the embeddings' scale.
    return np.sqrt(cosines(signatures[:rows], signatures))


def _wording_meaning_and_time(reports: Sequence[Report], rows: int) -> Vectors:
    meanings, days = embeddings(reports), day_numbers(reports)
    mean = _WORDING * wording(reports, rows) + (1 - _WORDING) * (meanings[:rows] @ meanings.T)
    apart = abs(days[:rows, None] - days).astype(np.float32)
    return np.asarray(mean * (np.exp(-apart / _DECAY_DAYS) if reports[0].day else _UNDATED))


EVENTS = Linkage(window_days=4, threshold=0.38, similarities=_wording_meaning_and_time)


def cluster(
    reports: Sequence[Report], known: Mapping[str, str], how: Linkage = EVENTS
) -> dict[str, str]:
    """The event of every report, by key. Those in `known` keep theirs."""
    by_story = {one.story: known[one.key] for one in reports if one.key in known}
    firsts: dict[str, Report] = {}
    for report in sorted(reports, key=lambda one: (not one.day, one.day, one.key)):
        firsts.setdefault(report.story, report)
    distinct = sorted(firsts.values(), key=lambda one: (one.day, one.key))
    events = [by_story.get(report.story, "") for report in distinct]
    days, placed = day_numbers(distinct), np.array([*map(bool, events)], bool)

    for chunk in _chunks(np.flatnonzero(~placed), days, how.window_days):
        earlier = _window(chunk, days, placed, how.window_days)
        similarities = how.similarities([distinct[row] for row in (*chunk, *earlier)], len(chunk))
        groups = _average_linkage(similarities[:, : len(chunk)], how.threshold)
        ids, members = np.unique([events[row] for row in earlier], return_inverse=True)
        fits = _means(groups) @ similarities[:, len(chunk) :] @ _means(members).T
        chosen: dict[int, str] = {}
        for row, group in zip(chunk.tolist(), groups.tolist(), strict=True):
            if group not in chosen:
                joins = fits[group].max(initial=0) >= how.threshold
                chosen[group] = str(ids[fits[group].argmax()]) if joins else distinct[row].own_event
            events[row] = chosen[group]
        placed[chunk] = True

    by_story = {report.story: event for report, event in zip(distinct, events, strict=True)}
    return {report.key: known.get(report.key) or by_story[report.story] for report in reports}


def _average_linkage(similarities: Vectors, threshold: float) -> Ints:
    """A cluster number for each row, counting from 0."""
    if len(similarities) < 2:
        return np.zeros(len(similarities), np.intp)
    distances = np.clip(1 - squareform(similarities, checks=False), 0, None)
    return np.asarray(fcluster(average(distances), 1 - threshold, "distance") - 1)


def _chunks(rows: Ints, days: Ints, window: int) -> Iterator[Ints]:
    while len(rows):
        chunk = rows[:_CHUNK]
        chunk = chunk[days[chunk] <= days[chunk[0]] + window]
        yield chunk
        rows = rows[len(chunk) :]


def _window(chunk: Ints, days: Ints, placed: Flags, window: int) -> Ints:
    """The nearest reports that have events."""
    bounds = days[chunk[0]] - window, days[chunk[-1]] + window + 1
    start, end = np.searchsorted(days, bounds)
    rows = start + np.flatnonzero(placed[start:end])
    nearest = np.argsort(abs(rows - chunk[len(chunk) // 2]), kind="stable")[:MOST_COMPARED]
    return np.asarray(rows[nearest])


def _means(groups: Ints) -> csr_array:
    """Groups by members, to average over each group."""
    sizes = np.bincount(groups)
    where = groups, np.arange(len(groups))
    return csr_array((1 / sizes[groups], where), (len(sizes), len(groups)), np.float32)
