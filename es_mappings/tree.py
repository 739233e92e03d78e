"""The facet tree of a corpus."""

from collections import defaultdict
from collections.abc import Iterable

from es_mappings.records import Node


class Tree:
    """Nodes by id, with their links. Facets and siblings keep the order they were given in."""

    def __init__(self, nodes: Iterable[Node]) -> None:
        self.nodes = {node.id: node for node in nodes}
        self._children: dict[str | None, list[Node]] = defaultdict(list)
        for node in self.nodes.values():
            self._children[node.parent].append(node)

    def children(self, node_id: str | None) -> list[Node]:
        """The children of a node, or the facets for `None`."""
        return self._children.get(node_id, [])

    def path(self, node_id: str) -> list[Node]:
        """The nodes from the facet down to this one."""
        node = self.nodes[node_id]
        return [node] if node.parent is None else [*self.path(node.parent), node]

    def with_ancestors(self, node_ids: Iterable[str]) -> set[str]:
        """These nodes and all above them. Ids that are not in the tree are left out."""
        found: set[str] = set()
        for start in node_ids:
            current: str | None = start
            while current is not None and current in self.nodes and current not in found:
                found.add(current)
                current = self.nodes[current].parent
        return found
