import secrets
from dataclasses import dataclass, replace

import pytest

from es_mappings.indices import FORMAT_VERSION, Corpus
from es_mappings.records import Article
from es_mappings.tree import Tree
from indexer.corpus.analyst import Analysis
from indexer.corpus.indices import Indices, Layout
from indexer.model import loads
from indexer.progress import silent


@dataclass
class Found:
    tree: Tree
    filings: list
    scores: list
    model: bytes
    options: object

    def component(self, name):
        """An annotator or extractor, as the stored model restores it."""
        return loads(self.model, self.options).extraction.components[name]

    def paths(self, article):
        """The labels from the facet down, for each node that an article is filed under."""
        return paths(self.tree, self.filings[article])

    def labels(self, article):
        return {label for path in self.paths(article) for label in path}

    def path_to(self, label):
        [node] = [node for node in self.tree.nodes.values() if node.label == label]
        return [step.label for step in self.tree.path(node.id)]


def paths(tree, filing):
    return sorted([step.label for step in tree.path(reason.node)] for reason in filing.reasons)


@pytest.fixture(scope="session")
def find(context):
    """Discovers the facets of (title, text) pairs on the real engine."""

    def find(stories, shards=1, **options):
        articles = [
            story if isinstance(story, Article) else Article(str(number), "", None, *story)
            for number, story in enumerate(stories)
        ]
        indices = Indices(context.client, Corpus(f"test-{secrets.token_hex(6)}"))
        indices.create_build("1", Layout(shards, replicas=0), FORMAT_VERSION)
        terms = indices.corpus.build_index("terms", "1")
        try:
            chosen = replace(context.options, **options)
            with Analysis(chosen).discover(articles, context.client, terms, silent) as found:
                filings = [filing for _, filing in found.filings]
                return Found(Tree(found.nodes), filings, found.scores, found.model, chosen)
        finally:
            indices.delete_all()

    return find
