import secrets
from contextlib import ExitStack
from dataclasses import dataclass, replace

import pytest

from es_mappings.indices import FORMAT_VERSION, Corpus
from es_mappings.records import Article, TermScore
from es_mappings.tree import Tree
from indexer import pipeline
from indexer.corpus.counting import EngineCounter
from indexer.corpus.indices import Indices, Layout
from indexer.model import loads
from indexer.progress import silent
from indexer.steps.counting import count_in_memory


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
    """Discovers the facets of (title, text) pairs. With `shards`, the engine does the counting."""

    def find(stories, shards=None, **options):
        articles = [
            story if isinstance(story, Article) else Article(str(number), "", None, *story)
            for number, story in enumerate(stories)
        ]
        chosen, count = replace(context.options, **options), count_in_memory
        with ExitStack() as stack:
            if shards:
                indices = Indices(context.client, Corpus(f"test-{secrets.token_hex(6)}"))
                stack.callback(indices.delete_all)
                indices.create_build("1", Layout(shards, replicas=0), FORMAT_VERSION)
                count = EngineCounter(context.client, indices.corpus.build_index("terms", "1"))
            fitter = stack.enter_context(pipeline.locally(articles, chosen, silent))
            found = pipeline.discover(fitter, chosen, count)
            filings = [filing for _, filing in found.assignments()]
        scores = [TermScore(*shift, shift.selected) for shift in found.shifts]
        return Found(Tree(found.model.nodes), filings, scores, found.model.dumps(), chosen)

    return find
