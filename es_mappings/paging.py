"""Paging through any index, in a way that both Elasticsearch and OpenSearch accept."""

from collections.abc import Generator
from contextlib import suppress
from itertools import accumulate
from typing import Any

from elasticsearch import ApiError, Elasticsearch, TransportError

from es_mappings.errors import FacetwireError

Hit = dict[str, Any]
_KEEP_ALIVE = "30m"
PAGE_HITS, PAGE_BYTES = 500, 16 << 20
_UNKNOWN_BYTES = 256 << 10  # for a document with no `size`, as in format 1


class PartialAnswerError(FacetwireError):
    """Some shards did not answer, so documents would be missing."""


def page_size(
    client: Elasticsearch,
    index: str,
    query: dict[str, Any] | None = None,
    most_bytes: int = PAGE_BYTES,
) -> int:
    """How many articles a page can hold and stay within `most_bytes`, were they the largest.

    The engine builds a whole page in its heap, and stops if that runs out.
    """
    order = {"order": "desc", "unmapped_type": "integer", "missing": _UNKNOWN_BYTES}
    largest = client.search(
        index=index,
        query=query,
        size=PAGE_HITS,
        sort=[{"size": order}],
        stored_fields="_none_",
        track_total_hits=False,
    )["hits"]["hits"]
    totals = accumulate(hit["sort"][0] for hit in largest)
    return max(1, sum(total <= most_bytes for total in totals))


def pages(
    client: Elasticsearch, index: str, size: int = PAGE_HITS, **search: Any
) -> Generator[list[Hit], None, None]:
    """Every hit of a search, as the index stood at the first page.

    `search` takes the arguments of `Elasticsearch.search`; with no `sort`, any order is used.
    The two engines open a point in time differently, but scroll alike.
    """
    search.setdefault("sort", ["_doc"])
    answer = client.search(
        index=index, size=size, scroll=_KEEP_ALIVE, allow_partial_search_results=False, **search
    )
    remaining = answer["hits"]["total"]["value"]
    try:
        while remaining > 0:
            hits = answer["hits"]["hits"]
            if answer["_shards"]["failed"] or not hits:
                raise PartialAnswerError(
                    f"Part of the index {index} stopped answering. Run the command again."
                )
            yield hits
            if remaining := remaining - len(hits):
                answer = client.scroll(scroll_id=answer["_scroll_id"], scroll=_KEEP_ALIVE)
    finally:
        if scroll_id := answer.get("_scroll_id"):
            with suppress(ApiError, TransportError):  # It would lapse by itself.
                client.clear_scroll(scroll_id=scroll_id)


def scan(
    client: Elasticsearch, index: str, size: int = PAGE_HITS, **search: Any
) -> Generator[Hit, None, None]:
    """As `pages`, hit by hit."""
    for page in pages(client, index, size, **search):
        yield from page
