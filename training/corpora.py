"""The corpora that examples point into, and the examples' labels."""

import csv
import gzip
from dataclasses import dataclass
from pathlib import Path

import orjson

from es_mappings.records import Article
from indexer.reading import read
from indexer.reading.entries import Accepted
from lexicon import Lexicon

LABELS = Path(__file__).parent / "labels"
HELD_OUT = "guardian-2025-10"


@dataclass(frozen=True)
class Corpora:
    folder: Path
    lexicon: Lexicon

    def articles(self, name: str) -> list[Article]:
        """The articles of "demo", of a folder of `news` or of one file in it, such as "allsides-1".

        An article's key is its row number. Its id and its editors' labels are not read.
        """
        if name == HELD_OUT:
            raise ValueError(f"{name} is kept for measuring. Fit on other corpora.")
        if name == "demo":
            entries = read([str(self.lexicon.demo_news())])
            found = (entry.article for entry in entries if isinstance(entry, Accepted))
            rows = [{"title": a.title, "text": a.text, "date": a.date} for a in found]
        else:
            news = self.folder / "news"
            files = sorted({*news.glob(f"{name}/*.jsonl.gz"), *news.glob(f"*/{name}.jsonl.gz")})
            if not files:
                raise FileNotFoundError(f"{news} has no corpus named {name}.")
            lines = (
                row for file in files for row in gzip.decompress(file.read_bytes()).splitlines()
            )
            rows = [*map(orjson.loads, lines)]
        return [
            Article(
                key=str(number),
                origin=name,
                id=None,
                title=row["title"],
                text=row["text"],
                date=row.get("date"),
                source=row.get("source"),
                fields={"dateline": row["dateline"]} if row.get("dateline") else {},
            )
            for number, row in enumerate(rows)
        ]


def labels(name: str) -> list[dict[str, str]]:
    """The rows of `labels/NAME.tsv`, which has a header."""
    with (LABELS / f"{name}.tsv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
