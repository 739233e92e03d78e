"""The demo's tree against a model-labelled sample of its nodes and filings.

    python -m benchmarks.judged_demo > sample.jsonl

draws a new sample. Have a judge that has not seen the code set each `good`, then drop the
`article` texts and save it as benchmarks/judged/demo.jsonl. A node is good if it is useful and
under the right parent. A filing is good if a reader who picked the node would be content with the
article.

The labels cover only what some build has made, so they show losses and not new faults. Draw a new
sample when a change replaces much of the tree.
"""

import random
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import orjson

from es_mappings.records import Article
from es_mappings.tree import Tree
from facetwire.context import Context
from facetwire.demo import demo_entries
from indexer import pipeline
from indexer.reading.entries import Accepted
from indexer.steps.counting import count_in_memory

LABELS = Path(__file__).with_name("judged") / "demo.jsonl"
NODES, FILINGS = 200, 150

Filed = list[tuple[Article, set[str]]]  # each article with all its nodes


def build(context: Context) -> tuple[Tree, Filed]:
    articles = [entry.article for entry in demo_entries(context) if isinstance(entry, Accepted)]
    with pipeline.locally(articles, context.options, context.progress) as fitter:
        found = pipeline.discover(fitter, context.options, count_in_memory)
        tree = Tree(found.model.nodes)
        return tree, [
            (article, tree.with_ancestors(reason.node for reason in filing.reasons))
            for article, filing in found.assignments()
        ]


def scores(context: Context) -> dict[str, float]:
    """Of the judged items that are still there, the share that is good; and of the good ones, the
    share that is still there."""
    tree, filed = build(context)
    nodes_of = {article.id: nodes for article, nodes in filed}

    def present(item: dict[str, Any]) -> bool:
        if "id" in item:
            return item["node"] in nodes_of[item["id"]]
        return item["node"] in tree.nodes and tree.nodes[item["node"]].parent == item["parent"]

    items, found = [*map(orjson.loads, LABELS.read_bytes().splitlines())], {}
    for name, filings in ("good nodes", False), ("right filings", True):
        judged = [item for item in items if ("id" in item) == filings]
        both = sum(item["good"] and present(item) for item in judged)
        found[name] = both / max(sum(map(present, judged)), 1)
        found[f"{name} kept"] = both / sum(item["good"] for item in judged)
    return found


def sample(tree: Tree, filed: Filed) -> Iterator[dict[str, Any]]:
    def described(node: str) -> dict[str, Any]:
        return {"node": node, "path": " > ".join(step.label for step in tree.path(node))}

    chance = random.Random(0)
    for node in chance.sample([node for node in tree.nodes.values() if node.parent], NODES):
        yield described(node.id) | {"parent": node.parent, "good": None}
    pairs = [
        (article, node)
        for article, nodes in filed
        for node in sorted(nodes - {tree.nodes[node].parent for node in nodes})
    ]
    for article, deepest in chance.sample(pairs, FILINGS):
        text = f"{article.title}\n{article.text}"
        yield described(deepest) | {"id": article.id, "article": text, "good": None}


if __name__ == "__main__":
    for line in sample(*build(Context())):
        print(orjson.dumps(line).decode())
