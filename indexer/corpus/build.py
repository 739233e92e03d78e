"""The indices of one build: its search documents, its model and the view that readers load."""

import base64
from collections.abc import Sized
from dataclasses import dataclass, replace
from typing import Any

from elasticsearch import Elasticsearch

from es_mappings import paging
from es_mappings.indices import Corpus, Kind
from es_mappings.published import SCORES, VIEW
from es_mappings.records import Node
from indexer.corpus.bulk import BulkWriter, refresh
from indexer.corpus.curation import Curated
from indexer.corpus.ledger import Ledger
from indexer.results import Discovery

DISCOVERED = "discovered"
_PART_BYTES = 3 << 20


@dataclass(frozen=True)
class Build:
    client: Elasticsearch
    corpus: Corpus
    id: str
    epoch: int  # of the writer at work, which is not always the one that made the build

    def index(self, kind: Kind) -> str:
        return self.corpus.build_index(kind, self.id)

    def writer(self, kind: Kind) -> BulkWriter:
        return BulkWriter(self.client, self.index(kind), self.epoch)

    def save(self, discovery: Discovery) -> None:
        model, starts = discovery.model, range(0, len(discovery.model), _PART_BYTES)
        with self.writer("model") as bulk:
            for number, start in enumerate(starts):
                part = base64.b64encode(model[start : start + _PART_BYTES]).decode()
                bulk.put(f"model-{number}", {"body": {"part": part}})
            bulk.put(DISCOVERED, {"body": {"nodes": discovery.nodes, "parts": len(starts)}})
            bulk.put(SCORES, {"body": {"rows": [tuple(score) for score in discovery.scores]}})

    def discovered(self) -> list[Node]:
        return [Node(**node) for node in self._get(DISCOVERED)["nodes"]]

    def model(self) -> bytes:
        parts = range(self._get(DISCOVERED)["parts"])
        return b"".join(base64.b64decode(self._get(f"model-{n}")["part"]) for n in parts)

    def regroup(self, before: Curated | None, after: Curated, page_size: int) -> None:
        """Bring the articles' facets into line with the edits. With no `before`, check them all."""
        query: dict[str, Any] = {"match_all": {}}
        if before is not None:
            moved = {
                before.redirects.get(node.id, node.id)
                for node in after.discovered
                if before.lineage(node.id) != after.lineage(node.id)
            }
            # Each article below a node has that node's id too, so the topmost are enough.
            topmost = [node for node in moved if before.tree.nodes[node].parent not in moved]
            query = {"terms": {"facets": topmost}}
        refresh(self.client, self.index("search"))
        with self.writer("search") as bulk:
            for hit in paging.scan(self.client, self.index("search"), page_size, query=query):
                document = hit["_source"]
                facets = after.facets(reason[0] for reason in document["reasons"])
                if facets != document["facets"]:
                    bulk.put(hit["_id"], document | {"facets": facets})

    def show(self, curated: Curated, ledger: Ledger) -> int:
        """Let readers see what has been written, with exact counts. Returns the articles'."""
        refresh(self.client, self.index("search"))
        articles, counts = self._count(curated.tree.nodes)
        view = {
            "format": ledger.build_format,
            "build": self.id,
            "built": ledger.built,
            "nodes": [replace(n, count=counts.get(n.id, 0)) for n in curated.tree.nodes.values()],
            "hidden": curated.hidden,
            "redirects": curated.redirects,
            "columns": ledger.columns,
            "articles": articles,
            "added": ledger.added,
        }
        with self.writer("model") as bulk:
            bulk.put(VIEW, {"body": view})
        refresh(self.client, self.index("model"))
        return articles

    def _count(self, nodes: Sized) -> tuple[int, dict[str, int]]:
        # With room for every node, no shard leaves one out, so the counts are exact.
        every_node = {"field": "facets", "size": len(nodes) + 1}
        answer = self.client.search(
            index=self.index("search"),
            size=0,
            track_total_hits=True,
            allow_partial_search_results=False,
            aggs={"nodes": {"terms": every_node}},
        )
        buckets = answer["aggregations"]["nodes"]["buckets"]
        return answer["hits"]["total"]["value"], {b["key"]: b["doc_count"] for b in buckets}

    def _get(self, document_id: str) -> Any:
        return self.client.get(index=self.index("model"), id=document_id)["_source"]["body"]
