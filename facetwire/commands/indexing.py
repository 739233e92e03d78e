"""Putting articles in and taking them out."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

import click

from es_mappings.indices import Corpus
from facetwire.commands.options import echo_json, echo_report, json_option, printable
from facetwire.context import Command, Context, corpus_option
from indexer.corpus import versions as stored
from indexer.reading import FORMAT_NAMES, MAPPABLE, ReadOptions, read
from indexer.reading.entries import Accepted, Entry

_PREVIEW_ROWS = 5


def _together(*decorators: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


def _mapping(_ctx: click.Context, _param: click.Parameter, pairs: Iterable[str]) -> dict[str, str]:
    if not all("=" in pair for pair in pairs):
        raise click.BadParameter("write it as FIELD=COLUMN, such as text=story.")
    return {field.strip().lower(): name for field, name in (p.split("=", 1) for p in pairs)}


reading_options = _together(
    click.option(
        "--map",
        "columns",
        metavar="FIELD=COLUMN",
        multiple=True,
        callback=_mapping,
        help=f"Say which column holds a field, or that 'none' does: {', '.join(MAPPABLE)}. "
        "May be repeated.",
    ),
    click.option("--day-first/--month-first", default=None, help="How to read 03/04/2024."),
    click.option("--encoding", metavar="NAME", help="The text encoding, if it is not detected."),
    click.option(
        "--format", metavar="NAME", help=f"If it is not detected: {', '.join(FORMAT_NAMES)}."
    ),
    click.option("--origin", metavar="NAME", help="Stands for the file's name in articles' keys."),
)
_input_options = _together(
    click.argument("paths", metavar="PATH...", nargs=-1, required=True),
    click.option("--dry-run", is_flag=True, help="Show how the first rows are read, and stop."),
    reading_options,
    click.option("--readmit", is_flag=True, help="Take back articles that were removed."),
)
_discovery_options = _together(
    click.option(
        "--facet-column",
        "facet_columns",
        metavar="COLUMN",
        multiple=True,
        help="Publish a column of the input as a filter. May be repeated, and is remembered.",
    ),
    click.option("--no-facet-columns", is_flag=True, help="Forget the columns named before."),
    click.option(
        "--method", type=click.Choice(["default", "paper"]), help="Overrides FACETWIRE_METHOD."
    ),
)


@click.command()
@corpus_option
@click.option("--replace", "replacing", is_flag=True, help="Keep none of the stored articles.")
@_input_options
@_discovery_options
@json_option
@click.pass_obj
def index(
    context: Context,
    /,
    corpus: Corpus,
    replacing: bool,
    paths: tuple[str, ...],
    dry_run: bool,
    readmit: bool,
    facet_columns: tuple[str, ...],
    no_facet_columns: bool,
    method: str | None,
    as_json: bool,
    **reading: Any,
) -> None:
    """Add or update articles, then discover the facets.

    A PATH is a file, a folder, a URL, or - for standard input. Searches go on throughout, and a
    run that fails leaves the corpus as it was.
    """
    if dry_run:
        return _preview(paths, ReadOptions(**reading), as_json)
    entries = read(paths, ReadOptions(**reading))
    writer = _with_method(context, method).writer(corpus)
    columns = facet_columns if facet_columns or no_facet_columns else None
    echo_report(writer.index(entries, replace=replacing, readmit=readmit, columns=columns), as_json)


@click.command()
@corpus_option
@_input_options
@json_option
@click.pass_obj
def add(
    context: Context,
    /,
    corpus: Corpus,
    paths: tuple[str, ...],
    dry_run: bool,
    readmit: bool,
    as_json: bool,
    **reading: Any,
) -> None:
    """Add or update articles under the current facets.

    This is quick whatever the size of the corpus. A newly prominent name gets its node; other new
    nodes wait for a rebuild.
    """
    if dry_run:
        return _preview(paths, ReadOptions(**reading), as_json)
    entries = read(paths, ReadOptions(**reading))
    echo_report(context.writer(corpus).add(entries, readmit=readmit), as_json)


@click.command()
@corpus_option
@click.option("--fresh", is_flag=True, help="Forget the last tree, and place every node anew.")
@_discovery_options
@json_option
@click.pass_obj
def reindex(
    context: Context,
    corpus: Corpus,
    fresh: bool,
    facet_columns: tuple[str, ...],
    no_facet_columns: bool,
    method: str | None,
    as_json: bool,
) -> None:
    """Discover the facets again from the stored articles. Edits to the tree are kept."""
    columns = facet_columns if facet_columns or no_facet_columns else None
    writer = _with_method(context, method).writer(corpus)
    echo_report(writer.reindex(columns=columns, fresh=fresh), as_json)


@click.command()
@corpus_option
@click.argument("keys", metavar="KEY...", nargs=-1, required=True)
@json_option
@click.pass_obj
def remove(context: Context, corpus: Corpus, keys: tuple[str, ...], as_json: bool) -> None:
    """Remove articles for good: they stay removed when their file or feed is read again.

    A KEY is the `key` that `export` shows, or the id in the article's address on the site.
    """
    echo_report(context.writer(corpus).remove(keys), as_json)


@click.command()
@corpus_option
@click.argument("keys", metavar="[KEY]...", nargs=-1)
@json_option
@click.pass_obj
def readmit(context: Context, corpus: Corpus, keys: tuple[str, ...], as_json: bool) -> None:
    """Let removed articles in again, the next time that their file or feed is read.

    With no KEY, list the keys of the removed articles.
    """
    if keys:
        return echo_report(context.writer(corpus).readmit(keys), as_json)
    removed = stored.removals(context.client, corpus)
    if as_json:
        return echo_json(removed)
    for key in removed:
        click.echo(printable(key))


@click.command()
@corpus_option
@click.argument("key")
@click.option("--restore", "chosen", metavar="VERSION", help="Publish the version with this id.")
@json_option
@click.pass_obj
def versions(context: Context, corpus: Corpus, key: str, chosen: str | None, as_json: bool) -> None:
    """List the versions that are kept of an article, or restore one. JSON has their whole texts."""
    if chosen:
        return echo_report(context.writer(corpus).restore_version(key, chosen), as_json)
    found = stored.versions(context.client, corpus, key)
    if as_json:
        return echo_json(found)
    if not found:
        click.echo("The article has been taken down, so no version of it is kept.", err=True)
    for version in found:
        state = "published" if version.published else "earlier"
        about = f"{len(version.text):,} characters, from {version.origin}"
        click.echo(printable(f"{version.id}  {state:<9}  {version.title} ({about})"))
        click.echo(printable(f"          {version.text[:200]}"))


def _with_method(context: Context, method: Any) -> Context:
    if method:
        context.settings = replace(context.settings, method=method)
    return context


def _preview(paths: Iterable[str], options: ReadOptions, as_json: bool) -> None:
    sources = [read([path], options) for path in paths]
    entries = [entry for source in sources for entry in islice(source, _PREVIEW_ROWS)]
    if as_json:
        return echo_json(entries)
    for entry in entries:
        click.echo(printable(entry.where))
        for name, value in _described(entry):
            brief = value if len(value) <= 200 else f"{value[:200]} ..."
            click.echo(f"  {name:<9}{printable(brief)}")
    click.echo(f"Nothing was stored. Up to {_PREVIEW_ROWS} rows of each path are shown.", err=True)


def _described(entry: Entry) -> Iterator[tuple[str, str]]:
    if not isinstance(entry, Accepted):
        yield "rejected", entry.cause
        return
    article = entry.article
    yield from [("key", article.key), ("title", article.title), ("date", article.date or "none")]
    optional = {
        "url": article.url,
        "source": article.source,
        "authors": "; ".join(article.authors),
        "text": article.text,
        "others": ", ".join(article.fields),
        "warning": entry.warning,
    }
    yield from ((name, value) for name, value in optional.items() if value)
