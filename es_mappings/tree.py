"""The facet tree of a corpus."""

from collections import defaultdict
from collections.abc import Iterable

from es_mappings.errors import EditError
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

    def find(self, name: str) -> str:
        """The id of the node with this id or label, or whose path ends as "Europe > Germany"."""
        if name in self.nodes:
            return name
        paths = {node: " > ".join(step.label for step in self.path(node)) for node in self.nodes}
        steps, wanted = {node: _steps(path) for node, path in paths.items()}, _steps(name)
        found = [node for node in steps if steps[node] == wanted]
        found = found or [node for node in steps if steps[node][-len(wanted) :] == wanted]
        if not found:
            raise EditError(f"There is no node {name[:100]!r}. Give its label, its path or its id.")
        if len(found) > 1:
            choices = "; ".join(f"{node} ({paths[node]})" for node in found[:5])
            raise EditError(
                f"Several nodes are named {name[:100]!r}. Give a path or an id: {choices}."
            )
        return found[0]

    def with_ancestors(self, node_ids: Iterable[str]) -> set[str]:
        """These nodes and all above them. Ids that are not in the tree are left out."""
        found: set[str] = set()
        for start in node_ids:
            current: str | None = start
            while current is not None and current in self.nodes and current not in found:
                found.add(current)
                current = self.nodes[current].parent
        return found


def _steps(path: str) -> list[str]:
    return [step.strip().casefold() for step in path.replace("›", ">").split(">")]
