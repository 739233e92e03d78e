"""`facetwire search`."""

import re
from typing import Any

import click

from es_mappings.indices import Corpus
from facetwire.commands.options import printable
from facetwire.context import Context, corpus_option

NODES_SHOWN = 5


@click.command()
@click.argument("query", nargs=-1)
@click.option("--facet", multiple=True, metavar="ID", help="Only articles under this node.")
@click.option("--exclude", multiple=True, metavar="ID", help="No articles under this node.")
@click.option("--any", multiple=True, metavar="FACET", help="Let any of this facet's nodes do.")
@click.option("--from", metavar="DATE", help="The first day, month or year.")
@click.option("--to", metavar="DATE", help="The last day, month or year.")
@click.option("--match", type=click.Choice(["all"]), help="Require every word.")
@click.option("--sort", type=click.Choice(["relevance", "newest", "oldest"]))
@click.option("--page", metavar="N", help="The page of results.  [default: 1]")
@click.option("--size", metavar="N", help="Results on a page, up to 100.  [default: 10]")
@click.option("--json", "as_json", is_flag=True, help="Print what /api/search answers.")
@corpus_option
@click.pass_obj
def search(
    context: Context, /, corpus: Corpus, query: tuple[str, ...], as_json: bool, **options: Any
) -> None:
    """Search the articles.

    QUERY is plain words or a question. "Phrases", AND, OR, NOT, -minus, brackets, wildcard*, w/5,
    title:, author: and source: make it strict. Put -- before a query that starts with a minus.
    """
    import orjson

    from search_ui.searching.state import Search

    arguments = {
        name: value if isinstance(value, tuple) else (value,)
        for name, value in options.items()
        if value is not None
    }
    wanted = Search.parse(arguments | {"q": (" ".join(query),)})
    found = context.search(corpus, wanted)
    if as_json:
        click.echo(orjson.dumps(found))
    else:
        _describe(found, first=wanted.offset + 1)


def _describe(found: dict[str, Any], first: int) -> None:
    import html

    total = found["total"]
    click.secho(f"{total:,} article{'' if total == 1 else 's'}", bold=True)
    if found["strict"] and found["read_as"]:
        click.echo(f"Read as: {printable(found['read_as'])}")
    if found["with_every_word"] < total:
        click.echo(f"{found['with_every_word']:,} with every word: add --match all for those alone")
    if found["did_you_mean"]:
        click.echo(f"Did you mean: {printable(found['did_you_mean'])}")
    for place, hit in enumerate(found["hits"], first):
        click.secho(f"\n{place}. {printable(hit['title'] or 'Untitled article')}", bold=True)
        if about := list(filter(None, [(hit["date"] or "")[:10], hit["source"], hit["url"]])):
            click.secho(f"   {printable('  '.join(about))}", dim=True)
        parts = [printable(html.unescape(part)) for part in re.split("</?mark>", hit["snippet"])]
        parts[1::2] = [click.style(match, underline=True) for match in parts[1::2]]
        click.echo(f"   {''.join(parts)}")
    for facet in found["facets"]:
        click.secho(f"\n{printable(facet['label'])}", bold=True)
        for node in facet["children"][:NODES_SHOWN]:
            node_id = click.style(printable(node["id"]), dim=True)
            click.echo(f"{node['count']:>8,}  {printable(node['label'])}  {node_id}")
