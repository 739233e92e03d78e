"""Whole corpora: listing, dropping, backing up and restoring."""

import sys
from pathlib import Path

import click

from es_mappings.administration import Health, counted
from es_mappings.indices import Corpus
from facetwire.commands.options import echo_json, echo_report, json_option
from facetwire.context import Context, corpus_option
from indexer.corpus.health import survey


@click.command()
@json_option
@click.pass_obj
def corpora(context: Context, as_json: bool) -> None:
    """List the corpora, with their sizes."""
    found = survey(context.client)
    if as_json:
        return echo_json([_as_json(health) for health in found])
    if not found:
        click.echo("There are no corpora yet. Make one with: facetwire index FILE", err=True)
    width = max((len(health.corpus.name) for health in found), default=0)
    for health in found:
        click.echo(f"{health.corpus.name:<{width}}  {describe(health)}")


@click.command()
@corpus_option
@click.option("--yes", is_flag=True, help="Do not ask first.")
@click.pass_obj
def drop(context: Context, corpus: Corpus, yes: bool) -> None:
    """Delete a corpus: its articles, removals, edits and facets."""
    if not yes:
        if not sys.stdin.isatty():
            raise click.ClickException(f"Add --yes to delete the corpus {corpus.name!r} for good.")
        click.confirm(f"Delete the corpus {corpus.name!r} for good?", abort=True, err=True)
    context.writer(corpus).drop()
    click.echo(f"Dropped the corpus {corpus.name!r}.")


@click.command()
@corpus_option
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--overwrite", is_flag=True, help="Replace FILE even if it is not a backup.")
@click.pass_obj
def backup(context: Context, corpus: Corpus, file: Path, overwrite: bool) -> None:
    """Write a whole corpus to FILE: articles, removals, edits and facets.

    An earlier backup in FILE is replaced once the new one is complete.
    """
    context.writer(corpus).backup(file, overwrite=overwrite)
    click.echo(f"Backed up the corpus {corpus.name!r} to {file}.")


@click.command()
@corpus_option
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--replace", is_flag=True, help="Restore over a corpus that exists.")
@json_option
@click.pass_obj
def restore(context: Context, corpus: Corpus, file: Path, replace: bool, as_json: bool) -> None:
    """Make a corpus from a backup, under any name and on any engine."""
    echo_report(context.writer(corpus).restore(file, replace=replace), as_json)


def describe(health: Health) -> str:
    sizes = f"{counted(health.articles, 'article')}, {counted(health.nodes, 'facet node')}"
    parts = [f"{sizes}, built {health.built}" if health.built else "not available"]
    if health.writer:
        parts.append(f"busy with {health.writer}")
    if health.outdated:
        parts.append("`facetwire reindex` brings the new search and facets")
    elif health.needs_reindex:
        parts.append("a reindex would help")
    if health.problems:
        parts.append("see `facetwire doctor`")
    return "; ".join(parts)


def _as_json(health: Health) -> dict[str, object]:
    return {"name": health.corpus.name} | {k: v for k, v in vars(health).items() if k != "corpus"}
