"""An admin's edits, replayed on the nodes that a build discovered."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from es_mappings.administration import Action, Edit
from es_mappings.errors import EditError
from es_mappings.records import Node
from es_mappings.tree import Tree

MAX_LABEL_LENGTH = 200


class Curated:
    """The tree after the edits. An edit that does not fit this build's nodes lies dormant."""

    def __init__(self, discovered: Sequence[Node], edits: Iterable[Edit]) -> None:
        self.discovered = discovered
        renamed = {other: node.id for node in discovered for other in node.other_ids}
        self.redirects = dict(renamed)
        self.applied: set[int] = set()
        self._nodes = {node.id: replace(node) for node in discovered}
        self._hidden: set[str] = set()
        self._lineages: dict[str, frozenset[str]] = {}
        for made in edits:
            edit = replace(made, node=renamed.get(made.node, made.node))
            try:
                self.describe(edit.action, edit.node, edit.value)
            except EditError:
                continue
            self._apply(edit)

    @cached_property
    def tree(self) -> Tree:
        """Hidden nodes included. Parents come before children, and pinned nodes first."""
        unordered = Tree(sorted(self._nodes.values(), key=lambda node: not node.pinned))

        def walk(parent: str | None) -> Iterator[Node]:
            for node in unordered.children(parent):
                yield node
                yield from walk(node.id)

        return Tree(walk(None))

    @cached_property
    def hidden(self) -> list[str]:
        """The hidden nodes and all below them."""
        return [node for node in self._nodes if not self._hidden.isdisjoint(self.lineage(node))]

    def lineage(self, node_id: str) -> frozenset[str]:
        """Every node that holds an article filed under this discovered node."""
        if node_id not in self._lineages:
            target = self.redirects.get(node_id, node_id)
            self._lineages[node_id] = frozenset(self.tree.with_ancestors([target]))
        return self._lineages[node_id]

    def facets(self, node_ids: Iterable[str]) -> list[str]:
        return sorted(set().union(*map(self.lineage, node_ids)))

    def find(self, name: str) -> str:
        """The id of the node with this id or label, or whose path ends as "Europe > Germany"."""
        if name in self._nodes:
            return name
        wanted = [label.strip().casefold() for label in name.split(">")]
        paths = {
            node.id: [step.label for step in self.tree.path(node.id)]
            for node in self._nodes.values()
            if node.label.casefold() == wanted[-1]
        }
        found = [
            node_id
            for node_id, path in paths.items()
            if [label.casefold() for label in path[-len(wanted) :]] == wanted
        ]
        if not found:
            raise EditError(f"There is no node {name!r}. `facetwire facets --ids` lists them.")
        if len(found) > 1:
            choices = "; ".join(f"{node} ({' > '.join(paths[node])})" for node in found)
            raise EditError(f"Several nodes are called {name!r}. Give the id of one: {choices}")
        return found[0]

    def describe(self, action: Action, node_id: str, value: str | None) -> str:
        """What the edit would do, in words. Raises EditError if it does not fit the tree."""
        node = self._node(node_id)
        name = f'"{node.label}"'
        if action == "rename":
            if not value or len(value) > MAX_LABEL_LENGTH or not value.isprintable():
                raise EditError(f"A label needs 1 to {MAX_LABEL_LENGTH} printable characters.")
            return f'Rename {name} to "{value}"'
        if action in ("hide", "pin"):
            if node.pinned if action == "pin" else node_id in self._hidden:
                raise EditError(f"{name} is already {'pinned' if action == 'pin' else 'hidden'}.")
            return f"{action.capitalize()} {name}"
        if value is None:
            if action == "merge":
                raise EditError(f"Name the node to merge {name} into.")
            return f"Move {name} to the top level"
        target = self._node(self.redirects.get(value, value))
        preposition = "into" if action == "merge" else "under"
        if node_id in self._ancestry(target):
            raise EditError(f"Cannot {action} {name} {preposition} itself or a node below it.")
        return f'{action.capitalize()} {name} {preposition} "{target.label}"'

    def _apply(self, edit: Edit) -> None:
        node = self._nodes[edit.node]
        target = edit.value and self.redirects.get(edit.value, edit.value)
        match edit.action:
            case "rename":
                node.label, node.aliases = str(edit.value), [*node.aliases, node.label]
            case "hide":
                self._hidden.add(node.id)
            case "pin":
                node.pinned = True
            case "move":
                node.parent = target
            case "merge":
                self._merge(node, self._nodes[str(target)])
        self.applied.add(edit.id)

    def _merge(self, node: Node, target: Node) -> None:
        del self._nodes[node.id]
        target.aliases = [*target.aliases, node.label, *node.aliases]
        for child in self._nodes.values():
            if child.parent == node.id:
                child.parent = target.id
        merged = [old for old, new in self.redirects.items() if new == node.id]
        self.redirects.update(dict.fromkeys([*merged, node.id], target.id))

    def _node(self, node_id: str) -> Node:
        if node_id not in self._nodes:
            raise EditError(f"There is no node {node_id!r} in the tree.")
        return self._nodes[node_id]

    def _ancestry(self, node: Node) -> Iterator[str]:
        yield node.id
        if node.parent is not None:
            yield from self._ancestry(self._nodes[node.parent])
