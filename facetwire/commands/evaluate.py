"""The `evaluate` command."""

from dataclasses import asdict
from typing import TYPE_CHECKING

import click

from es_mappings.indices import Corpus
from facetwire.commands.options import echo_json, json_option, printable
from facetwire.context import Context

if TYPE_CHECKING:
    from indexer.measures import Measures


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option("--corpus", metavar="NAME", help="Score this corpus instead of discovering afresh.")
@click.option("--grid", "as_grid", is_flag=True, help="Try each extractor with each resource.")
@json_option
@click.pass_obj
def evaluate(
    context: Context, files: tuple[str, ...], corpus: str | None, as_grid: bool, as_json: bool
) -> None:
    """Score the facets against the `labels` of the articles in these files.

    The facets are discovered without the labels, and no corpus is changed.
    """
    from indexer import evaluation
    from indexer.reading import read
    from indexer.reading.entries import Accepted

    if corpus and as_grid:
        raise click.UsageError("--grid discovers afresh, so it cannot go with --corpus.")
    entries = evaluation.labelled(
        entry.article for entry in read(files) if isinstance(entry, Accepted)
    )
    whole = (evaluation.ALL, evaluation.ALL)
    if corpus:
        results = {whole: evaluation.evaluate_published(context.client, Corpus(corpus), entries)}
    else:
        trials = evaluation.grid(context.options) if as_grid else {whole: context.options}
        measured = evaluation.evaluate(entries, [*trials.values()], context.progress)
        results = dict(zip(trials, measured, strict=True))

    if as_json:
        cells = [{"extractor": e, "resource": r, **asdict(m)} for (e, r), m in results.items()]
        echo_json(asdict(results[whole]) | ({"grid": cells} if as_grid else {}))
        return
    _echo_measures(results[whole])
    for kind in results[whole].label_f1 if as_grid else ():
        _echo_grid(kind, results)


def _echo_measures(measures: "Measures") -> None:
    click.echo(f"{measures.articles:,} articles, {measures.nodes:,} facet nodes")
    for heading, shares in (
        ("Label F1", measures.label_f1),
        ("Recall of the labels' names", measures.recall),
        ("Articles covered", measures.coverage),
    ):
        click.echo(f"\n{heading}")
        for name, share in shares.items():
            click.echo(f"  {printable(name):<20} {share:.3f}")
    click.echo(f"\nFacet terms that their articles do not contain: {measures.absent_from_text:.3f}")


def _echo_grid(kind: str, results: dict[tuple[str, str], "Measures"]) -> None:
    extractors, resources = (list(dict.fromkeys(names)) for names in zip(*results, strict=True))
    click.echo(f"\nLabel F1 / recall for {printable(kind)}\n")
    click.echo(f"| Resource | {' | '.join(extractors)} |\n{'|---' * (len(extractors) + 1)}|")
    for resource in resources:
        row = (results[extractor, resource] for extractor in extractors)
        cells = (f"{cell.label_f1[kind]:.2f} / {cell.recall[kind]:.2f}" for cell in row)
        click.echo(f"| {resource} | {' | '.join(cells)} |")
