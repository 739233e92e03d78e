"""The documents of a build's terms index, each of which has its article's id."""

from collections.abc import Iterator
from typing import Any

from es_mappings import paging
from es_mappings.indices import definition
from indexer.corpus.build import Build
from lexicon.words import words


def article_words(title: str, text: str) -> list[str]:
    return words(f"{title} {text}")


def own_terms(search_document: dict[str, Any]) -> dict[str, list[str]]:
    """For an article that came after the build. Only a build finds phrases and added terms."""
    return {"original": [*{*article_words(search_document["title"], search_document["text"])}]}


def documents(
    build: Build, version: int, page_size: int
) -> Iterator[tuple[str, dict[str, list[str]]]]:
    """With their ids. The index keeps no source."""
    fields = list(definition("terms", version)["mappings"]["properties"])
    for hit in paging.scan(build.client, build.index("terms"), page_size, docvalue_fields=fields):
        yield hit["_id"], hit.get("fields", {})
