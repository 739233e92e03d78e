"""How well a facet tree matches the labels that editors gave the same articles."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from discovery.matrices import incidence
from es_mappings.records import Article
from es_mappings.tree import Tree
from indexer.sampling import spread
from indexer.terms import subject_key
from lexicon.folding import term_key

LEAST_ARTICLES = 20
COMPETING_NODES = 3000
_ARTICLES_CHECKED_FOR_WORDS = 2000

Labels = Mapping[str, Collection[str]]  # an article's labels, by their kind


@dataclass
class Measures:
    articles: int
    nodes: int
    label_f1: dict[str, float]  # by kind of label
    recall: dict[str, float]  # the share of the labels' names that are facet terms
    coverage: dict[str, float]  # by facet, the share of articles filed under it
    absent_from_text: float  # the share of an article's facet terms that it does not contain


def measure(
    tree: Tree,
    articles: Sequence[Article],
    filed: Sequence[Collection[str]],
    labels: Sequence[Labels],
) -> Measures:
    """`filed` has the ids of each article's nodes, with their ancestors."""
    sizes = Counter(node for nodes in filed for node in nodes)
    largest = sorted(sizes, key=lambda node: (-sizes[node], node))[:COMPETING_NODES]
    kinds = sorted({kind for found in labels for kind in found})
    by_kind = {kind: [found.get(kind, ()) for found in labels] for kind in kinds}
    scores = {kind: label_f1(largest, filed, gold) for kind, gold in by_kind.items()}
    return Measures(
        articles=len(articles),
        nodes=len(tree.nodes),
        label_f1={kind: score for kind, score in scores.items() if score is not None},
        recall={kind: _recall(tree, gold) for kind, gold in by_kind.items() if any(gold)},
        coverage={root.label: sizes[root.id] / len(articles) for root in tree.children(None)},
        absent_from_text=_absent_from_text(tree, articles, filed),
    )


def label_f1(
    nodes: Sequence[str], filed: Sequence[Collection[str]], gold: Sequence[Collection[str]]
) -> float | None:
    """Among labelled articles, the mean over frequent labels of the best F1 of any node."""
    counts = Counter(label for labels in gold for label in set(labels))
    frequent = [label for label, count in counts.items() if count >= LEAST_ARTICLES]
    if not frequent or not nodes:
        return 0.0 if frequent else None
    rows = [row for row, labels in enumerate(gold) if labels]

    def matrix(sets: Sequence[Collection[str]], columns: Sequence[str]) -> csr_array:
        places = {name: place for place, name in enumerate(columns)}
        held = ([places[name] for name in sets[row] if name in places] for row in rows)
        return incidence(held, len(places))

    truth, found = matrix(gold, frequent), matrix(filed, nodes)
    both = (truth.T @ found).toarray()
    return float(np.mean((2 * both / (truth.sum(axis=0)[:, None] + found.sum(axis=0))).max(axis=1)))


def _plain(name: str) -> str:
    return subject_key(term_key(name))


def _recall(tree: Tree, gold: Sequence[Collection[str]]) -> float:
    names = {_plain(name) for node in tree.nodes.values() for name in (node.label, *node.aliases)}
    wanted = {_plain(label) for labels in gold for label in labels}
    return len(wanted & names) / len(wanted)


def _absent_from_text(
    tree: Tree, articles: Sequence[Article], filed: Sequence[Collection[str]]
) -> float:
    absent = []
    for row in spread(range(len(articles)), _ARTICLES_CHECKED_FOR_WORDS):
        text = f" {_plain(f'{articles[row].title} {articles[row].text}')} "
        nodes = map(tree.nodes.__getitem__, filed[row])
        absent += [f" {_plain(node.label)} " not in text for node in nodes if node.parent]
    return sum(absent) / max(len(absent), 1)
