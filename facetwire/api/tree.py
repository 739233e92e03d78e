"""A facet tree as JSON, as text and as HTML."""

from collections.abc import Iterator
from html import escape
from typing import Any

from es_mappings.tree import Tree

Branch = dict[str, Any]


class FacetTree(list[Branch]):
    """The facets, each with `id`, `label`, `count` and `children`. Empty nodes are left out."""

    @classmethod
    def of(cls, tree: Tree, depth: int | None = None) -> "FacetTree":
        return cls(_branches(tree, None, depth or len(tree.nodes)))

    def lines(self, ids: bool = False) -> list[str]:
        return [*_lines(self, ids, "")]

    def __repr__(self) -> str:
        return "\n".join(self.lines()) or "[]"

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        printer.text(repr(self))

    def _repr_html_(self) -> str:
        return "".join(_html(facet, " open") for facet in self) or "No facets were found."


def _branches(tree: Tree, parent: str | None, depth: int) -> list[Branch]:
    return [
        {
            "id": node.id,
            "label": node.label,
            "count": node.count,
            "children": _branches(tree, node.id, depth - 1),
        }
        for node in tree.children(parent)
        if node.count and depth
    ]


def _lines(branches: list[Branch], ids: bool, indent: str) -> Iterator[str]:
    for branch in branches:
        line = f"{indent}{branch['label']} ({branch['count']:,})"
        yield f"{line}  [{branch['id']}]" if ids else line
        yield from _lines(branch["children"], ids, indent + "  ")


def _html(branch: Branch, state: str = "") -> str:
    line = f"{escape(branch['label'])} <small>{branch['count']:,}</small>"
    if not branch["children"]:
        return f'<div style="margin-left:1em">{line}</div>'
    below = "".join(map(_html, branch["children"]))
    return (
        f'<details{state}><summary style="display:list-item">{line}</summary>'
        f'<div style="margin-left:1.2em">{below}</div></details>'
    )
