"""All the results of a search, which can take longer to read than their build lasts."""

from collections.abc import Generator
from contextlib import closing

from elasticsearch import ApiError, Elasticsearch

from es_mappings.paging import PartialAnswerError
from search_ui.searching import live
from search_ui.searching.article import STORED_FIELDS, Article
from search_ui.searching.live import LiveCorpus
from search_ui.searching.state import Search


def every_article(
    client: Elasticsearch, name: str, search: Search
) -> Generator[list[Article], None, None]:
    """In pages. If a rebuild deletes the build, the rest come from the one that replaced it."""

    def latest() -> tuple[LiveCorpus, Search]:
        return live.run(client, name, search, lambda corpus, wanted: (corpus, wanted))

    given: set[str] = set()
    corpus, wanted = latest()
    while True:
        query = corpus.query(wanted)
        try:
            with closing(corpus.everything(query, STORED_FIELDS)) as pages:
                for page in pages:
                    if hits := [hit for hit in page if hit["_id"] not in given]:
                        given.update(hit["_id"] for hit in hits)
                        yield [Article.of(corpus, hit) for hit in hits]
            return
        except (ApiError, PartialAnswerError):
            failed = corpus.build
            corpus, wanted = latest()
            if corpus.build == failed:
                raise
