"""Naming's speed and quality, and the fitting of its weights.

python -m benchmarks.naming speed CORPUS DESCRIPTIONS.jsonl.gz
python -m benchmarks.naming quality BLENDS.csv RATINGS.csv
python -m benchmarks.naming fit BLENDS.csv RATINGS.csv
python -m benchmarks.naming sheet CORPUS DESCRIPTIONS.txt > sheet.txt
python -m benchmarks.naming tally CORPUS sheet.txt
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
from scipy.stats import spearmanr

import naming
from benchmarks.naming_fit import BlendModel, RatingModel
from benchmarks.search import serving
from es_mappings.indices import Corpus
from facetwire.context import Context
from naming.language.dictionary import Dictionary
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

        def ask(description: str, method: str) -> tuple[float, list[dict[str, list[str]]]]:
            query = urlencode({"description": description, "method": method, "corpus": corpus})
            start = time.perf_counter()
            response = site.request("GET", f"/api/names?{query}")
            milliseconds = 1000 * (time.perf_counter() - start)
            if response.status == 200 and not response.json()["news_checked"]:
                raise click.ClickException(response.json()["notice"])
            return milliseconds, response.json().get("names", [])

        for place, row in enumerate(spare):
            ask(row["one_liner"], "default" if place % 5 else "paper")
        for label, field, method in [
            ("HTTP, one line", "one_liner", "default"),
            ("HTTP, a paragraph", "long_description", "default"),
            ("HTTP, one line, the paper's method", "one_liner", "paper"),
        ]:
            times, lists = zip(*(ask(row[field], method) for row in timed), strict=True)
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
@click.argument("blends", type=FILE)
@click.argument("ratings", type=FILE)
def quality(blends: Path, ratings: Path) -> None:
    """Figures on held-out data, and those of the shipped pronounceability scores."""
    lexicon = Context().lexicon
    dictionary, namer = Dictionary(lexicon), Namer(lexicon)
    model = RatingModel(ratings, dictionary)
    figures = BlendModel(blends, dictionary).held_out() | model.held_out()
    for method in METHODS:
        correlations = []
        for words, _, rated in model.studies.values():
            names = namer.score(words, method).names
            scores = {name.candidate.name: name.scores["pronounceability"] for name in names}
            correlations.append(spearmanr([scores[word] for word in words], rated).statistic)
        figures[f"Spearman, mean, `score --method {method}`"] = float(np.mean(correlations))
    print("| Measure | Figure |\n|---|--:|")
    for measure, figure in figures.items():
        print(f"| {measure} | {figure:.2f} |")


@main.command()
@click.argument("blends", type=FILE)
@click.argument("ratings", type=FILE)
def fit(blends: Path, ratings: Path) -> None:
    """Rewrite naming/data/weights.json."""
    dictionary = Dictionary(Context().lexicon)
    models: dict[str, RatingModel | BlendModel] = {
        "pronounceability": RatingModel(ratings, dictionary),
        "blend": BlendModel(blends, dictionary),
    }
    weights = {
        name: dict(zip(model.names, model.fit().round(3).tolist(), strict=True))
        for name, model in models.items()
    }
    for name, own in weights.items():
        path = Path(naming.__file__).parent / "data" / "weights" / f"{name}.json"
        path.write_text(json.dumps(own, indent=2) + "\n")


@main.command()
@click.argument("corpus")
@click.argument("descriptions", type=FILE)
def sheet(corpus: str, descriptions: Path) -> None:
    """Both methods' top tens, shuffled and in one format, to be rated without knowing whose."""
    namer, chance = Namer(Context().lexicon), random.Random(0)
    for description in descriptions.read_text().splitlines():
        names = sorted({n for top in _top_tens(namer, corpus, description).values() for n in top})
        print(f"# {description}", *chance.sample(names, len(names)), sep="\n")


@main.command()
@click.argument("corpus")
@click.argument("rated", type=FILE)
def tally(corpus: str, rated: Path) -> None:
    """RATED is a sheet with G, F or B after each name."""
    namer, counts = Namer(Context().lexicon), {method: Counter[str]() for method in METHODS}
    for block in rated.read_text().split("# ")[1:]:
        description, *lines = block.strip().splitlines()
        ratings = dict(line.split() for line in lines)
        for method, names in _top_tens(namer, corpus, description).items():
            counts[method].update(ratings[name] for name in names)
    print(f"| Method | {' | '.join(RATINGS.values())} |\n|---|--:|--:|--:|")
    for method, own in counts.items():
        print(f"| {method} | {' | '.join(f'{own[mark] / own.total():.1%}' for mark in RATINGS)} |")


def _top_tens(namer: Namer, corpus: str, description: str) -> dict[str, list[str]]:
    """Closed up, for spaces would give the default method away."""
    news = IndexedNews(Context().client, Corpus(corpus))
    return {
        method: [
            name.candidate.name.title().replace(" ", "")
            if " " in name.candidate.name
            else name.candidate.name
            for name in namer.names(Request(description, method=method), news).names[:10]
        ]
        for method in METHODS
    }


if __name__ == "__main__":
    main()
