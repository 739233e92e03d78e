"""The facets that an article would get, with scores and reasons."""

from collections.abc import Callable, Collection, Sequence
from typing import Any

from es_mappings.records import Article, Reason
from es_mappings.tree import Tree
from indexer.model import FittedPipeline
from indexer.results import NEW_NAMES
from indexer.steps.assignment import entry_key
from indexer.workers import BATCH_ARTICLES


def tag(
    model: FittedPipeline,
    articles: Sequence[Article],
    tree: Tree,
    lineage: Callable[[str], Collection[str]],
) -> list[dict[str, Any]]:
    """`lineage` gives the nodes of `tree` that hold an article under one of the model's nodes."""
    results = []
    for start in range(0, len(articles), BATCH_ARTICLES):
        annotations = model.extraction(articles[start : start + BATCH_ARTICLES])
        term_map = model.term_map_for(annotations)
        for found in annotations:
            weights: dict[str, float] = {}
            for _, mention in found.mentions:  # The weightiest come first.
                if entry := term_map.entries.get(entry_key(mention.term)):
                    weights = dict.fromkeys((n for n, _ in entry.links), mention.weight) | weights
            reasons = term_map.assign(found).reasons
            for name, weight in model.new_names(found).items():
                if lineage(name.node):  # An `add` has made its node since the build.
                    reasons.append(Reason(name.node, [name.label], NEW_NAMES))
                    weights[name.node] = weight
            holders = {reason.node: lineage(reason.node) for reason in reasons}
            nodes = set[str]().union(*holders.values())
            tags: list[dict[str, Any]] = []
            for node in nodes - {tree.nodes[node].parent for node in nodes}:
                own = [reason for reason in reasons if node in holders[reason.node]]
                weight = max(weights[reason.node] for reason in own)
                tags.append(
                    {
                        "id": node,
                        "path": [step.label for step in tree.path(node)],
                        "score": round(weight / (1 + weight), 3),
                        "words": [*dict.fromkeys(word for one in own for word in one.words)],
                        "resources": [*dict.fromkeys(one.resource for one in own)],
                    }
                )
            tags.sort(key=lambda one: (-one["score"], one["id"]))
            results.append({"facets": sorted(one["path"] for one in tags), "reasons": tags})
    return results
