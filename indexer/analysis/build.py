"""Facet discovery from end to end: extract, expand, count, select, arrange."""

from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass

from elasticsearch import Elasticsearch

from discovery.shifts import shifts
from es_mappings.records import Article, TermScore
from indexer.analysis import counting
from indexer.analysis.expansion import expand, resources
from indexer.analysis.extraction import Reader, extractors
from indexer.analysis.findings import Findings
from indexer.analysis.learning import Lesson, Teacher, least_support
from indexer.analysis.model import Model, dump
from indexer.analysis.spool import Batch, Reading, spool
from indexer.analysis.tree import publishing
from indexer.analysis.tree.arranging import arrange
from indexer.analysis.tree.plain import arrange_plainly
from indexer.hierarchies.taxonomy import taxonomy
from indexer.options import Options
from indexer.progress import Progress
from indexer.results import Discovery
from indexer.terms import Term
from indexer.workers import Workers, available_cores, collect_rarely, scratch_folder
from lexicon.english import english
from lexicon.places.gazetteer import gazetteer

_MOST_SCORES = 10_000


@contextmanager
def discover(
    articles: Iterable[Article],
    client: Elasticsearch,
    terms_index: str,
    options: Options,
    progress: Progress,
) -> Iterator[Discovery]:
    """The same articles in the same order give the same tree, on any number of cores."""
    with study(articles, options, progress) as corpus:
        discovery = corpus.discover(client, terms_index, options)
        corpus.workers.close()
        yield discovery


@contextmanager
def study(articles: Iterable[Article], options: Options, progress: Progress) -> Iterator["Studied"]:
    collect_rarely()
    prepare(options, progress)
    with scratch_folder(options.knowledge.home / "scratch") as folder:
        with progress("Loading articles") as advance:
            batches = spool(articles, folder, advance)
        cores = min(options.workers or available_cores(), len(batches))
        with closing(Workers(cores, folder)) as workers:
            lesson = Teacher(options.lexicon, workers, progress).teach(batches)
            yield Studied(batches, lesson, workers, progress)


@dataclass
class Studied:
    """A corpus that the extractors have learnt from. It can be discovered in several ways."""

    batches: list[Batch]
    lesson: Lesson
    workers: Workers
    progress: Progress

    def discover(self, client: Elasticsearch, terms_index: str, options: Options) -> Discovery:
        """`terms_index` is empty. The filings must be read before the next call."""
        learnt, findings = self.lesson.extraction, Findings(self._readings(options))
        expansion = expand(findings, self.lesson, options, self.progress)
        with self.progress("Writing terms", findings.articles) as advance:
            context = counting.context_terms(expansion)
            counting.write_terms(client, terms_index, self.batches, context, self.workers, advance)
        with self.progress("Counting terms") as advance:
            df = counting.document_frequencies(client, terms_index, "original", advance)
            added = counting.document_frequencies(client, terms_index, "added", advance)
        with self.progress("Selecting and arranging"):
            evidence = shifts(df, added, findings.articles)
            if options.method == "paper":
                draft = arrange_plainly(findings, expansion, evidence)
            else:
                by_term = {shift.term: shift for shift in evidence}
                support = least_support(findings.articles)
                draft = arrange(findings, expansion, by_term, self.lesson, options.lexicon, support)
            places = gazetteer(options.lexicon)
            former = {
                old: Term("place", key, places.place(key).label)
                for old, key in places.former_keys.items()
            }
            named = former | learnt.stories.terms | learnt.names.terms
            nodes = publishing.nodes(draft, expansion, places, named)
            directory = publishing.directory(draft, expansion, places)
        used = (
            [*extractors(learnt, options)],
            [*resources(options, self.lesson, findings, {})],
            [path.stem for path in options.knowledge.used_vocabularies],
        )
        filings = (
            (article, directory.file(reading))
            for batch in self.batches
            for article, reading in zip(batch.articles.load(), batch.readings.load(), strict=True)
        )
        return Discovery(
            nodes,
            dump(Model(learnt, directory, options.method, *used)),
            [TermScore(*shift, shift.selected) for shift in evidence[:_MOST_SCORES]],
            filings,
        )

    def _readings(self, options: Options) -> Iterator[Reading]:
        total = sum(batch.size for batch in self.batches)
        with self.progress("Finding important terms", total) as advance:
            for readings in self.workers.map(Reader, self.batches, self.lesson.extraction, options):
                yield from readings
                advance(len(readings))


def prepare(options: Options, progress: Progress) -> None:
    """Compile the language data that is not yet in the cache."""
    with progress("Preparing language data", 3) as advance:
        for step in (english, gazetteer, lambda lexicon: taxonomy(lexicon).vectors):
            step(options.lexicon)
            advance(1)
