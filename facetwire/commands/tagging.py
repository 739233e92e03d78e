"""`facetwire tag`."""

from dataclasses import asdict
from typing import Any

import click

from es_mappings.indices import Corpus
from facetwire.commands.indexing import reading_options
from facetwire.commands.options import echo_json, json_option, printable
from facetwire.context import Context, corpus_option
from indexer.corpus.batches import batches
from indexer.reading import ReadOptions, read
from indexer.reading.entries import Accepted, Entry

_BATCH = 250


@click.command()
@corpus_option
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
@reading_options
@json_option
@click.pass_obj
def tag(
    context: Context, /, corpus: Corpus, paths: tuple[str, ...], as_json: bool, **reading: Any
) -> None:
    """Show the facets that these articles would get. Nothing is stored.

    With --json, each is a line as `export` writes it, with the scores and reasons too.
    """
    tagged = 0
    for entries in batches(read(paths, ReadOptions(**reading)), _BATCH):
        articles = [entry.article for entry in map(_reported, entries) if entry]
        for article, found in zip(articles, context.tagger.tag(corpus, articles), strict=True):
            tagged += 1
            if as_json:
                echo_json(asdict(article) | found)
                continue
            click.secho(printable(article.title or article.text[:80]), bold=True)
            for reason in found["reasons"]:
                path, words = " > ".join(reason["path"]), ", ".join(reason["words"])
                click.echo(printable(f"  {reason['score']:.2f}  {path}  ({words})"))
            if not found["reasons"]:
                click.echo("  No facet fits.")
    if not tagged:
        raise click.ClickException("There was no article to tag.")


def _reported(entry: Entry) -> Accepted | None:
    if isinstance(entry, Accepted):
        return entry
    click.echo(printable(f"{entry.where}: not tagged: {entry.cause}"), err=True)
    return None
