"""Keeping a build's terms index to the words of the articles that are published.

Each of its documents has its article's id. A build of format 1 may instead have numbered them from
0, with nothing to say whose each is, and may hold some of articles that have since gone.
"""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from es_mappings import paging
from es_mappings.indices import article_id, definition
from indexer.corpus.build import Build
from indexer.corpus.bulk import refresh
from lexicon.words import words

_FIRST_NUMBER = "0"
_ID_LENGTH = len(article_id(""))
_LONGEST_COMPARED = 50  # The engine drops very long words, and may count their letters otherwise.


def article_words(title: str, text: str) -> list[str]:
    return words(f"{title} {text}")


def own_terms(search_document: dict[str, Any]) -> dict[str, list[str]]:
    """For an article that came after the build. Only a build finds phrases and added terms."""
    return {"original": [*{*article_words(search_document["title"], search_document["text"])}]}


def documents(build: Build, page_size: int) -> Iterator[tuple[str, dict[str, list[str]]]]:
    """With their ids. The index keeps no source."""
    fields = list(definition("terms")["mappings"]["properties"])
    for hit in paging.scan(build.client, build.index("terms"), page_size, docvalue_fields=fields):
        yield hit["_id"], hit.get("fields", {})


def tie_to_articles(build: Build, page_size: int) -> None:
    """Give each numbered document to the published article with just its words, or delete it."""
    client, index = build.client, build.index("terms")
    if not client.count(index=index, query={"ids": {"values": [_FIRST_NUMBER]}})["count"]:
        return
    owners = defaultdict(list)
    for hit in paging.scan(client, build.index("search"), page_size, source=["title", "text"]):
        owners[_fingerprint(article_words(**hit["_source"]))].append(hit["_id"])
    numbers = set()
    with build.writer("terms") as bulk:
        for document_id, document in documents(build, page_size):
            if len(document_id) < _ID_LENGTH:
                numbers.add(document_id)
                if waiting := owners.get(_fingerprint(document.get("original", ()))):
                    bulk.put(waiting.pop(), document)
    # The first goes last, so that the next writer starts again if this one dies.
    for doomed in (numbers - {_FIRST_NUMBER}, [_FIRST_NUMBER]):
        with build.writer("terms") as bulk:
            for number in doomed:
                bulk.delete(number)
    refresh(client, index)


def _fingerprint(terms: Iterable[str]) -> bytes:
    single = {term for term in terms if " " not in term and len(term) <= _LONGEST_COMPARED}
    return hashlib.blake2b(" ".join(sorted(single)).encode(), digest_size=16).digest()
