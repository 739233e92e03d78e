"""Running the pipeline on stored articles. Its workers read from and write to the engine."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from importlib.metadata import version
from typing import TypeVar

from threadpoolctl import threadpool_limits

from es_mappings.records import Article, TermScore
from indexer import pipeline
from indexer.corpus.counting import EngineCounter
from indexer.corpus.remote import StoredArticles
from indexer.model import learnt_by
from indexer.options import Options
from indexer.progress import Progress
from indexer.results import Discovery, Filing, Previous
from indexer.starting import prepare
from indexer.steps.arranging import last_tree
from indexer.steps.assignment import Annotated, TermMap
from indexer.steps.dataset import Dataset
from indexer.steps.fitting import Fitter
from indexer.workers import BATCH_ARTICLES, Executor, tune_memory

Result = TypeVar("Result")
Consumer = Callable[[Iterable[tuple[Article, Filing]]], Result]

_MOST_SCORES = 10_000


@dataclass(kw_only=True)
class _Distributed(Discovery):
    corpus: Dataset
    found: pipeline.Result

    def map(self, function: Consumer[Result]) -> list[Result]:
        task = partial(_assign, self.found.model.term_map, function)
        return [*self.corpus.map("Publishing", task, self.found.batches)]


@contextmanager
def discover(
    articles: StoredArticles,
    terms_index: str,
    options: Options,
    executor: Executor,
    progress: Progress,
    previous: Previous,
) -> Iterator[Discovery]:
    tune_memory()
    prepare(options.lexicon, progress)
    recipe = _recipe(options)
    if previous.recipe != recipe:
        previous = previous._replace(nodes=(), model=b"")
    last = last_tree(previous.nodes, previous.edited)
    with threadpool_limits(1):  # BLAS's idle threads would spin against the workers.
        corpus = Dataset.load(articles.split(BATCH_ARTICLES), executor, progress)
        counter = EngineCounter(articles.engine.client, terms_index)
        fitter = Fitter(
            corpus, options.lexicon, learnt_by(previous.model) if previous.model else None
        )
        found = pipeline.discover(fitter, options, counter, last, previous.events)
        scores = [TermScore(*shift, shift.selected) for shift in found.shifts[:_MOST_SCORES]]
        nodes, model = found.model.nodes, found.model.dumps()
        yield _Distributed(
            nodes, model, scores, found.assignments(), recipe, corpus=corpus, found=found
        )


def _recipe(options: Options) -> str:
    """A new release, other components or other knowledge are all reasons to decide afresh."""
    knowledge = options.knowledge
    choices = options.method, options.extractors, options.resources, knowledge.sources
    names = [path.stem for path in knowledge.used_vocabularies]
    return repr((version("facetwire"), *choices, names, [one.name for one in options.components]))


def _assign(term_map: TermMap, function: Consumer[Result], batch: Annotated) -> Result:
    return function(term_map.assign_batch(batch))
