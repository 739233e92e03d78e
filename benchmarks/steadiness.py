"""How many nodes a rebuild removes or moves after 1% more articles. No engine is needed.

    python -m benchmarks.steadiness FILE...

The later articles are the newest, and the rebuild is tried both from the last tree and afresh.
"""

import sys

from discovery.steadiness import LastTree
from es_mappings.records import Article, Node
from facetwire.context import Context
from indexer import pipeline
from indexer.progress import silent
from indexer.reading import read
from indexer.reading.entries import Accepted
from indexer.steps.arranging import last_tree
from indexer.steps.counting import count_in_memory


def build(articles: list[Article], last: LastTree) -> list[Node]:
    options = Context().options
    with pipeline.locally(sorted(articles, key=lambda one: one.key), options, silent) as fitter:
        return pipeline.discover(fitter, options, count_in_memory, last).model.nodes


def changes(before: list[Node], after: list[Node]) -> list[str]:
    """A node whose id redirects to another's counts as the same node."""
    heirs = {name: node for node in after for name in (*node.other_ids, node.id)}
    found = []
    for node in before:
        heir, parent = heirs.get(node.id), heirs.get(node.parent or "")
        if heir is None:
            found.append(f"gone: {node.id} ({node.count})")
        elif heir.parent != (parent and parent.id):
            found.append(f"moved: {node.id} ({node.count}), {node.parent} to {heir.parent}")
    return found


def main(files: list[str]) -> None:
    articles = [entry.article for entry in read(files) if isinstance(entry, Accepted)]
    articles.sort(key=lambda article: article.date or "")
    before = build(articles[: round(len(articles) / 1.01)], {})
    for name, last in ("From the last tree", last_tree(before, ())), ("Afresh", {}):
        found = changes(before, build(articles, last))
        print(f"{name}: {len(found)} of {len(before):,} nodes", *found, sep="\n  ", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
