"""Editing the facet tree."""

import click

from es_mappings.administration import Action, ArticleAction, Edit
from es_mappings.indices import Corpus
from facetwire.commands.options import echo_json, json_option, printable
from facetwire.context import Context, corpus_option
from indexer.corpus import health


@click.group()
def edit() -> None:
    """Change the facet tree, or where one article is filed.

    A NODE is an id, a label, or the end of a path such as "Europe > Georgia". Edits show at once,
    survive `add` and `reindex`, and can be undone.
    """


@edit.command()
@corpus_option
@click.argument("node")
@click.argument("label")
def rename(corpus: Corpus, node: str, label: str) -> None:
    """Give a node another label."""
    _edit(corpus, "rename", node, label)


@edit.command()
@corpus_option
@click.argument("node")
def hide(corpus: Corpus, node: str) -> None:
    """Hide a node and all below it. Its articles stay under the nodes above."""
    _edit(corpus, "hide", node)


@edit.command()
@corpus_option
@click.argument("node")
@click.argument("target")
def merge(corpus: Corpus, node: str, target: str) -> None:
    """Give a node's articles and children to TARGET. Links to the node lead there."""
    _edit(corpus, "merge", node, target)


@edit.command()
@corpus_option
@click.argument("node")
@click.argument("parent", required=False)
@click.option("--top", is_flag=True, help="Make it a facet of its own.")
def move(corpus: Corpus, node: str, parent: str | None, top: bool) -> None:
    """Put a node, with all below it, under PARENT."""
    if bool(parent) == top:
        raise click.UsageError("Give either PARENT or --top.")
    _edit(corpus, "move", node, parent)


@edit.command()
@corpus_option
@click.argument("node")
def pin(corpus: Corpus, node: str) -> None:
    """Keep a node first among its siblings."""
    _edit(corpus, "pin", node)


@edit.command()
@corpus_option
@click.argument("label")
@click.argument("parent")
@click.option("--query", metavar="SEARCH", help="Finds its articles.  [default: the label, quoted]")
@click.pass_obj
def make(context: Context, corpus: Corpus, label: str, parent: str, query: str | None) -> None:
    """Make a node under PARENT, for a name or a saved search. New articles join it too."""
    _echo(context.writer(corpus).make(label, parent, query))


@edit.command()
@corpus_option
@click.argument("article")
@click.argument("node")
def file(corpus: Corpus, article: str, node: str) -> None:
    """Put one article, named by its key or its id on the site, under a node."""
    _edit(corpus, "file", node, article)


@edit.command()
@corpus_option
@click.argument("article")
@click.argument("node")
def unfile(corpus: Corpus, article: str, node: str) -> None:
    """Take one article out of a node and all below it."""
    _edit(corpus, "unfile", node, article)


@edit.command()
@corpus_option
@click.argument("number", type=int, required=False)
@click.pass_obj
def undo(context: Context, corpus: Corpus, number: int | None) -> None:
    """Take back the edit with this NUMBER, or the latest."""
    undone = context.writer(corpus).undo(number)
    click.echo(printable(f"Undid edit {undone.id}: {undone.description}"))


@edit.command("list")
@corpus_option
@json_option
@click.pass_obj
def list_edits(context: Context, corpus: Corpus, as_json: bool) -> None:
    """List the edits, oldest first."""
    edits = health.edits(context.client, corpus)
    if as_json:
        return echo_json([vars(made) | {"applies": applies} for made, applies in edits])
    for made, applies in edits:
        note = "" if applies else " (dormant: it does not fit the present tree)"
        click.echo(printable(f"{made.id:>3}  {made.made[:10]}  {made.description}{note}"))


@click.pass_obj
def _edit(
    context: Context,
    corpus: Corpus,
    action: Action | ArticleAction,
    node: str,
    value: str | None = None,
) -> None:
    _echo(context.writer(corpus).edit(action, node, value))


def _echo(made: Edit) -> None:
    click.echo(printable(f"Edit {made.id}: {made.description}"))
