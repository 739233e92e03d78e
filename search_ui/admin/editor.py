"""The tree editor: rename, hide, merge, move and pin, and undo."""

import heapq
from typing import NamedTuple, cast, get_args

from flask import jsonify, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from es_mappings import published
from es_mappings.administration import Action, Edit
from es_mappings.errors import CorpusBusyError, EditError, FacetwireError
from es_mappings.indices import Corpus
from es_mappings.records import Node
from es_mappings.tree import Tree
from search_ui.admin.context import admin, wants_json

SIBLINGS_SHOWN = 40
MATCHES_SHOWN = 100
TARGETS_SUGGESTED = 2000
_ARROW = " › "


class Branch(NamedTuple):
    """A node as the outline shows it. Only those on the way to the chosen node are open."""

    node: Node
    children: list["Branch"] | None
    more: int  # children that are not shown


def tree(name: str) -> ResponseReturnValue:
    if wants_json():
        edits = admin().backend.edits(Corpus(name))
        return jsonify(edits=[{**vars(edit), "applies": applies} for edit, applies in edits])
    return _editor(name, request.args.get("node", ""))


def edit(name: str) -> ResponseReturnValue:
    corpus = Corpus(name)
    action, node = request.form.get("action", ""), request.form.get("node", "")
    value = request.form.get("value", "").strip() or None
    try:
        if action not in get_args(Action):
            raise EditError(f"The action is one of: {', '.join(get_args(Action))}.")
        # With no target, a move makes a facet. The page has a button of its own for that.
        typed = request.form.get("value")
        if action == "move" and not value and (typed or (typed == "" and not wants_json())):
            raise EditError("Name the node to move it under.")
        made = admin().backend.edit(corpus, cast(Action, action), node, value)
    except (EditError, CorpusBusyError) as error:
        return _refusal(name, node, error)
    return _made(name, made)


def make(name: str) -> ResponseReturnValue:
    label, parent, query = (request.form.get(f, "").strip() for f in ("label", "parent", "query"))
    try:
        made = admin().backend.make(Corpus(name), label, parent, query or None)
    except FacetwireError as error:
        return _refusal(name, parent, error)
    return _made(name, made)


def undo(name: str, edit_id: int) -> ResponseReturnValue:
    try:
        undone = admin().backend.undo(Corpus(name), edit_id)
    except (EditError, CorpusBusyError) as error:
        return _refusal(name, "", error)
    if wants_json():
        return jsonify(undone)
    return redirect(url_for("admin.tree", name=name, node=undone.node, undone=1), 303)


def _made(name: str, made: Edit) -> ResponseReturnValue:
    if wants_json():
        return jsonify(made), 201
    return redirect(url_for("admin.tree", name=name, node=made.node, made=made.id), 303)


def _refusal(name: str, node: str, error: Exception) -> ResponseReturnValue:
    if wants_json():
        raise error
    return _editor(name, node, str(error)), 409 if isinstance(error, CorpusBusyError) else 400


def _editor(name: str, node_id: str, problem: str | None = None) -> str:
    corpus = Corpus(name)
    live = published.current(admin().client, corpus)
    whole = live.whole_tree
    node = whole.nodes.get(live.redirects.get(node_id, node_id))
    path = whole.path(node.id) if node else []
    edits = admin().backend.edits(corpus)
    words = request.args.get("q", "").strip().casefold()
    matches = [each for each in whole.nodes.values() if words and words in each.label.casefold()]
    return render_template(
        "admin/tree.html",
        name=name,
        problem=problem,
        tree=whole,
        visible=live.tree.nodes,
        node=node,
        path=path,
        outline=_outline(whole, None, [step.id for step in path])[0],
        matches=heapq.nlargest(MATCHES_SHOWN, matches, key=lambda each: each.count),
        match_count=len(matches),
        targets=suggested_targets(live.tree, whole, node) if node else [],
        edits=edits[::-1],
        own_edits={each.action: each for each, _ in edits if node and each.node == node.id},
        made=next((each for each, _ in edits if str(each.id) == request.args.get("made")), None),
    )


def _outline(whole: Tree, parent: str | None, way: list[str]) -> tuple[list[Branch], int]:
    children = whole.children(parent)
    everything = parent is None or (parent == way[-1] and "all" in request.args)
    branches = [
        Branch(child, *_outline(whole, child.id, way))
        if child.id in way
        else Branch(child, None, 0)
        for place, child in enumerate(children)
        if everything or place < SIBLINGS_SHOWN or child.id in way
    ]
    return branches, len(children) - len(branches)


def _spelt(whole: Tree, node: Node) -> str:
    return _ARROW.join(step.label for step in whole.path(node.id))


def suggested_targets(visible: Tree, whole: Tree, chosen: Node | None = None) -> list[str]:
    """The paths of the largest nodes that are neither the chosen one nor below it."""
    others = (node for node in visible.nodes.values() if chosen not in whole.path(node.id))
    largest = heapq.nlargest(TARGETS_SUGGESTED, others, key=lambda node: node.count)
    return sorted(_spelt(whole, node) for node in largest)
