"""A facet tree while it is being arranged. Each step makes a new draft from the last."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from discovery.matrices import incidence
from discovery.shaping import Forest, ancestors, children, keep


@dataclass(frozen=True)
class Policy:
    """What a source of paths declares about them."""

    # They are not made for browsing, like WordNet's: each concept must pass the shift test, and
    # they place only the terms that no other source does.
    strict: bool = False
    # Their concepts only divide lists of terms, and go where there is little to divide.
    groups: bool = False
    # They are guesses from the corpus, so a rebuild keeps a term's last parent if it can.
    estimated: bool = False
    # By facet id, the length up to which a group's list needs no narrower groups.
    short_lists: Mapping[str, int] = field(default_factory=dict)
    # Ids of the nodes that readers expect, such as countries. They need fewer articles.
    major: Collection[str] = ()


class PathStep(NamedTuple):
    id: str
    label: str


class Placement(NamedTuple):
    """A term's articles belong at the end of this path, which starts at a facet."""

    path: tuple[PathStep, ...]
    source: str
    named: bool = False  # whether the last heading is the term itself, as articles name it
    policy: Policy = Policy()
    votes: int = 1  # how many of an article's terms must lead to the last heading


class Link(NamedTuple):
    """A term assigns its articles to a node, on the word of this source."""

    node: str
    source: str


class DraftNode(NamedTuple):
    label: str
    parent: str | None
    policy: Policy
    named: bool = False
    votes: int = 1


@dataclass(frozen=True)
class Draft:
    matrix: csr_array  # articles by terms
    nodes: Mapping[str, DraftNode]  # by id
    links: Sequence[Sequence[Link]]  # for each term
    major: frozenset[str] = frozenset()

    @cached_property
    def parents(self) -> Forest:
        return {node: candidate.parent for node, candidate in self.nodes.items()}

    @cached_property
    def children(self) -> Mapping[str | None, list[str]]:
        return children(self.parents)

    @cached_property
    def articles(self) -> csr_array:
        """Articles by nodes, in the order of `nodes`. A node has its descendants' articles."""
        columns = {node: column for column, node in enumerate(self.nodes)}
        direct = ([columns[link.node] for link in links] for links in self.links)
        lineages = ([columns[one] for one in (node, *self.above(node))] for node in self.nodes)
        assigned = self.matrix @ incidence(direct, len(columns))
        votes = np.array([candidate.votes for candidate in self.nodes.values()])
        assigned.data = (assigned.data >= votes[assigned.indices]).astype(np.float32)
        assigned.eliminate_zeros()
        assigned = assigned @ incidence(lineages, len(columns))
        assigned.data[:] = 1
        return assigned

    @cached_property
    def sizes(self) -> Mapping[str, int]:
        counts = np.bincount(self.articles.indices, minlength=len(self.nodes))
        return dict(zip(self.nodes, counts.tolist(), strict=True))

    def above(self, node: str) -> list[str]:
        """From the parent up to the facet."""
        return [*ancestors(self.parents, node)]

    def reshaped(self, parents: Forest) -> "Draft":
        """With this forest of some of the nodes. A lost node's articles pass to an ancestor."""
        heirs = {
            node: next((one for one in (node, *self.above(node)) if parents.get(one)), None)
            for node in self.nodes
        }
        return replace(
            self,
            nodes={node: self.nodes[node]._replace(parent=parents[node]) for node in parents},
            links=[
                [Link(heir, source) for node, source in links if (heir := heirs[node])]
                for links in self.links
            ],
        )

    def keeping(self, wanted: Callable[[str], bool]) -> "Draft":
        return self.reshaped(keep(self.parents, wanted))


def first_draft(matrix: csr_array, placements: Iterable[Sequence[Placement]]) -> Draft:
    """Every path of every term, merged. A node keeps the first parent that it is given."""
    nodes: dict[str, DraftNode] = {}
    links, policies = [], {}
    for of_term in placements:
        for path, source, named, policy, votes in of_term:
            policies[source], parent = policy, None
            for node, label in path:
                nodes.setdefault(node, DraftNode(label, parent, policy))
                parent = node
            if named or votes > 1:
                nodes[path[-1].id] = nodes[path[-1].id]._replace(named=named, votes=votes)
        links.append([Link(one.path[-1].id, one.source) for one in of_term])
    major = frozenset[str]().union(*(policy.major for policy in policies.values()))
    return Draft(matrix, nodes, links, major)
