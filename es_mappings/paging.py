"""Paging through any index, in a way that both Elasticsearch and OpenSearch accept."""

from collections.abc import Generator
from contextlib import suppress
from typing import Any

from elasticsearch import ApiError, Elasticsearch, TransportError

from es_mappings.errors import FacetwireError

Hit = dict[str, Any]
_KEEP_ALIVE = "30m"


class PartialAnswerError(FacetwireError):
    """Some shards did not answer, so documents would be missing."""


def pages(
    client: Elasticsearch, index: str, size: int = 500, **search: Any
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
    client: Elasticsearch, index: str, size: int = 500, **search: Any
) -> Generator[Hit, None, None]:
    """As `pages`, hit by hit."""
    for page in pages(client, index, size, **search):
        yield from page
