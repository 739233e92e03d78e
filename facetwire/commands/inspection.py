"""Looking at one corpus."""

import sys

import click
import orjson

from es_mappings import published
from es_mappings.indices import Corpus
from facetwire.api.tree import FacetTree
from facetwire.commands.options import (
    describe_row,
    echo_json,
    json_option,
    printable,
    report_json,
)
from facetwire.context import Context, corpus_option
from indexer.corpus import export as exporting
from indexer.corpus import history
from indexer.corpus.indices import Indices


@click.command()
@corpus_option
@click.option("--depth", type=click.IntRange(min=1), metavar="N", help="Show only N levels.")
@click.option("--ids", is_flag=True, help="Show each node's id too.")
@json_option
@click.pass_obj
def facets(context: Context, corpus: Corpus, depth: int | None, ids: bool, as_json: bool) -> None:
    """Print the facet tree, with the number of articles under each node."""
    tree = published.current(context.client, corpus).tree
    branches = FacetTree.of(tree, depth)
    if as_json:
        echo_json([*branches])
    elif branches:
        click.echo("\n".join(map(printable, branches.lines(ids))))
    else:
        click.echo("No facets were found. A corpus needs a few articles on a subject.", err=True)


@click.command()
@corpus_option
@click.pass_obj
def export(context: Context, corpus: Corpus) -> None:
    """Write every article, with its facets, as JSON Lines that `index` reads back."""
    output = sys.stdout.buffer
    for record in exporting.export(context.client, corpus):
        output.write(orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE))
    output.flush()


@click.command()
@corpus_option
@click.option(
    "--runs",
    type=click.IntRange(1, history.KEPT),
    default=1,
    show_default=True,
    help="How many of the latest runs to show.",
)
@json_option
@click.pass_obj
def rejected(context: Context, corpus: Corpus, runs: int, as_json: bool) -> None:
    """List the rows that were rejected, duplicates, or stored with a warning."""
    Indices(context.client, corpus).require()
    reports = history.reports(context.client, corpus, runs)
    if as_json:
        return echo_json([report_json(report) for report in reports])
    for report in reports:
        click.echo(f"{report.started} {report.task}: {report.summary()[0]}")
        for row in report.left_out:
            click.echo(f"  {describe_row(row)}")
