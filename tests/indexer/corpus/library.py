"""A corpus under a fixed tree, so that tests of storage need not wait for facet discovery."""

from contextlib import contextmanager

from es_mappings import paging, published
from es_mappings.indices import article_id
from es_mappings.records import Article, Node, Reason, TermScore
from indexer.corpus.analyst import Analyst
from indexer.corpus.bulk import BulkWriter
from indexer.corpus.export import export
from indexer.corpus.indices import Indices
from indexer.corpus.operations import Writer
from indexer.reading.entries import Accepted
from indexer.results import Discovery, Filing

PARENTS = {
    "places": None,
    "europe": "places",
    "germany": "europe",
    "berlin": "germany",
    "france": "europe",
    "asia": "places",
    "turkey": "asia",
    "topics": None,
    "football": "topics",
    "soccer": "topics",
}
NODES = [Node(name, name.title(), parent) for name, parent in PARENTS.items()]
MODEL = bytes(range(256)) * 13_000  # more than one stored part


class ByKeyword(Analyst):
    """Files an article under each node whose id is one of its words."""

    def __init__(self, nodes=NODES, model=b"model"):
        self.nodes, self.model = nodes, model

    @contextmanager
    def discover(self, articles, index, progress, previous):
        client, articles = articles.engine.client, list(articles)
        with progress("Publishing"), BulkWriter(client, index) as bulk:
            for article in articles:
                bulk.put(article_id(article.key), {"original": article.text.split()})
        filed = zip(articles, self.file(self.model, articles), strict=True)
        yield Discovery(self.nodes, self.model, [TermScore("europe", 1, 9, 8, 3, 7.5, True)], filed)

    def file(self, model, articles):
        assert model == self.model
        return [self._filing(article.text.split()) for article in articles]

    def _filing(self, words):
        reasons = [Reason(node.id, [node.id], "test") for node in self.nodes if node.id in words]
        return Filing(reasons, [], [], "", english="und" not in words)


def story(key, text, title="", revision=None, **other):
    article = Article(key, "wire", None, title or f"About {text}"[:60], text, **other)
    return Accepted(article, f"wire, {key}", True, revision)


def row(number, title, text, date=None):
    article = Article(f"today.csv#{number}", "today.csv", str(number), title, text, date)
    return Accepted(article, f"today.csv, line {number + 1}")


def stories(**texts):
    return [story(key, text) for key, text in texts.items()]


class Library(Writer):
    def __init__(self, client, corpus, **options):
        super().__init__(client, corpus, options.pop("analyst", ByKeyword()), **options)

    @property
    def live(self):
        return published.current(self.client, self.corpus)

    def searchable(self):
        hits = paging.scan(self.client, self.corpus.index("search"))
        return {hit["_source"]["key"]: hit["_source"]["text"] for hit in hits}

    def exported(self):
        return list(export(self.client, self.corpus))

    def texts(self):
        """Each article's text by its key, on which the store and the search index must agree."""
        stored = {record["key"]: record["text"] for record in self.exported()}
        assert stored == self.searchable()
        return stored

    def counts(self):
        """Each visible node's count, which must be what a search for that node finds."""
        live = self.live
        found = [hit["_source"]["facets"] for hit in paging.scan(self.client, live.search_index)]
        for node in live.tree.nodes.values():
            assert node.count == sum(node.id in facets for facets in found), node
        return {node.id: node.count for node in live.tree.nodes.values() if node.count}

    def stored_documents(self):
        hits = paging.scan(self.client, self.corpus.index("articles"))
        return [hit["_source"] for hit in hits]

    def builds(self):
        return {index.build for index in Indices(self.client, self.corpus).owned()} - {None}
