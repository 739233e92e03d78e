"""Clustering reports into events, from made-up signatures."""

import numpy as np
import pytest

from indexer.annotators.events.clustering import cluster
from indexer.annotators.events.reports import SIGNATURE
from indexer.results import Report


def report(key, day, words, story=None):
    signature = np.array([(word, 255 / len(words) ** 0.5) for word in words], SIGNATURE)
    embedding = np.zeros(64, np.int8)
    embedding[[word % 64 for word in words]] = 40
    return Report(key, day, story or key, signature.tobytes(), embedding.tobytes())


@pytest.mark.parametrize(
    ("first", "second", "shared", "together"),
    [
        ("2024-03-01", "2024-03-01", 4, True),
        ("2024-03-01", "2024-03-01", 2, False),
        ("2024-03-01", "2024-03-03", 4, False),
        ("2024-03-01", "2024-03-03", 9, True),
        ("2024-03-01", "2024-03-20", 10, False),
        ("", "", 4, False),
        ("", "", 7, True),
        ("", "2024-03-01", 10, False),
        ("0001-01-01", "9999-12-31", 10, False),
    ],
)
def test_less_is_asked_of_reports_that_are_nearer_in_time(first, second, shared, together):
    reports = [report("a", first, range(10)), report("b", second, range(10 - shared, 20 - shared))]
    assert (len({*cluster(reports, {}).values()}) == 1) == together
    assert (cluster(reports, {"a": "old"})["b"] == "old") == together


def test_a_reprint_has_its_originals_event_however_late():
    reports = [report("a", "2020-01-01", [1], "wire"), report("b", "2024-01-01", [1], "wire")]
    assert cluster(reports, {}) == dict.fromkeys("ab", reports[0].own_event)


def test_known_events_never_merge():
    reports = [report(key, "2024-03-01", range(10)) for key in "abc"]
    assert cluster(reports, {"a": "x", "b": "y"}) == {"a": "x", "b": "y", "c": "x"}


def test_an_event_larger_than_a_chunk_stays_whole():
    reports = [report(str(number), "2024-03-01", range(10)) for number in range(900)]
    assert len({*cluster(reports, {}).values()}) == 1
