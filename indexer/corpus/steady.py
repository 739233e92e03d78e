"""What a build owes to the one before it: its edited nodes stay, and its links lead somewhere."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from es_mappings import paging
from es_mappings.administration import Edit, Report
from es_mappings.published import Gone
from es_mappings.records import Node, Reason
from es_mappings.tree import Tree
from indexer.corpus.batches import batches
from indexer.corpus.build import Build, Reasons
from indexer.corpus.curation import Curated

_GONE_KEPT = 10_000


def continued(
    previous: Build | None, build: Build, found: list[Node], edits: Sequence[Edit], page_size: int
) -> tuple[Curated, Reasons]:
    """The new build's tree, and the reasons that its articles need for the nodes carried over."""
    if previous is None:
        return Curated(found, edits), {}
    old = previous.curated(edits)
    old_tree = Tree(old.discovered)
    nodes = {node.id: replace(node) for node in found}
    present = {other: node.id for node in found for other in (*node.other_ids, node.id)}
    present |= {node_id: node_id for node_id in nodes}
    for node in old.discovered:
        if heir := nodes.get(present.get(node.id, "")):
            inherited = [other for other in node.other_ids if other not in present]
            heir.other_ids = [*heir.other_ids, *inherited]

    missing = [n.id for n in old.discovered if n.id in old.edited and n.id not in present]
    reasons = _old_filings(previous, build, old, missing, page_size)
    filled = {reason.node for listed in reasons.values() for reason in listed} | old.filled_by_hand
    for node_id in (node_id for node_id in missing if node_id in filled):
        parent = None
        for step in old_tree.path(node_id):
            if step.id not in present and (step.id == node_id or parent is None):
                nodes[step.id], present[step.id] = replace(step, parent=parent), step.id
            parent = present.get(step.id, parent)
        for child in old_tree.children(node_id):
            _put_back(nodes, present, old_tree, child.id)

    hidden = set(Curated(list(nodes.values()), edits).hidden)
    for node_id in old.hidden:
        if node_id in old_tree.nodes and present.get(node_id) not in hidden:
            _put_back(nodes, present, old_tree, node_id)

    shown = previous.published().tree.nodes
    gone = {key: value for key, value in old.gone.items() if key not in present}
    for node in old.discovered:
        if node.id not in present and (was := shown.get(old.redirects.get(node.id, node.id))):
            # A node that removals had emptied leaves no words behind.
            leads_to = was.parent if was.id == node.id else was.id
            went = Gone(was.label if was.count else "", leads_to)
            gone |= dict.fromkeys([node.id, *node.other_ids], went)
    kept = dict(list(gone.items())[-_GONE_KEPT:])
    return Curated(list(nodes.values()), edits, kept), reasons


def report_changes(previous: Build, build: Build, curated: Curated, report: Report) -> None:
    old, new = previous.published(), build.published()
    before = {node.id: node for node in old.tree.nodes.values() if node.count}
    after = {node.id: node for node in new.tree.nodes.values() if node.count}
    heirs = {node_id: new.resolve(node_id) for node_id in before}

    def path(tree: Tree, node_id: str) -> str:
        return " > ".join(node.label for node in tree.path(node_id))

    for node in before.values():
        if (heir := after.get(heirs[node.id] or "")) is None:
            report.nodes_gone.append(path(old.tree, node.id))
        elif heir.parent != heirs.get(node.parent or "") or (node.parent and not heir.parent):
            report.nodes_moved.append(path(new.tree, heir.id))
    inherited = set(heirs.values())
    report.nodes_added = [path(new.tree, node_id) for node_id in after if node_id not in inherited]
    lapsed = previous.curated(curated.edits).applied - curated.applied
    report.lapsed_edits = [f"{e.id}: {e.description}" for e in curated.edits if e.id in lapsed]


def _put_back(nodes: dict[str, Node], present: dict[str, str], old: Tree, node_id: str) -> None:
    """Give a node its nearest old ancestor for a parent, unless that would make a cycle."""
    above = [present[step.id] for step in old.path(node_id)[:-1] if step.id in present]
    if node_id not in present or not above:
        return
    ancestor: str | None = above[-1]
    while ancestor and ancestor != present[node_id]:
        ancestor = nodes[ancestor].parent
    if ancestor is None:
        nodes[present[node_id]].parent = above[-1]


def _old_filings(
    previous: Build, build: Build, old: Curated, node_ids: list[str], page_size: int
) -> Reasons:
    """For each article that is in both builds, why the old one had it under these nodes."""
    if not node_ids:
        return {}
    tree, wanted = Tree(old.discovered), set(node_ids)
    found: Reasons = defaultdict(list)
    # An edit may have moved a child away, with its articles.
    below = [node.id for node in old.discovered if wanted & tree.with_ancestors([node.id])]
    query = {"terms": {"facets": [old.redirects.get(node_id, node_id) for node_id in below]}}
    index = previous.index("search")
    for hit in paging.scan(build.client, index, page_size, query=query, source=["reasons"]):
        for reason in (Reason(*stored) for stored in hit["_source"]["reasons"]):
            holders = wanted & tree.with_ancestors([reason.node])
            found[hit["_id"]] += [reason._replace(node=holder) for holder in sorted(holders)]
    return {
        article: found[article]
        for ids in batches(found, 5000)
        for article in build.ids({"ids": {"values": ids}})
        if found[article]
    }
