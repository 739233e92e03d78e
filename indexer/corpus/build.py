"""The indices of one build: its search documents, its model and the view that readers load."""

import base64
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence, Sized
from dataclasses import dataclass, replace
from typing import Any

import orjson
from elasticsearch import Elasticsearch

from es_mappings import paging
from es_mappings.administration import Edit
from es_mappings.indices import Corpus, Kind, article_id
from es_mappings.published import SCORES, VIEW, Gone, Published, from_view
from es_mappings.records import Node, Reason
from indexer.corpus.batches import batches
from indexer.corpus.bulk import BulkWriter, refresh
from indexer.corpus.curation import Curated
from indexer.corpus.ledger import Ledger
from indexer.results import Discovery, NewName

Reasons = dict[str, list[Reason]]  # by article id
CompileQuery = Callable[[Published, str], dict[str, Any]]  # from the search box to the engine

BY_HAND = "saved search"  # the resource of a reason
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
            found = {"nodes": discovery.nodes, "parts": len(starts), "recipe": discovery.recipe}
            bulk.put(DISCOVERED, {"body": found})
            bulk.put(SCORES, {"body": {"rows": [tuple(score) for score in discovery.scores]}})

    def save_tree(self, curated: Curated, adopted: Sequence[NewName] = ()) -> None:
        """Replace the nodes that were discovered, with those carried over or adopted since."""
        gone = {node_id: tuple(went) for node_id, went in curated.gone.items()}
        body = self._get(DISCOVERED) | {"nodes": curated.discovered, "gone": gone}
        body["adopted"] = [tuple(name) for name in adopted]
        with self.writer("model") as bulk:
            bulk.put(DISCOVERED, {"body": body})

    def adopted(self) -> list[NewName]:
        return [NewName(*name) for name in self._get(DISCOVERED).get("adopted", ())]

    def discovered(self) -> list[Node]:
        return [Node(**node) for node in self._get(DISCOVERED)["nodes"]]

    def recipe(self) -> str:
        return str(self._get(DISCOVERED).get("recipe", ""))

    def curated(self, edits: Sequence[Edit]) -> Curated:
        body = self._get(DISCOVERED)
        gone = {node_id: Gone(*went) for node_id, went in body.get("gone", {}).items()}
        return Curated([Node(**node) for node in body["nodes"]], edits, gone)

    def published(self) -> Published:
        return from_view(self.corpus, self._get(VIEW))

    def model(self) -> bytes:
        parts = range(self._get(DISCOVERED)["parts"])
        return b"".join(base64.b64decode(self._get(f"model-{n}")["part"]) for n in parts)

    def regroup(self, before: Curated | None, after: Curated, page_size: int) -> None:
        """Bring the articles' facets into line with the edits. With no `before`, check them all."""
        query: dict[str, Any] = {"match_all": {}}
        if before is not None:
            moved = {
                before.redirects.get(node_id, node_id)
                for node_id in before.sources
                if before.lineage(node_id) != after.lineage(node_id)
            }
            # Each article below a node has that node's id too, so the topmost are enough.
            topmost = [node for node in moved if before.tree.nodes[node].parent not in moved]
            corrected = [article_id(key) for key in {*before.corrections, *after.corrections}]
            either = [{"terms": {"facets": topmost}}, {"ids": {"values": corrected}}]
            query = {"bool": {"should": either}}
        self._rewrite(query, {}, after, page_size)

    def add_reasons(self, reasons: Reasons, curated: Curated, page_size: int) -> None:
        for ids in batches(reasons, 50_000):
            self._rewrite({"ids": {"values": ids}}, reasons, curated, page_size)

    def fill(
        self,
        curated: Curated,
        ledger: Ledger,
        compile_query: CompileQuery,
        page_size: Callable[[], int],
    ) -> None:
        """File under each node that was made by hand the articles that its query now finds."""
        if not curated.queries:
            return
        refresh(self.client, self.index("search"))
        draft = from_view(self.corpus, orjson.loads(orjson.dumps(self._view(curated, ledger))))
        found: Reasons = defaultdict(list)
        for node_id, text in curated.queries.items():
            filed = {"term": {"facets": curated.redirects.get(node_id, node_id)}}
            query = {"bool": {"filter": compile_query(draft, text), "must_not": filed}}
            for article in self.ids(query):
                found[article].append(Reason(node_id, [], BY_HAND))
        if found:
            self.add_reasons(found, curated, page_size())

    def ids(self, query: dict[str, Any]) -> Iterator[str]:
        hits = paging.scan(self.client, self.index("search"), 5000, query=query, source=False)
        return (hit["_id"] for hit in hits)

    def show(self, curated: Curated, ledger: Ledger) -> int:
        """Let readers see what has been written, with exact counts. Returns the articles'."""
        refresh(self.client, self.index("search"))
        view = self._view(curated, ledger)
        with self.writer("model") as bulk:
            bulk.put(VIEW, {"body": view})
        refresh(self.client, self.index("model"))
        return int(view["articles"])

    def _view(self, curated: Curated, ledger: Ledger) -> dict[str, Any]:
        articles, counts = self._count(curated.tree.nodes)
        return {
            "format": ledger.build_format,
            "build": self.id,
            "built": ledger.built,
            "nodes": [
                # An empty node's other names came from articles that have been taken down.
                replace(n, count=counts.get(n.id, 0), aliases=n.aliases if n.id in counts else [])
                for n in curated.tree.nodes.values()
            ],
            "hidden": curated.hidden,
            "redirects": curated.redirects,
            "gone": {node_id: tuple(went) for node_id, went in curated.gone.items()},
            "columns": ledger.columns,
            "articles": articles,
            "added": ledger.added,
        }

    def _rewrite(
        self, query: dict[str, Any], more: Reasons, curated: Curated, page_size: int
    ) -> None:
        refresh(self.client, self.index("search"))
        with self.writer("search") as bulk:
            for hit in paging.scan(self.client, self.index("search"), page_size, query=query):
                old = hit["_source"]
                had = {reason[0] for reason in old["reasons"]}
                added = [
                    list(reason) for reason in more.get(hit["_id"], ()) if reason.node not in had
                ]
                new = old | {"reasons": old["reasons"] + added}
                new["facets"] = curated.facets_of(new)
                if new != old:
                    bulk.put(hit["_id"], new)
        refresh(self.client, self.index("search"))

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
