"""The facet tree while it is being arranged."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from discovery.matrices import incidence
from discovery.shaping import ancestors
from indexer.analysis.findings import Findings
from indexer.terms import Concept, Term
from lexicon.folding import term_key


class Link(NamedTuple):
    """A term files its articles under a node, on the word of this extractor or resource."""

    node: str
    resource: str


@dataclass
class Candidate:
    label: str
    resource: str
    named: bool = False  # whether it is an important term itself, and not only context
    votes: int = 1  # how many of an article's terms must lead here


def node_id(facet: str, key: str | None = None) -> str:
    root = term_key(facet).replace(" ", "-") or "facet"
    return root if key is None else f"{root}:{key.replace(' ', '-')}"


class Draft:
    def __init__(self, findings: Findings) -> None:
        self.findings = findings
        self.nodes: dict[str, Candidate] = {}
        self.parents: dict[str, str | None] = {}
        self.links: dict[Term, list[Link]] = defaultdict(list)

    def add_path(self, facet: str, path: Iterable[Concept], resource: str) -> str:
        """Add what is missing of a path, and return its end. A node keeps its first parent."""
        node = self.add(node_id(facet), facet, None, resource)
        for concept in path:
            node = self.add(node_id(facet, concept.key), concept.label, node, resource)
        return node

    def add(self, node: str, label: str, parent: str | None, resource: str) -> str:
        if node not in self.nodes:
            self.nodes[node], self.parents[node] = Candidate(label, resource), parent
        return node

    def add_leaf(self, term: Term, parent: str, resource: str) -> str:
        """Give the term a node of its own."""
        facet = parent.partition(":")[0]
        node = self.add(node_id(facet, term.key), term.label, parent, resource)
        self.nodes[node].named = True
        self.links[term].append(Link(node, resource))
        return node

    def reshape(self, parents: Mapping[str, str | None]) -> None:
        """Adopt a forest of some of the nodes. A lost node's articles pass to an ancestor."""
        for term, links in self.links.items():
            heirs = (
                (
                    next((n for n in (node, *ancestors(self.parents, node)) if n in parents), None),
                    by,
                )
                for node, by in links
            )
            self.links[term] = [Link(node, by) for node, by in heirs if node and parents[node]]
        self.parents = dict(parents)
        self.nodes = {node: self.nodes[node] for node in parents}

    def articles(self) -> csr_array:
        """Articles by nodes, in the order of `nodes`, with ancestors."""
        places = {node: place for place, node in enumerate(self.nodes)}
        direct = incidence(
            (
                [places[link.node] for link in self.links.get(term, ())]
                for term in self.findings.terms
            ),
            len(places),
        )
        lineages = incidence(
            (
                map(places.__getitem__, (node, *ancestors(self.parents, node)))
                for node in self.nodes
            ),
            len(places),
        )
        filed = self.findings.matrix @ direct
        votes = np.array([candidate.votes for candidate in self.nodes.values()])
        filed.data = (filed.data >= votes[filed.indices]).astype(np.float32)
        filed.eliminate_zeros()
        filed = filed @ lineages
        filed.data[:] = 1
        return filed

    def sizes(self) -> dict[str, int]:
        return self.sizes_in(self.articles())

    def sizes_in(self, articles: csr_array) -> dict[str, int]:
        counts = np.bincount(articles.indices, minlength=len(self.nodes))
        return dict(zip(self.nodes, counts.tolist(), strict=True))
