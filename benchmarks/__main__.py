"""Every speed target in one run.

python -m benchmarks FILE... [--bertopic PYTHON] [--copies 10] [--descriptions FILE] [--unseen FILE]
"""

import subprocess
import sys
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from secrets import token_hex
from statistics import median

import click

from benchmarks import growing, indexing, operations
from benchmarks.indexing import Run
from es_mappings.indices import Corpus
from facetwire.context import Context
from indexer.corpus.indices import Indices

SMALL = 1000
ARRANGING = "Selecting and arranging"


def row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def heading(title: str, *columns: str) -> None:
    print(f"\n## {title}\n", flush=True)
    if columns:
        row(*columns)
        row(*["---"] * len(columns))


def run_module(title: str, *arguments: object) -> None:
    heading(title)
    subprocess.run([sys.executable, "-m", *map(str, arguments)], check=True)


def against_peers(
    context: Context,
    folder: Path,
    files: Sequence[str],
    runs: tuple[Run, Run],
    size: int,
    given: int,
    python: str | None,
) -> None:
    """`runs` are Facetwire's, on the small corpus and the whole. Peers get `given` articles."""
    small, whole = runs
    given = indexing.head(folder / "sample.jsonl", files, given)
    peers = {"spaCy NER": lambda file: indexing.spacy_ner(context, file)}
    if python:
        peers["BERTopic"] = lambda file: indexing.bertopic(python, file)
    heading("Indexing", "System", f"{SMALL:,} articles, s", "Ratio", "Articles a second", "Ratio")
    ours = size / whole.seconds
    row("Facetwire", f"{small.seconds:.1f}", "", f"{ours:.0f} (on {size:,})", "")
    library = indexing.discover(folder / "small.jsonl").seconds
    row("`facetwire.discover`", f"{library:.1f}", f"{library / small.seconds:.2f}", "", "")
    for name, peer in peers.items():
        on_small = peer(folder / "small.jsonl")
        on_sample = on_small if given == SMALL else peer(folder / "sample.jsonl")
        seconds, rate = on_small.seconds, given / indexing.working_seconds(on_sample)
        cells = f"{seconds:.1f}", f"{seconds / small.seconds:.1f}", f"{rate:.1f} (on {given:,})"
        row(name, *cells, f"{ours / rate:.1f}")
    rate = size / indexing.plain_bulk(context, Corpus(f"benchmark-{token_hex(4)}"), files)
    row("Plain bulk indexing", "", "", f"{rate:.0f} (on {size:,})", f"{ours / rate:.2f}")


def by_stage(runs: dict[int, Run]) -> None:
    heading("Stages, in seconds", "Stage", *(f"{size:,} articles" for size in runs))
    stages = [run.stages() for run in runs.values()]
    for stage in stages[-1]:
        row(stage, *(f"{times.get(stage, 0):.1f}" for times in stages))
    row("Whole command", *(f"{run.seconds:.1f}" for run in runs.values()))
    row(
        f"{ARRANGING}, share",
        *(f"{run.stages()[ARRANGING] / run.seconds:.1%}" for run in runs.values()),
    )
    row("Peak memory, MB", *(f"{run.megabytes:.0f}" for run in runs.values()))


@click.command(help=__doc__)
@click.argument("files", nargs=-1, required=True, type=click.Path(exists=True))
@click.option("--bertopic", "python", metavar="PYTHON", help="An interpreter that has BERTopic.")
@click.option(
    "--peer-articles", default=25_000, show_default=True, help="The most that peers read."
)
@click.option(
    "--copies", default=10, show_default=True, help="Size of the large corpus; 0 for none."
)
@click.option("--descriptions", type=click.Path(exists=True), help="For timing names.")
@click.option("--unseen", type=click.Path(exists=True), help="Other articles, for timing arrivals.")
def main(
    files: tuple[str, ...],
    python: str | None,
    peer_articles: int,
    copies: int,
    descriptions: str | None,
    unseen: str | None,
) -> None:
    context = Context()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        small, whole, large = corpora = [Corpus(f"benchmark-{token_hex(4)}") for _ in range(3)]
        for corpus in corpora:
            stack.callback(Indices(context.client, corpus).delete_all)
        subprocess.run([sys.executable, "-m", "facetwire", "download"], check=True)

        size = sum(1 for _ in indexing.rows(files))
        indexing.head(folder / "small.jsonl", files, SMALL)
        runs = {
            SMALL: indexing.index(small, folder / "small.jsonl"),
            size: indexing.index(whole, *files),
        }
        against_peers(
            context, folder, files, (runs[SMALL], runs[size]), size, peer_articles, python
        )
        sized = {size: whole}
        if copies:
            articles = growing.copies_of(list(indexing.rows(files)), copies)
            count = indexing.write(folder / "large.jsonl", articles)
            runs[count], sized[count] = indexing.index(large, folder / "large.jsonl"), large
        by_stage(runs)

        for count, corpus in sized.items():
            run_module(f"Search, {count:,} articles", "benchmarks.search", corpus.name)
            run_module(f"Headings, {count:,} articles", "benchmarks.headings", corpus.name)
            if corpus == whole:
                run_module(f"Stalled clients, {count:,} articles", "benchmarks.stalls", corpus.name)
            if descriptions:
                naming = "benchmarks.naming", "speed", corpus.name, descriptions
                run_module(f"Names, {count:,} articles", *naming)
        heading(f"Adding {operations.ADDED} articles", "Corpus", "Seconds")
        new = operations.new_articles(str(folder / "small.jsonl"), folder)
        for count, corpus in {SMALL: small, **sized}.items():
            seconds = median(
                operations.seconds("add", file, "--corpus", corpus.name) for file in new
            )
            row(f"{count:,} articles", f"{seconds:.2f}")
        if unseen:
            count, largest = max(sized.items())
            run_module(f"Arrivals, {count:,} articles", "benchmarks.arrivals", largest.name, unseen)
        again = indexing.timed(sys.executable, "-m", "facetwire", "reindex", "--corpus", whole.name)
        heading("Rebuilding after those additions")
        speed = runs[size].seconds / again.seconds
        print(f"{again.seconds:.1f} s, {speed:.2f}x as fast as the first build\n{again.output}")
        pair = "--small", small.name, "--large", whole.name
        run_module("Operations", "benchmarks.operations", *pair, files[-1])


if __name__ == "__main__":
    main()
