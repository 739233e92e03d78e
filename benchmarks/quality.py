"""The quality of facets and search on real news. Fails if a score is below its floor.

    python -m benchmarks.quality [FOLDER]

The demo is always scored, against benchmarks/judged/. FOLDER may hold the labelled collections
that docs/facets.md and docs/searching.md list; those that are not there are skipped.
"""

from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

import click

from benchmarks import judged_demo
from benchmarks.relevance import SETS, read_rows, unlabelled
from facetwire import relevance
from facetwire.context import Context
from indexer import evaluation
from indexer.progress import silent
from indexer.reading import read
from indexer.reading.entries import Accepted

# Each is a little below today's score. Raise it when the score rises.
DEMO_FLOORS = {
    "good nodes": 0.96,
    "good nodes kept": 0.92,
    "right filings": 0.90,
    "right filings kept": 0.92,
}
LABEL_F1_FLOORS = {("guardian-2025-10", "tags"): 0.59, ("bbc-news", "category"): 0.92}
NDCG_FLOORS = {"time": 0.78, "roundups-2021": 0.90}

Score = tuple[str, float | None, float]  # what, its score if it can be had, and its floor


def demo_scores(context: Context) -> Iterator[Score]:
    for name, score in judged_demo.scores(context).items():
        yield f"Demo, {name}", score, DEMO_FLOORS[name]


def label_scores(context: Context, folder: Path) -> Iterator[Score]:
    for (name, kind), floor in LABEL_F1_FLOORS.items():
        score = None
        if files := sorted(map(str, (folder / "news" / name).glob("*.jsonl.gz"))):
            articles = (entry.article for entry in read(files) if isinstance(entry, Accepted))
            entries = evaluation.labelled(articles)
            [measures] = evaluation.evaluate(entries, [context.options], silent)
            score = measures.label_f1[kind]
        yield f"Label F1, {name}", score, floor


def search_scores(context: Context, folder: Path) -> Iterator[Score]:
    with ExitStack() as engine:
        for name, floor in NDCG_FLOORS.items():
            (articles, queries), score = SETS[name], None
            if rows := read_rows(folder / articles):
                if not context.settings.es_url:
                    engine.enter_context(context.local_engine.running())
                with relevance.scratch_corpus(context, unlabelled(rows)) as corpus:
                    score = relevance.score(context, corpus, queries(folder, rows)).ndcg_at_10
            yield f"nDCG@10, {name}", score, floor


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(path_type=Path), default=".")
def main(folder: Path) -> None:
    context, fallen = Context(progress=silent), []
    print("| Measure | Score | Floor |\n|---|--:|--:|")
    for group in (
        demo_scores(context),
        label_scores(context, folder),
        search_scores(context, folder),
    ):
        for name, score, floor in group:
            print(
                f"| {name} | {'no data' if score is None else f'{score:.3f}'} | {floor} |",
                flush=True,
            )
            if score is not None and score < floor:
                fallen.append(name)
    if fallen:
        raise click.ClickException(f"Below the floor: {'; '.join(fallen)}.")


if __name__ == "__main__":
    main()
