"""What the operator's commands cost, on a small corpus and a large one that are indexed already.

python -m benchmarks.operations --small CORPUS --large CORPUS FILE

Both corpora are copied first, and are not changed. FILE holds at least 100 articles of neither.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from secrets import token_hex
from statistics import median

import orjson

from es_mappings import published
from es_mappings.indices import Corpus
from facetwire.context import Context
from indexer.reading import read
from indexer.reading.entries import Accepted

ADDED, ROUNDS = 100, 5


def seconds(*arguments: object) -> float:
    started = time.perf_counter()
    command = [sys.executable, "-m", "facetwire", *map(str, arguments)]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    return time.perf_counter() - started


def new_articles(source: str, folder: Path) -> list[Path]:
    """A file for each round, marked so that none of its articles is a duplicate."""
    accepted = (entry.article for entry in read([source]) if isinstance(entry, Accepted))
    articles, files = list(islice(accepted, ADDED)), []
    for number in range(ROUNDS):
        rows = ({"title": f"{a.title} ({number})", "text": a.text} for a in articles)
        files.append(folder / f"new-{number}.jsonl")
        files[-1].write_bytes(b"\n".join(map(orjson.dumps, rows)))
    return files


def measure(
    context: Context, name: str, files: list[Path], backup: Path
) -> Iterator[tuple[str, float]]:
    copy = Corpus(f"benchmark-{token_hex(4)}")
    on_copy = ("--corpus", copy.name)
    yield "backup", seconds("backup", backup, "--corpus", name)
    restoring = seconds("restore", backup, *on_copy)
    try:
        yield "restore", restoring
        for file in files:
            yield f"add of {ADDED} articles", seconds("add", file, *on_copy)
        live = published.current(context.client, copy)
        hit = context.client.search(index=live.search_index, size=1)["hits"]["hits"][0]
        node = min(live.tree.nodes.values(), key=lambda n: abs(n.count - live.articles / 10))
        yield "remove", seconds("remove", hit["_id"], *on_copy)
        yield "edit rename", seconds("edit", "rename", node.id, "Renamed", *on_copy)
        yield "edit move, of a tenth", seconds("edit", "move", node.id, "--top", *on_copy)
        yield "facets", seconds("facets", *on_copy)
        yield "export", seconds("export", *on_copy)
    finally:
        seconds("drop", "--yes", *on_copy)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--small", required=True)
    parser.add_argument("--large", required=True)
    parser.add_argument("file")
    given, context = parser.parse_args(), Context()
    names = given.small, given.large
    with tempfile.TemporaryDirectory() as scratch:
        files = new_articles(given.file, Path(scratch))
        runs = [measure(context, name, files, Path(scratch) / name) for name in names]
        # Step by step, so that other load on the machine falls on both alike.
        pairs = defaultdict(list)
        for (command, small), (_, large) in zip(*runs, strict=True):
            pairs[command].append((small, large))

    sizes = [published.current(context.client, Corpus(name)).articles for name in names]
    print(f"| Command | {sizes[0]:,} articles, s | {sizes[1]:,} articles, s | Ratio |")
    print("|---|---|---|---|")
    for command, times in pairs.items():
        small, large = map(median, zip(*times, strict=True))
        print(f"| {command} | {small:.2f} | {large:.2f} | {large / small:.1f} |")
    print(f"| --help | {median(seconds('--help') for _ in range(9)):.2f} | | |")


if __name__ == "__main__":
    main()
