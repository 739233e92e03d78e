"""Running the pipeline on stored articles. Its workers read from and write to the engine."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from elasticsearch import Elasticsearch

from es_mappings.records import Article, TermScore
from indexer import pipeline
from indexer.corpus.counting import EngineCounter
from indexer.corpus.remote import StoredArticles
from indexer.options import Options
from indexer.progress import Progress
from indexer.results import Discovery, Filing
from indexer.steps.assignment import TermMap
from indexer.steps.counting import Annotated
from indexer.steps.dataset import BATCH_ARTICLES, Dataset, Source, held, on_this_machine
from indexer.steps.fitting import Fitter
from indexer.workers import collect_rarely

Result = TypeVar("Result")
Consumer = Callable[[Iterable[tuple[Article, Filing]]], Result]

_MOST_SCORES = 10_000


@dataclass
class _Distributed(Discovery):
    corpus: Dataset
    batches: Sequence[Annotated]
    term_map: TermMap

    def map(self, function: Consumer[Result]) -> list[Result]:
        task = partial(_assign, self.term_map, function)
        return [*self.corpus.map("Publishing", task, self.batches)]


@contextmanager
def discover(
    articles: Iterable[Article],
    client: Elasticsearch,
    terms_index: str,
    options: Options,
    progress: Progress,
) -> Iterator[Discovery]:
    collect_rarely()
    pipeline.prepare(options, progress)
    with _dataset(
        articles.split(BATCH_ARTICLES)
        if isinstance(articles, StoredArticles)
        else held([*articles]),
        options,
        progress,
    ) as corpus:
        counter = EngineCounter(client, terms_index)
        found = pipeline.discover(Fitter(corpus, options.lexicon), options, counter)
        model, shifts = found.model, found.shifts[:_MOST_SCORES]
        scores = [TermScore(*shift, shift.selected) for shift in shifts]
        whole = model.nodes, model.dumps(), scores, found.assignments()
        yield _Distributed(*whole, corpus, found.batches, model.term_map)


@contextmanager
def _dataset(batches: Sequence[Source], options: Options, progress: Progress) -> Iterator[Dataset]:
    if options.cluster:
        with options.cluster() as executor:
            yield Dataset.load(batches, executor, progress)
    else:
        with on_this_machine(batches, options, progress) as corpus:
            yield corpus


def _assign(term_map: TermMap, function: Consumer[Result], batch: Annotated) -> Result:
    return function(term_map.assign_batch(batch))
