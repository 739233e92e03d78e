"""The `evaluate` command."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from es_mappings.indices import Corpus
from facetwire.commands.options import echo_json, json_option, printable
from facetwire.context import Context

if TYPE_CHECKING:
    from indexer.measures import Measures


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1)
@click.option("--corpus", metavar="NAME", help="Score this corpus instead of discovering afresh.")
@click.option("--grid", "as_grid", is_flag=True, help="Try each extractor with each resource.")
@click.option(
    "--queries",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help='Score search instead, on lines of {"query": …, "relevant": [ids]}.',
)
@json_option
@click.pass_obj
def evaluate(
    context: Context,
    files: tuple[str, ...],
    corpus: str | None,
    as_grid: bool,
    queries: Path | None,
    as_json: bool,
) -> None:
    """Score the facets against the `labels` of the articles in these files.

    The facets are discovered without the labels, and no corpus is changed. With --queries, score
    search in these files, or in --corpus.
    """
    from indexer import evaluation
    from indexer.reading import read
    from indexer.reading.entries import Accepted

    if corpus and as_grid:
        raise click.UsageError("--grid discovers afresh, so it cannot go with --corpus.")
    if queries:
        if as_grid or bool(files) == bool(corpus):
            raise click.UsageError("--queries takes either FILE... or --corpus, and no --grid.")
        return _evaluate_search(context, files, corpus, queries, as_json)
    if not files:
        raise click.UsageError("Missing argument 'FILE...'.")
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


def _evaluate_search(
    context: Context, files: tuple[str, ...], corpus: str | None, queries: Path, as_json: bool
) -> None:
    from facetwire import relevance
    from indexer.reading import read

    judged = relevance.read_judgments(queries)
    if corpus:
        scored = relevance.score(context, Corpus(corpus), judged)
    else:
        with relevance.scratch_corpus(context, read(files)) as scratch:
            scored = relevance.score(context, scratch, judged)
    if as_json:
        return echo_json(asdict(scored))
    click.echo(f"{scored.queries:,} queries\n\nnDCG@10: {scored.ndcg_at_10:.3f}")
    click.echo(f"Queries that find nothing: {scored.without_results:.1%}")
    click.echo(f"Share of the corpus that the median query matches: {scored.median_share:.1%}")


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
