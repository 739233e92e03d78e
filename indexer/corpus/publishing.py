"""Writing a new build's search documents."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

from es_mappings.errors import InputError
from es_mappings.indices import article_id
from es_mappings.records import Article
from indexer.corpus import documents
from indexer.corpus.bulk import BulkWriter
from indexer.corpus.curation import Curated
from indexer.corpus.remote import Engine
from indexer.results import Filing

_COLUMNS_LISTED = 50


@dataclass(frozen=True)
class Publisher:
    """Runs in workers. To write a batch again changes nothing."""

    engine: Engine
    index: str
    epoch: int
    curated: Curated
    columns: Sequence[str]

    def __call__(self, filings: Iterable[tuple[Article, Filing]]) -> Counter[bool]:
        """Returns how many of the articles are English, and how many are not."""
        english = Counter[bool]()
        with BulkWriter(self.engine.client, self.index, self.epoch) as bulk:
            for article, filing in filings:
                document = documents.search_document(article, filing, self.curated, self.columns)
                bulk.put(article_id(article.key), document)
                english[filing.english] += 1
        return english


def check_columns(articles: Iterable[Article], columns: Sequence[str]) -> None:
    """Each must be filled in some article. Reads only as far as it must."""
    unseen, names = list(columns), set[str]()
    for article in articles if unseen else ():
        names.update(islice(article.fields, max(0, _COLUMNS_LISTED - len(names))))
        unseen = [column for column in unseen if not any(documents.values(article, column))]
        if not unseen:
            return
    if unseen:
        raise InputError(
            f"No article has anything in a column named {unseen[0]!r}. "
            f"The columns that can be facets are: {', '.join(sorted(names)) or 'none'}."
        )
