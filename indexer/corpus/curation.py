"""An admin's edits, replayed on the nodes that a build discovered."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from es_mappings.administration import Edit
from es_mappings.errors import EditError
from es_mappings.published import Gone
from es_mappings.records import Node
from es_mappings.tree import Tree

MAX_LABEL_LENGTH = 200


class Curated:
    """The tree after the edits. An edit that does not fit this build's nodes lies dormant."""

    def __init__(
        self,
        discovered: Sequence[Node],
        edits: Iterable[Edit],
        gone: Mapping[str, Gone] | None = None,
    ) -> None:
        self.discovered, self.edits, self.gone = discovered, list(edits), gone or {}
        self._nodes = {node.id: replace(node) for node in discovered}
        renamed = {o: n.id for n in discovered for o in n.other_ids if o not in self._nodes}
        self.redirects = dict(renamed)
        self.sources = list(self._nodes)  # the nodes that reasons can name
        self.applied: set[int] = set()
        self.edited: set[str] = set()
        self.filled_by_hand: set[str] = set()  # edits have put articles or nodes in these
        self.corrections: dict[str, list[tuple[str, str]]] = {}  # by key: an action and a node
        self.queries: dict[str, str] = {}  # of the nodes that were made by hand
        self._hidden: set[str] = set()
        self._lineages: dict[str, frozenset[str]] = {}
        for made in self.edits:
            edit = replace(made, node=renamed.get(made.node, made.node))
            try:
                self.describe(edit)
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

    def facets_of(self, document: Mapping[str, Any]) -> list[str]:
        """A search document's facets, from its reasons and the corrections of its article."""
        node_ids = [reason[0] for reason in document["reasons"]]
        for action, node_id in self.corrections.get(document["key"], ()):
            if action == "file":
                node_ids.append(node_id)
            else:
                unwanted = self.redirects.get(node_id, node_id)
                node_ids = [each for each in node_ids if unwanted not in self.lineage(each)]
        return self.facets(node_ids)

    def find(self, name: str) -> str:
        return self.tree.find(name)

    def describe(self, edit: Edit) -> str:
        """What the edit would do, in words. Raises EditError if it does not fit the tree."""
        action, value = edit.action, edit.value
        if action in ("rename", "make") and not (
            value and len(value) <= MAX_LABEL_LENGTH and value.isprintable()
        ):
            raise EditError(f"A label needs 1 to {MAX_LABEL_LENGTH} printable characters.")
        if action == "make":
            return f'Make "{value}" under "{self._target(edit.parent).label}", for: {edit.query}'
        node = self._target(edit.node) if action in ("file", "unfile") else self._node(edit.node)
        name = f'"{node.label}"'
        if action in ("file", "unfile"):
            return f"{action.capitalize()} {value} {'under' if action == 'file' else 'from'} {name}"
        if action == "rename":
            return f'Rename {name} to "{value}"'
        if action in ("hide", "pin"):
            if node.pinned if action == "pin" else node.id in self._hidden:
                raise EditError(f"{name} is already {'pinned' if action == 'pin' else 'hidden'}.")
            return f"{action.capitalize()} {name}"
        if value is None:
            if action == "merge":
                raise EditError(f"Name the node to merge {name} into.")
            return f"Move {name} to the top level"
        target = self._target(value)
        preposition = "into" if action == "merge" else "under"
        if node.id in self._ancestry(target):
            raise EditError(f"Cannot {action} {name} {preposition} itself or a node below it.")
        return f'{action.capitalize()} {name} {preposition} "{target.label}"'

    def check_new(self, edit: Edit) -> None:
        """Refuse an edit that fits, but would take articles from readers or confuse them."""
        action = edit.action
        if action in ("hide", "pin", "unfile"):
            return
        node = self._nodes.get(edit.node)
        above = node.parent if node else None
        parent = {"make": edit.parent, "file": edit.node, "rename": above}.get(action, edit.value)
        if (
            action != "rename"
            and parent in self.hidden
            and edit.node not in self._hidden - {parent}
        ):
            raise EditError(
                f'"{self._target(parent).label}" is hidden, so readers would see nothing that is '
                "put there. Undo the edit that hid it first."
            )
        children = self.tree.children(edit.node)
        if node and action == "move" and parent is None and not children:
            raise EditError(
                f'"{node.label}" has no nodes below it, so as a facet it would offer nothing to '
                "pick. Move some under it first."
            )
        arriving = {
            "merge": [child.label for child in children],
            "move": [node.label] if node else [],
            "file": [],
        }.get(action, [str(edit.value)])
        taken = {n.label.casefold() for n in self.tree.children(parent) if n.id != edit.node}
        for label in arriving:
            if label.casefold() in taken:
                raise EditError(
                    f'There would be two nodes called "{label}" side by side. '
                    "Merge them, or rename one first."
                )

    def _apply(self, edit: Edit) -> None:
        self.applied.add(edit.id)
        if edit.action == "make":
            parent = self._target(edit.parent).id
            self._nodes[edit.node] = Node(edit.node, str(edit.value), parent)
            self.sources.append(edit.node)
            self.queries[edit.node] = str(edit.query)
            self._fills(parent)
            return
        node = self._target(edit.node)
        self.edited.add(node.id)
        match edit.action:
            case "rename":
                node.label, node.aliases = str(edit.value), [*node.aliases, node.label]
            case "hide":
                self._hidden.add(node.id)
            case "pin":
                node.pinned = True
            case "move":
                node.parent = self._fills(self._target(edit.value).id) if edit.value else None
            case "merge":
                self._merge(node, self._nodes[self._fills(self._target(edit.value).id)])
            case "file" | "unfile":
                self.corrections.setdefault(str(edit.value), []).append((edit.action, node.id))
                if edit.action == "file":
                    self._fills(node.id)

    def _fills(self, node_id: str) -> str:
        self.edited.add(node_id)
        self.filled_by_hand.add(node_id)
        return node_id

    def _target(self, node_id: str | None) -> Node:
        return self._node(self.redirects.get(str(node_id), str(node_id)))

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
