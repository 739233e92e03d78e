"""Chaining events into running stories, by their wording and within a longer window."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from indexer.annotators.events.clustering import Linkage, cluster, wording
from indexer.annotators.events.reports import centroid, cosines
from indexer.results import Report

# Embeddings are left out: they would chain all the events of one topic.
_STORIES = Linkage(window_days=30, threshold=0.33, similarities=wording)


class Chain(NamedTuple):
    reports: list[Report]  # in date order, without reprints
    signature: bytes
    cohesion: float  # the mean cosine between its reports' signatures and its own


def chains(reports: Sequence[Report], events: Mapping[str, str], least: int) -> list[Chain]:
    """Those of at least so many reports, the longest first. `events` has ids by article key."""
    by_event: dict[str, list[Report]] = defaultdict(list)
    for report in {one.story: one for one in sorted(reports, reverse=True)}.values():
        by_event[events[report.key]].append(report)
    merged = [
        Report(event, min(one.day for one in own), event, _signature(own), b"")
        for event, own in by_event.items()
    ]
    by_chain: dict[str, list[Report]] = defaultdict(list)
    for event, chain in cluster(merged, {}, _STORIES).items():
        by_chain[chain] += by_event[event]
    found = []
    for own in filter(lambda own: len(own) >= least, by_chain.values()):
        whole = _signature(own)
        cohesion = cosines([whole], [one.signature for one in own]).mean().item()
        found.append(Chain(sorted(own, key=lambda one: (one.day, one.key)), whole, cohesion))
    return sorted(found, key=lambda chain: (-len(chain.reports), chain.reports[0].key))


def _signature(reports: Sequence[Report]) -> bytes:
    return centroid([one.signature for one in reports]) if reports[1:] else reports[0].signature
