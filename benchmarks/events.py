"""B-cubed scores of `event` against editors' labels: `python -m benchmarks.events FILE CORPUS`.

FILE is gzipped JSON Lines with `title`, `text`, `date` and `labels.story`. CORPUS is replaced and
then dropped. It is scored as one build, and as a build of the first third with the rest added.
"""

import gzip
import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import orjson

import facetwire
from es_mappings.indices import Corpus
from facetwire.context import Context
from indexer.corpus.export import export

ADDITIONS = 4


def b_cubed(pairs: Sequence[tuple[str, str]]) -> str:
    """Of each article's found and true cluster."""
    found, true = (Counter(side) for side in zip(*pairs, strict=True))
    both = Counter(pairs).items()
    precision = sum(size**2 / found[one] for (one, _), size in both) / len(pairs)
    recall = sum(size**2 / true[other] for (_, other), size in both) / len(pairs)
    f1 = 2 * precision * recall / (precision + recall)
    return f"precision {precision:.3f}, recall {recall:.3f}, F1 {f1:.3f}"


def main(file: str, name: str) -> None:
    rows = [*map(orjson.loads, gzip.decompress(Path(file).read_bytes()).splitlines())]
    rows.sort(key=lambda row: row["date"])
    articles = [
        {"id": str(number), **{field: row[field] for field in ("title", "text", "date")}}
        for number, row in enumerate(rows)
    ]
    corpus, count = facetwire.Corpus(name), len(articles)
    for how, built in ("One build", count), ("Added", count // 3):
        corpus.index(articles[:built], replace=True)
        step = (count - built) // ADDITIONS + 1
        for start in range(built, count, step):
            corpus.add(articles[start : start + step])
        stored = export(Context().client, Corpus(name))
        pairs = [(one["event"], rows[int(one["id"])]["labels"]["story"][0]) for one in stored]
        print(f"{how}: {b_cubed(pairs)}", flush=True)
    corpus.drop()


if __name__ == "__main__":
    main(*sys.argv[1:])
