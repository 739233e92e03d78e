"""Naming's speed, and sheets on which a judge rates its names.

python -m benchmarks.naming speed CORPUS DESCRIPTIONS.jsonl.gz
python -m benchmarks.naming sheet CORPUS DESCRIPTIONS.txt > sheet.txt
python -m benchmarks.naming tally RATED.txt
"""

import gzip
import json
import random
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path
from urllib.parse import urlencode

import click
import numpy as np

from benchmarks.search import serving
from es_mappings.indices import Corpus
from facetwire.context import Context
from naming.namer import Namer
from naming.news import IndexedNews
from naming.request import METHODS, Request

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
WARM_UP = 100  # requests, untimed, for the engine's compiler and each worker's start
RATINGS = {"G": "Good", "F": "Fair", "B": "Bad"}


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@click.argument("corpus")
@click.argument("descriptions", type=FILE)
@click.option("--number", default=200, help="Descriptions to time.")
def speed(corpus: str, descriptions: Path, number: int) -> None:
    """DESCRIPTIONS is gzipped JSON Lines with `one_liner` and `long_description`."""
    with gzip.open(descriptions) as lines:
        rows = [
            row for row in map(json.loads, lines) if row["one_liner"] and row["long_description"]
        ]
    random.Random(0).shuffle(rows)
    timed, spare = rows[:number], rows[number : number + WARM_UP]
    print(
        "| 30 names | Median ms | p95 ms | Of the 100 ms goal | Short lists | Most uses of a part |"
    )
    print("|---|--:|--:|--:|--:|--:|")
    with serving() as site:

        def ask(
            description: str, method: str, count: int = Request.count
        ) -> tuple[float, list[dict[str, list[str]]]]:
            query = urlencode(
                {"description": description, "method": method, "count": count, "corpus": corpus}
            )
            start = time.perf_counter()
            response = site.request("GET", f"/api/names?{query}")
            milliseconds = 1000 * (time.perf_counter() - start)
            if response.status == 200 and not response.json()["news_checked"]:
                raise click.ClickException(response.json()["notice"])
            return milliseconds, response.json().get("names", [])

        for place, row in enumerate(spare):
            ask(row["one_liner"], "default" if place % 5 else "paper")
        for label, field, method, count in [
            ("HTTP, one line", "one_liner", "default", 30),
            # Above 30, weak names are kept, so the list is full.
            ("HTTP, one line, a full list of 31", "one_liner", "default", 31),
            ("HTTP, a paragraph", "long_description", "default", 30),
            ("HTTP, one line, the paper's method", "one_liner", "paper", 30),
        ]:
            times, lists = zip(*(ask(row[field], method, count) for row in timed), strict=True)
            median, slow = np.percentile(times, [50, 95])
            uses = (Counter(p for name in names for p in set(name["parts"])) for names in lists)
            most = max(max(counts.values(), default=0) for counts in uses)
            short = sum(len(names) < 30 for names in lists)
            print(
                f"| {label} | {median:.0f} | {slow:.0f} | {median / 100:.2f} | {short} | {most} |"
            )

    print("\n| `facetwire name` | Median s | Of the 2 s goal |\n|---|--:|--:|")
    for method in METHODS:
        seconds = []
        for row in timed[:5]:
            command = ["name", "--corpus", corpus, "--method", method, "--", row["one_liner"]]
            start = time.perf_counter()
            subprocess.run(
                [sys.executable, "-m", "facetwire", *command], capture_output=True, check=True
            )
            seconds.append(time.perf_counter() - start)
        print(f"| {method} | {np.median(seconds):.2f} | {np.median(seconds) / 2:.2f} |")


@main.command()
@click.argument("corpus")
@click.argument("descriptions", type=FILE)
@click.option("--top", default=10, help="Names of each list.")
def sheet(corpus: str, descriptions: Path, top: int) -> None:
    """The best names for each line of DESCRIPTIONS, shuffled, to be rated blind."""
    context, chance = Context(), random.Random(0)
    namer, news = Namer(context.lexicon), IndexedNews(context.client, Corpus(corpus))
    for description in descriptions.read_text().splitlines():
        names = [n.candidate.name for n in namer.names(Request(description), news).names[:top]]
        print(f"# {description}", *chance.sample(names, len(names)), sep="\n")


@main.command()
@click.argument("rated", type=FILE)
def tally(rated: Path) -> None:
    """RATED is a sheet with G, F or B after each name."""
    blocks = f"\n{rated.read_text()}".split("\n# ")[1:]
    marks = [[line.split()[-1] for line in block.strip().splitlines()[1:]] for block in blocks]
    counts = Counter(mark for own in marks for mark in own)
    shares = [counts[mark] / counts.total() for mark in RATINGS]
    shares.append(sum("G" in own for own in marks) / len(marks))
    print(f"| {' | '.join(RATINGS.values())} | Briefs with a good name |\n|--:|--:|--:|--:|")
    print(f"| {' | '.join(f'{share:.1%}' for share in shares)} |")


if __name__ == "__main__":
    main()
