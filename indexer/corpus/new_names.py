"""Giving a name its node as soon as enough articles are about it, without waiting for a rebuild."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from es_mappings.administration import Edit
from es_mappings.records import Node, Reason
from indexer.corpus.batches import batches
from indexer.corpus.build import Build, Reasons
from indexer.corpus.bulk import refresh
from indexer.corpus.curation import Curated
from indexer.results import NEW_NAMES, NewName
from indexer.sampling import least_support

Query = dict[str, Any]

_RECENT_ARTICLES, _RECENT_DAYS = 5, 14  # enough in a corpus of any size
_COUNTED_AT_ONCE = 50  # within the engine's limit on clauses


@dataclass
class Sightings:
    """The names without a node that some added articles are about."""

    articles: Counter[NewName] = field(default_factory=Counter)
    last_days: dict[NewName, str] = field(default_factory=dict)

    def add(self, names: Sequence[NewName], day: str | None) -> None:
        self.articles.update(names)
        for name in names if day else ():
            self.last_days[name] = max(day or "", self.last_days.get(name, ""))


def adopt(
    build: Build, seen: Sightings, edits: Sequence[Edit], page_size: Callable[[], int]
) -> None:
    """Make the nodes that are due, and file under all such nodes the articles that they lack.

    The build's model knows nothing of these nodes, so each change to the articles does this again.
    """
    curated, adopted = build.curated(edits), build.adopted()
    if not (seen.articles or adopted):
        return
    refresh(build.client, build.index("search"))
    if due := _due(build, seen, curated):
        nodes = {node.id: node for node in curated.discovered}
        for name, settled in due.items():
            facet = name.node.partition(":")[0]
            nodes.setdefault(facet, Node(facet, name.facet, None))
            parent = name.parent if name.parent in nodes else facet
            nodes.setdefault(name.node, Node(name.node, name.label, parent, settled=settled))
        adopted = [*adopted, *due]
        gone = {node: went for node, went in curated.gone.items() if node not in nodes}
        curated = Curated([*nodes.values()], edits, gone)
        build.save_tree(curated, adopted)

    lacking = {}
    for name in adopted:
        filed = {"term": {"facets": curated.redirects.get(name.node, name.node)}}
        lacking[name] = {"bool": {"filter": _about(name), "must_not": filed}}
    reasons: Reasons = {}
    for name, articles in _counts(build, lacking):
        for article in build.ids(lacking[name]) if articles else ():
            reasons.setdefault(article, []).append(Reason(name.node, [name.label], NEW_NAMES))
    if reasons:
        build.add_reasons(reasons, curated, page_size())


def _due(build: Build, seen: Sightings, curated: Curated) -> dict[NewName, int]:
    """Those with enough articles, each with the `settled` count of its node.

    That is 0, so that the next build places it, unless that build would find it too rare.
    """
    taken = {*curated.sources, *curated.redirects, *curated.tree.nodes}
    about = {name: _about(name) for name in sorted(seen.articles) if name.node not in taken}
    support = least_support(build.client.count(index=build.index("search"))["count"])
    least = min(support, _RECENT_ARTICLES)
    totals = {name: count for name, count in _counts(build, about) if count >= least}
    lately = {
        name: {"bool": {"filter": [about[name], {"range": {"day": {"gte": since}}}]}}
        for name, day in seen.last_days.items()
        if totals.get(name, support) < support
        for since in [f"{day}||-{_RECENT_DAYS}d"]
    }
    recent = dict(_counts(build, lately))
    return {
        name: total if total < support else 0
        for name, total in totals.items()
        if total >= support or max(seen.articles[name], recent.get(name, 0)) >= least
    }


def _about(name: NewName) -> Query:
    """The model finds a name that it never met only in headlines, so leads are searched too."""
    found: Query = {"term": {"terms": name.label}}
    if not name.unseen or " " not in name.label:
        return found
    in_lead = {"match": {"lead": {"query": name.label, "operator": "and"}}}
    written = {"bool": {"filter": [in_lead, {"match_phrase": {"text": name.label}}]}}
    return {"bool": {"should": [found, written]}}


def _counts(build: Build, queries: Mapping[NewName, Query]) -> Iterator[tuple[NewName, int]]:
    for names in batches(queries, _COUNTED_AT_ONCE):
        each = [queries[name] for name in names]
        answer = build.client.search(
            index=build.index("search"),
            query={"bool": {"should": each}},
            size=0,
            allow_partial_search_results=False,
            aggs={"names": {"filters": {"filters": each}}},
        )
        buckets = answer["aggregations"]["names"]["buckets"]
        yield from zip(names, (bucket["doc_count"] for bucket in buckets), strict=True)
