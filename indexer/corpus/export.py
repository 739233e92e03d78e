"""The stored articles with their facets, in the form that `index` reads back."""

from collections.abc import Iterator
from functools import partial
from itertools import chain, islice
from typing import Any

from elasticsearch import Elasticsearch

from es_mappings import published
from es_mappings.indices import Corpus, article_id
from es_mappings.published import Published
from indexer.corpus.batches import batches
from indexer.corpus.indices import Indices
from indexer.corpus.ledger import read_ledger
from indexer.corpus.store import Store, Version


def export(client: Elasticsearch, corpus: Corpus) -> Iterator[dict[str, Any]]:
    """Every article as it stood at the start, in key order. Waits for no writer."""
    Indices(client, corpus).require()
    published.current(client, corpus)
    stored = (version for version in _snapshot(client, corpus) if version["status"] == "stored")
    for versions in batches(stored, 500):
        keys = [version["key"] for version in versions]
        filings = published.using(client, corpus, partial(_filings, client, keys))
        for version, filing in zip(versions, filings, strict=True):
            revision = {"revision": version["revision"]} if version["revision"] else {}
            yield {**version["article"], **revision, **filing}


def _snapshot(client: Elasticsearch, corpus: Corpus) -> Iterator[Version]:
    """A commit between reading the ledger and opening the snapshot may have pruned versions."""
    while True:
        ledger = read_ledger(client, corpus).ledger
        versions = Store(client, corpus).versions(ledger)
        first = list(islice(versions, 1))
        if read_ledger(client, corpus).ledger.committed == ledger.committed:
            return chain(first, versions)


def _filings(client: Elasticsearch, keys: list[str], live: Published) -> list[dict[str, Any]]:
    """Each article's event, and the labels from the facet down to each of its deepest nodes."""
    event = "story" if live.outdated else "event"
    answer = client.search(
        index=live.search_index,
        query={"ids": {"values": [article_id(key) for key in keys]}},
        size=len(keys),
        stored_fields="_none_",
        docvalue_fields=["key", "facets", event],  # type: ignore[list-item]
        allow_partial_search_results=False,
    )
    filed = {hit["fields"]["key"][0]: hit["fields"] for hit in answer["hits"]["hits"]}
    tree, result = live.tree, []
    for key in keys:
        fields = filed.get(key, {})
        nodes = [tree.nodes[node] for node in fields.get("facets", []) if node in tree.nodes]
        parents = {node.parent for node in nodes}
        deepest = [node for node in nodes if node.id not in parents]
        paths = sorted([step.label for step in tree.path(node.id)] for node in deepest)
        result.append({"event": fields.get(event, [None])[0], "facets": paths})
    return result
