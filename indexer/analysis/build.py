"""Facet discovery from end to end: extract, expand, count, select, arrange."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager

from elasticsearch import Elasticsearch

from discovery.shifts import Shift, shifts
from es_mappings.records import Article, TermScore
from indexer.analysis import counting
from indexer.analysis.english import english
from indexer.analysis.expansion import Expansion, expand
from indexer.analysis.extraction import Reader
from indexer.analysis.findings import Findings
from indexer.analysis.learning import Lesson, Teacher, least_support
from indexer.analysis.model import Model, dump
from indexer.analysis.options import Options
from indexer.analysis.places.gazetteer import gazetteer
from indexer.analysis.spool import Batch, Reading, spool
from indexer.analysis.topics.taxonomy import taxonomy
from indexer.analysis.tree import publishing
from indexer.analysis.tree.arranging import arrange
from indexer.analysis.tree.draft import Draft
from indexer.analysis.tree.plain import arrange_plainly
from indexer.analysis.workers import Workers, available_cores, scratch_folder
from indexer.progress import Progress
from indexer.results import Discovery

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
    prepare(options, progress)
    with scratch_folder(options.knowledge.home / "scratch") as folder:
        with progress("Loading articles") as advance:
            batches = spool(articles, folder, advance)
        cores = min(options.workers or available_cores(), len(batches))
        with closing(Workers(cores, folder)) as workers:
            lesson = Teacher(options.lexicon, workers, progress).teach(batches)
            findings = Findings(_readings(batches, lesson, options, workers, progress))
            expansion = expand(findings, lesson, options, progress)
            with progress("Writing terms", findings.articles) as advance:
                context = counting.context_terms(expansion)
                counting.write_terms(client, terms_index, batches, context, workers, advance)
        with progress("Counting terms") as advance:
            df = counting.document_frequencies(client, terms_index, "original", advance)
            added = counting.document_frequencies(client, terms_index, "added", advance)
        with progress("Selecting and arranging"):
            evidence = shifts(df, added, findings.articles)
            draft = _arranged(findings, expansion, evidence, lesson, options)
            nodes = publishing.nodes(draft, expansion)
            directory = publishing.directory(draft, expansion)
        model = dump(Model(lesson.extraction, directory, options.method))
        scores = [TermScore(*shift, shift.selected) for shift in evidence[:_MOST_SCORES]]
        del df, added, draft, findings, lesson, expansion
        filings = (
            (article, directory.file(reading))
            for batch in batches
            for article, reading in zip(batch.articles.load(), batch.readings.load(), strict=True)
        )
        yield Discovery(nodes, model, scores, filings)


def prepare(options: Options, progress: Progress) -> None:
    """Compile the language data that is not yet in the cache."""
    with progress("Preparing language data", 3) as advance:
        for step in (english, gazetteer, lambda lexicon: taxonomy(lexicon).vectors):
            step(options.lexicon)
            advance(1)


def _readings(
    batches: Sequence[Batch], lesson: Lesson, options: Options, workers: Workers, progress: Progress
) -> Iterator[Reading]:
    with progress("Finding important terms", sum(batch.size for batch in batches)) as advance:
        for readings in workers.map(Reader, batches, lesson.extraction, options):
            yield from readings
            advance(len(readings))


def _arranged(
    findings: Findings,
    expansion: Expansion,
    evidence: list[Shift],
    lesson: Lesson,
    options: Options,
) -> Draft:
    if options.method == "paper":
        return arrange_plainly(findings, expansion, evidence)
    by_term = {shift.term: shift for shift in evidence}
    support = least_support(findings.articles)
    return arrange(findings, expansion, by_term, lesson, options.lexicon, support)
