"""A corpus's sources, and the command that polls them."""

import os
import traceback
from datetime import datetime
from typing import Any

import click

from es_mappings.indices import Corpus
from es_mappings.sources import Source
from facetwire.administration import Administrator
from facetwire.commands.indexing import reading_options
from facetwire.commands.options import echo_json, echo_report, json_option, printable
from facetwire.context import Context, corpus_option
from facetwire.failures import explain
from indexer.corpus.sources import SourceError, Sources
from indexer.progress import silent
from indexer.watching import new_source


@click.group()
def sources() -> None:
    """Manage the feeds and drop folders that `facetwire watch` polls."""


@sources.command("add")
@corpus_option
@click.argument("location", metavar="URL|PATH")
@click.option("--every", type=int, metavar="SECONDS", help="[default: 300, and 5 for a folder]")
@click.option("--fetch-pages", is_flag=True, help="Read the pages that teasers link to.")
@click.option(
    "--allow-host",
    "hosts",
    metavar="HOST[:PORT]",
    multiple=True,
    help="Follow links and redirects to this host, though its address is private. May be repeated.",
)
@reading_options
@click.pass_obj
def add_source(context: Context, /, corpus: Corpus, **options: Any) -> None:
    """Add a feed or a drop folder, or replace its options."""
    source = new_source(trusted=True, **options)
    Administrator(context).keep_source(corpus, source)
    click.echo(printable(f"Added {source.name}. `facetwire watch` polls it."))


@sources.command("list")
@corpus_option
@json_option
@click.pass_obj
def list_sources(context: Context, corpus: Corpus, as_json: bool) -> None:
    """List the sources, with each one's last success and error."""
    found = Sources(context.client, corpus).all()
    if as_json:
        return echo_json([source.shown() for source in found])
    for line in (line for source in found for line in _described(source)):
        click.echo(printable(line))
    if not found:
        click.echo(f"The corpus {corpus.name!r} has no sources.", err=True)


@sources.command("remove")
@corpus_option
@click.argument("name", metavar="URL|PATH|ID")
@click.pass_obj
def remove_source(context: Context, corpus: Corpus, name: str) -> None:
    """Stop polling a source. Its articles stay."""
    source = Sources(context.client, corpus).remove(name, os.path.abspath(name))
    click.echo(printable(f"Removed {source.name}."))


@click.command()
@corpus_option
@click.option("--once", is_flag=True, help="Poll every source now, and stop.")
@click.pass_obj
def watch(context: Context, corpus: Corpus, once: bool) -> None:
    """Keep a corpus fed from its sources, and its facets current.

    A source that fails is reported and tried again later; the others go on.
    """
    from indexer.watching.watcher import Watcher

    if not Sources(context.client, corpus).all():
        advice = f"The corpus {corpus.name!r} has no sources. Add one with `facetwire sources add`."
        if once:
            raise SourceError(advice)
        _say(advice)
    if not once:
        context.progress = silent  # The log gets one line for each run.
    writer = context.writer(corpus)

    def rebuild() -> None:
        if once:
            echo_report(writer.reindex())
        else:  # as a job, which the admin pages show
            Administrator(context).start_reindex(corpus)

    def message(error: Exception) -> str:
        if found := explain(error, context):
            return found
        traceback.print_exception(error)
        return f"an unexpected {type(error).__name__}; the log of `facetwire watch` has more"

    watcher = Watcher(writer, rebuild, _say, message)
    return watcher.once() if once else watcher.forever()


def _say(message: str) -> None:
    click.echo(f"{datetime.now():%Y-%m-%d %H:%M:%S} {printable(message)}")


def _described(source: Source) -> list[str]:
    pages = ", with its pages" if source.fetch_pages else ""
    lines = [f"{source.id}  {source.name}  (every {source.every:,} s{pages})"]
    lines.append(f"  last success: {source.last_success or 'never'}")
    if source.last_error:
        lines.append(f"  last error:   {source.last_error_at}  {source.last_error}")
    return lines
