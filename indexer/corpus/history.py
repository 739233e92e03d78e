"""The latest few records of one kind in a corpus's state index: reports of runs, or jobs."""

import time
from dataclasses import dataclass
from typing import Any

from elasticsearch import Elasticsearch

from es_mappings.administration import LeftOut, Report
from es_mappings.indices import Corpus

KEPT = 20


@dataclass(frozen=True)
class History:
    client: Elasticsearch
    corpus: Corpus
    kind: str

    def add(self, record_id: str, body: object) -> None:
        """Store a record as the newest, and forget the oldest."""
        index = self.corpus.index("state")
        self.client.index(
            index=index,
            id=f"{self.kind}-{record_id}",
            document={"kind": self.kind, "created": time.time_ns() // 1000, "body": body},
            require_alias=True,
            refresh=True,
        )
        for hit in self._search(from_=KEPT, source=False):
            self.client.options(ignore_status=404).delete(index=index, id=hit["_id"])

    def get(self, record_id: str) -> Any:
        answer = self.client.options(ignore_status=404).get(
            index=self.corpus.index("state"), id=f"{self.kind}-{record_id}"
        )
        return answer["_source"]["body"] if answer.get("found") else None

    def update(self, record_id: str, changes: dict[str, Any]) -> Any:
        """Change some fields of a record, and return all of them."""
        answer = self.client.update(
            index=self.corpus.index("state"),
            id=f"{self.kind}-{record_id}",
            doc={"body": changes},
            source=True,
            require_alias=True,
            retry_on_conflict=5,
        )
        return answer["get"]["_source"]["body"]

    def latest(self, count: int = KEPT) -> list[Any]:
        return [hit["_source"]["body"] for hit in self._search(size=count)]

    def _search(self, **options: Any) -> Any:
        answer = self.client.search(
            index=self.corpus.index("state"),
            query={"term": {"kind": self.kind}},
            sort=[{"created": "desc"}],
            ignore_unavailable=True,
            **options,
        )
        return answer["hits"]["hits"]


def save_report(client: Elasticsearch, corpus: Corpus, report: Report) -> None:
    body = vars(report) | {"left_out": [tuple(row) for row in report.left_out]}
    History(client, corpus, "report").add(report.id, body)


def reports(client: Elasticsearch, corpus: Corpus, count: int = KEPT) -> list[Report]:
    return [
        Report(**body | {"left_out": [LeftOut(*row) for row in body["left_out"]]})
        for body in History(client, corpus, "report").latest(count)
    ]
