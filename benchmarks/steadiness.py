"""How many nodes a rebuild removes or moves after the newest 1% of the articles are added.

python -m benchmarks.steadiness FILE...
"""

import sys
from secrets import token_hex

from es_mappings.indices import Corpus
from facetwire.context import Context
from indexer.progress import silent
from indexer.reading import read
from indexer.reading.entries import Accepted


def main(files: list[str]) -> None:
    entries = [entry for entry in read(files) if isinstance(entry, Accepted)]
    entries.sort(key=lambda entry: entry.article.date or "")
    earlier = len(entries) * 100 // 101
    writer = Context(progress=silent).writer(Corpus(f"benchmark-{token_hex(4)}"))
    first = writer.index(entries[:earlier])
    try:
        writer.add(entries[earlier:])
        again = writer.reindex()
    finally:
        writer.drop()
    changed = len(again.nodes_gone) + len(again.nodes_moved)
    print(f"{changed} of {first.nodes:,} nodes, {changed / first.nodes:.2%}; the goal is 0.2%")
    print(f"Gone: {again.nodes_gone}\nMoved: {again.nodes_moved}")


if __name__ == "__main__":
    main(sys.argv[1:])
