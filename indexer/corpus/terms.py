"""The documents of a build's terms index, each of which has its article's id."""

from collections.abc import Iterator

from es_mappings import paging
from es_mappings.indices import definition
from indexer.corpus.build import Build


def documents(
    build: Build, version: int, page_size: int
) -> Iterator[tuple[str, dict[str, list[str]]]]:
    """With their ids. The index keeps no source."""
    fields = list(definition("terms", version)["mappings"]["properties"])
    for hit in paging.scan(build.client, build.index("terms"), page_size, docvalue_fields=fields):
        yield hit["_id"], hit.get("fields", {})
