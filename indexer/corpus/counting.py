"""Writing original and added terms to the engine, which counts df and df_C."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from elasticsearch import Elasticsearch

from es_mappings.indices import article_id
from indexer.corpus.bulk import BulkWriter, refresh
from indexer.corpus.remote import Engine
from indexer.progress import Advance
from indexer.steps.counting import Extracted, Frequencies, TermLister
from indexer.steps.dataset import Dataset

_MOST_BUCKETS = 60_000  # Both engines refuse more than about 65,000.
_AIM = 50_000


@dataclass(frozen=True)
class EngineCounter:
    client: Elasticsearch
    index: str  # empty at first

    def __call__(
        self, corpus: Dataset, batches: Sequence[Extracted], lister: TermLister
    ) -> Frequencies:
        others = Counter[int]()
        task = partial(_write, Engine(self.client), self.index, lister)
        for more in corpus.map("Writing terms", task, batches):
            others.update(more)
        refresh(self.client, self.index)
        with corpus.progress("Counting terms") as advance:
            count = partial(document_frequencies, self.client, self.index, advance=advance)
            return Frequencies(count("original"), count("added"), [*others.values()])


def _write(engine: Engine, index: str, lister: TermLister, batch: Extracted) -> dict[int, int]:
    """Write the candidates for facet terms, and return the df of the batch's other words.

    Those are nine in ten, and only set the scale of ranks. Each document has its article's id,
    so that a retry writes nothing twice and a removal finds it.
    """
    terms, candidates = lister(batch), np.array(lister.candidates, object)
    original, added = (
        np.split(candidates[one.indices], one.indptr[1:]) for one in (terms.original, terms.added)
    )
    with BulkWriter(engine.client, index) as bulk:
        for key, held, gained in zip(terms.keys, original, added, strict=False):
            bulk.put(article_id(key), {"original": held.tolist(), "added": gained.tolist()})
    return terms.others


def document_frequencies(
    client: Elasticsearch, index: str, field: str, advance: Advance
) -> dict[str, int]:
    """Every term of the field, with its exact count.

    The terms are asked for in partitions small enough for every shard to report all of its own.
    That is several times quicker than paging through a `composite` aggregation.
    """

    def aggregate(aggregation: dict[str, Any]) -> Any:
        return client.search(
            index=index,
            size=0,
            track_total_hits=False,
            request_cache=False,
            allow_partial_search_results=False,
            aggs={"terms": aggregation},
        )["aggregations"]["terms"]

    estimate = aggregate({"cardinality": {"field": field}})["value"]
    counts: dict[str, int] = {}
    waiting = [(number, estimate // _AIM + 1) for number in range(estimate // _AIM + 1)]
    while waiting:
        number, partitions = waiting.pop()
        include = {"partition": number, "num_partitions": partitions}
        answer = aggregate(
            {
                "terms": {
                    "field": field,
                    "size": _MOST_BUCKETS,
                    "include": include,
                    "order": {"_key": "asc"},
                }
            }
        )
        if answer["sum_other_doc_count"]:
            # A term's partition is its hash modulo their number, so these two make up this one.
            waiting += [(number, 2 * partitions), (number + partitions, 2 * partitions)]
            continue
        counts.update((bucket["key"], bucket["doc_count"]) for bucket in answer["buckets"])
        advance(len(answer["buckets"]))
    return counts
