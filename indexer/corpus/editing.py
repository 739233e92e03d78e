"""From what an admin asks for to a committed edit."""

from dataclasses import replace

from es_mappings.administration import Action, ArticleAction, Edit
from es_mappings.errors import EditError
from es_mappings.indices import article_id
from indexer.corpus import versions
from indexer.corpus.build import CompileQuery
from indexer.corpus.curation import Curated
from indexer.corpus.transaction import Transaction, now


def edit(
    transaction: Transaction, action: Action | ArticleAction, node: str, value: str | None
) -> Edit:
    curated = transaction.curated()
    node = curated.find(node)
    if action in ("file", "unfile"):
        value = _correctable(transaction, curated, value or "", action, node)
    elif action == "rename":
        value = " ".join((value or "").split())
    else:
        value = curated.find(value) if value and action in ("merge", "move") else None
    return _commit(transaction, curated, Edit(0, action, node, value, "", now()))


def make(
    transaction: Transaction,
    label: str,
    parent: str,
    query: str | None,
    compile_query: CompileQuery,
) -> Edit:
    label = " ".join(label.split())
    query = " ".join((query or "").split()) or '"' + label.replace('"', "") + '"'
    curated, build = transaction.curated(), transaction.live_build()
    parent = curated.find(parent)
    node = f"{curated.tree.path(parent)[0].id}:made-{transaction.ledger.edits_made + 1}"
    made = Edit(0, "make", node, label, "", now(), parent, query)
    curated.describe(made)
    # A query that cannot run must fail now, and not in every later writer.
    build.client.count(index=build.index("search"), query=compile_query(build.published(), query))
    return _commit(transaction, curated, made)


def undo(transaction: Transaction, edit_id: int | None) -> Edit:
    ledger = transaction.ledger
    chosen = [made for made in ledger.edits if edit_id in (None, made.id)]
    if not chosen:
        which = "edit" if edit_id is None else f"edit {edit_id}"
        raise EditError(f"The corpus {transaction.store.corpus.name!r} has no {which} to undo.")
    rest = [made for made in ledger.edits if made != chosen[-1]]
    transaction.commit_edits(transaction.curated(), rest, ledger.edits_made)
    return chosen[-1]


def _correctable(
    transaction: Transaction, curated: Curated, name: str, action: str, node: str
) -> str:
    """The key of the article, if it can be filed under the node or unfiled from it."""
    (version,) = versions.find(transaction.store, transaction.ledger, [name])
    key, label = version["key"], curated.tree.nodes[node].label
    if version["status"] != "stored":
        raise EditError(f"The article {key!r} is not published.")
    both = [{"ids": {"values": [article_id(key)]}}, {"term": {"facets": node}}]
    filed = any(transaction.live_build().ids({"bool": {"filter": both}}))
    if filed == (action == "file"):
        raise EditError(f'The article is {"already" if filed else "not"} under "{label}".')
    return key


def _commit(transaction: Transaction, curated: Curated, made: Edit) -> Edit:
    ledger = transaction.ledger
    made = replace(made, id=ledger.edits_made + 1, description=curated.describe(made))
    curated.check_new(made)
    transaction.commit_edits(curated, [*ledger.edits, made], made.id)
    return made
