"""The event ids of a build's articles, and those of articles that join it."""

import base64
from collections.abc import Generator, Iterator, Mapping, Sequence
from datetime import date
from itertools import islice
from typing import Any

from es_mappings import paging
from es_mappings.indices import article_id
from indexer.corpus.batches import batches
from indexer.corpus.build import Build
from indexer.results import Report

_PAGE = 5000
_FIELDS = ["key", "day", "story", "event", "signature", "embedding"]


def report(document: Mapping[str, Any]) -> Report:
    """Of a search document."""
    stored = (_decoded(document.get(name) or "") for name in ("signature", "embedding"))
    return Report(document["key"], document.get("day") or "", document["story"], *stored)


def every_event(build: Build) -> dict[str, str]:
    """By key. A build of format 1 has none."""
    found = _fetch(build, {"exists": {"field": "event"}}, ["key", "event"])
    return {document["key"]: document["event"] for document in found}


def joined(build: Build, reports: Sequence[Report], live: Build) -> dict[str, str]:
    """The events of articles about to be written to `build`. Any in `live` keeps its own."""
    from indexer.annotators.events import clustering  # Removals need no SciPy.

    known: dict[str, str] = {}
    compared: dict[str, Report] = {}
    days = {one.key: one.day for one in reports}
    most = clustering.MOST_COMPARED + 10 * len(reports)
    window = _fetch(
        build, _near(set(days.values()), clustering.EVENTS.window_days), newest_first=True
    )
    for document in (*islice(window, most), *_reprints(build, reports)):
        if document["key"] not in days:
            known[document["key"]], compared[document["key"]] = document["event"], report(document)
    window.close()
    for keys in batches(days, _PAGE):
        for document in _fetch(live, {"ids": {"values": [*map(article_id, keys)]}}):
            if "event" in document and document.get("day", "") == days[document["key"]]:
                known[document["key"]] = document["event"]
    return clustering.cluster([*compared.values(), *reports], known)


def _decoded(text: str) -> bytes:
    return base64.b64decode(f"{text}==")  # Some engines leave out the padding.


def _near(days: set[str], window: int) -> dict[str, Any]:
    """The articles within a window of any of these days, or undated like one of them."""
    numbers = {date.fromisoformat(day).toordinal() for day in days if day}
    near = {number + step for number in numbers for step in range(-window, window + 1)}
    valid = (number for number in sorted(near) if 0 < number <= date.max.toordinal())
    either: list[dict[str, Any]] = [
        {"terms": {"day": [date.fromordinal(number).isoformat() for number in some]}}
        for some in batches(valid, _PAGE)
    ]
    if "" in days:
        either.append({"bool": {"must_not": {"exists": {"field": "day"}}}})
    return {"bool": {"should": either}}


def _reprints(build: Build, reports: Sequence[Report]) -> Iterator[dict[str, Any]]:
    for stories in batches({one.story for one in reports}, _PAGE):
        yield from _fetch(build, {"terms": {"story": stories}})


def _fetch(
    build: Build, query: dict[str, Any], fields: list[str] = _FIELDS, newest_first: bool = False
) -> Generator[dict[str, Any], None, None]:
    """Reads columns, which spares the engine loading each article's text."""
    hits = paging.scan(
        build.client,
        build.index("search"),
        _PAGE,
        query=query,
        stored_fields="_none_",
        docvalue_fields=fields,
        sort=[{"day": "desc"} if newest_first else "_doc"],
    )
    return ({name: values[0] for name, values in hit["fields"].items()} for hit in hits)
