"""How well and how fast input is read.

python -m benchmarks.reading --lines FILE.jsonl.gz... --pages EXPECTED.json...
"""

import argparse
import gzip
import json
import re
import resource
import sys
import time
from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from statistics import mean

from indexer.reading import read
from indexer.reading.entries import Accepted


def speed(paths: Sequence[str]) -> None:
    """CPU time against the least that any reader of these JSON Lines files must do."""
    started = time.process_time()
    for path in paths:
        with (gzip.open if path.endswith(".gz") else open)(path, "rb") as lines:
            for line in lines:
                json.loads(line)
    bare = time.process_time() - started
    started = time.process_time()
    count = sum(1 for _ in read(paths))
    ours = time.process_time() - started
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    print("| Articles | Bare unpack and parse, s | Reader, s | Ratio | Peak MB |")
    print("|---|---|---|---|---|")
    print(f"| {count:,} | {bare:.2f} | {ours:.2f} | {ours / bare:.1f} | {peak} |\n")


def pages(listings: Sequence[Path]) -> None:
    """Each listing is a list of `{file, text}`, with `title` and `date` where they are known."""
    print("| Pages | Right title | Right day | Body F1, mean | Body F1, worst |")
    print("|---|---|---|---|---|")
    for listing in listings:
        titles, days, scores = [], [], []
        for expected in json.loads(listing.read_text(encoding="utf-8")):
            entry = next(read([str(listing.parent / expected["file"])]))
            got = entry.article if isinstance(entry, Accepted) else None
            title, date, text = (got.title, got.date, got.text) if got else ("", None, "")
            scores.append(_f1(text, expected["text"]))
            checks = {f"body F1 {scores[-1]:.2f}": scores[-1] >= 0.85}
            if expected.get("title"):
                titles.append(_words(title) == _words(expected["title"]))
                checks[f"title {title!r}, not {expected['title']!r}"] = titles[-1]
            if expected.get("date"):
                days.append(_same_day(date, expected["date"]))
                checks[f"date {date}, not {expected['date']}"] = days[-1]
            for miss in (miss for miss, passed in checks.items() if not passed):
                print(f"{expected['file']}: {miss}", file=sys.stderr)
        right = [f"{sum(each)} of {len(each)}" if each else "not given" for each in (titles, days)]
        print(
            f"| {len(scores)}, {listing.parent.name} | {right[0]} | {right[1]} "
            f"| {mean(scores):.3f} | {min(scores):.2f} |"
        )


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())


def _f1(text: str, expected: str) -> float:
    """Over runs of four words, so that order counts."""
    found, wanted = (
        Counter(tuple(words[at : at + 4]) for at in range(len(words) - 3))
        for words in (_words(text), _words(expected))
    )
    return 2 * (found & wanted).total() / max(1, found.total() + wanted.total())


def _same_day(date: str | None, expected: str) -> bool:
    if date is None:
        return False
    found, wanted = datetime.fromisoformat(date), datetime.fromisoformat(expected)
    if found.tzinfo and wanted.tzinfo:
        found = found.astimezone(wanted.tzinfo)
    return found.date() == wanted.date()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lines", nargs="+", default=[])
    parser.add_argument("--pages", nargs="+", default=[], type=Path)
    arguments = parser.parse_args()
    if arguments.lines:
        speed(arguments.lines)
    if arguments.pages:
        pages(arguments.pages)


if __name__ == "__main__":
    main()
