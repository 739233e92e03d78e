"""Bringing a build's search and terms indices into line with changed articles."""

import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import IO, Any

import orjson

from es_mappings.indices import article_id
from es_mappings.records import Article
from indexer.corpus import events
from indexer.corpus.batches import batches
from indexer.corpus.build import Build
from indexer.corpus.bulk import refresh
from indexer.corpus.curation import Curated
from indexer.corpus.documents import search_document
from indexer.corpus.new_names import Sightings
from indexer.progress import Advance
from indexer.results import Filing, Report

Change = tuple[str, Article | None]  # a key, and the article that is now published under it
Document = dict[str, Any]
Filer = Callable[[list[Article]], Iterable[tuple[Document, Filing]]]  # with search documents

_FILING_BATCH = 2000


def filer(
    file: Callable[[list[Article]], list[Filing]], curated: Curated, columns: Sequence[str]
) -> Filer:
    def documents(articles: list[Article]) -> Iterator[tuple[Document, Filing]]:
        for article, filing in zip(articles, file(articles), strict=True):
            document = search_document(article, filing, curated, columns)
            yield document | {"facets": curated.facets_of(document)}, filing

    return documents


@dataclass
class Filed:
    """Changes that are ready to be written."""

    lines: IO[bytes]  # an article's id, then any search document
    articles: int = 0
    deletions: int = 0
    not_english: int = 0
    reports: list[Report] = field(default_factory=list)
    names: Sightings = field(default_factory=Sightings)

    def write(self, build: Build, live: Build | None = None) -> None:
        """`live` is the build that readers see, if that is another."""
        joined = events.joined(build, self.reports, live or build) if self.reports else {}
        self.lines.seek(0)
        with build.writer("search") as searched, build.writer("terms") as counted:
            for line in self.lines:
                document_id, _, stored = line.rstrip(b"\n").partition(b" ")
                if stored:
                    document = orjson.loads(stored)
                    if event := joined.get(document["key"]):
                        document["event"] = event
                    searched.put(document_id.decode(), document)
                else:
                    searched.delete(document_id.decode())
                    counted.delete(document_id.decode())
        refresh(build.client, build.index("terms"))


@contextmanager
def filed(changes: Iterable[Change], file: Filer, advance: Advance) -> Iterator[Filed]:
    with tempfile.TemporaryFile() as lines:
        result = Filed(lines)
        for batch in batches(
            changes, _FILING_BATCH, lambda pair: len(pair[1].text if pair[1] else "")
        ):
            articles = [article for _, article in batch if article]
            for document, filing in file(articles) if articles else ():
                lines.write(
                    b"%b %b\n" % (article_id(document["key"]).encode(), orjson.dumps(document))
                )
                result.not_english += not filing.english
                result.names.add(filing.new_names, document["day"])
                if document.get("signature"):
                    result.reports.append(events.report(document))
            lines.writelines(b"%b \n" % article_id(key).encode() for key, new in batch if not new)
            result.articles += len(articles)
            result.deletions += len(batch) - len(articles)
            advance(len(articles))
        yield result
