"""Facet discovery, in the steps of Dakka and Ipeirotis (2008): extract, expand, count, select."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from types import MappingProxyType
from typing import NamedTuple

from threadpoolctl import threadpool_limits

from discovery.shifts import Shift, shifts
from discovery.steadiness import LastTree
from es_mappings.records import Article
from indexer import registry
from indexer.components import Extractor
from indexer.model import FittedPipeline
from indexer.options import Options
from indexer.progress import Progress
from indexer.results import Filing
from indexer.sampling import least_support
from indexer.starting import local_workers, prepare
from indexer.steps import arranging, labelling
from indexer.steps.assignment import Annotated
from indexer.steps.counting import TermCounter, TermLister
from indexer.steps.dataset import Dataset, held
from indexer.steps.expansion import expand
from indexer.steps.extraction import Extraction
from indexer.steps.fitting import Fitter
from indexer.term_matrix import TermMatrix
from indexer.terms import has_node
from lexicon.english import english

_NO_TREE: LastTree = MappingProxyType({})


class Result(NamedTuple):
    model: FittedPipeline
    shifts: list[Shift]  # by falling log-likelihood
    batches: list[Annotated]

    def assignments(self) -> Iterator[tuple[Article, Filing]]:
        for batch in self.batches:
            yield from self.model.term_map.assign_batch(batch)


def discover(
    fitter: Fitter,
    options: Options,
    count: TermCounter,
    last: LastTree = _NO_TREE,
    last_events: Mapping[str, str] = MappingProxyType({}),
) -> Result:
    """The same articles in the same order give the same tree, whatever the executor and counter."""
    corpus, paper = fitter.corpus, options.method == "paper"
    annotators, chosen, resources = registry.components(options)
    support, had_node = least_support(corpus.articles), has_node(last)

    # 1. Find each article's important terms.
    fitted = fitter.fit(annotators, had_node, last_events)
    extractors = [one for name in chosen if isinstance(one := fitted.get(name), Extractor)]
    extraction = Extraction(fitter.preprocessor, fitted, extractors)
    annotations = [*fitter.extract(extraction)]
    terms = TermMatrix(
        (article.mentions for batch in annotations for article in batch.load()),
        {extractor.name for extractor in extractors if extractor.gives_nodes},
    )

    # 2. Expand each term with context terms from the resources.
    resources = [resource for resource in resources if fitted.keys() >= {*resource.needs}]
    expansion = expand(terms, resources, fitted, support, had_node, corpus.progress)

    # 3. Count df and df_C, and test which terms expansion has made frequent.
    df = count(corpus, [*zip(fitter.cleaned, annotations, strict=True)], TermLister(expansion))
    evidence = shifts(df.original, df.added, terms.articles, df.others)

    # 4. Select the facet terms, and arrange them in hierarchies.
    with corpus.progress("Selecting and arranging"):
        if paper:
            tree = arranging.arrange_as_the_paper(terms, expansion, evidence)
        else:
            policies = {resource.name: resource.policy for resource in resources}
            words = english(options.lexicon)
            tree = arranging.arrange(terms, expansion, policies, evidence, words, support, last)
        aliases = labelling.aliases(terms, expansion, extractors)
        nodes = labelling.nodes(tree, expansion, aliases, extractors, last)
        term_map = labelling.term_map(tree, expansion, aliases)

    later = [resource for resource in resources if resource.expands_later]
    model = FittedPipeline(options, extraction, later, nodes, term_map, fitter.learnt_from)
    return Result(model, evidence, [*zip(corpus.batches, annotations, strict=True)])


@contextmanager
def locally(articles: Sequence[Article], options: Options, progress: Progress) -> Iterator[Fitter]:
    """For articles in memory, with worker processes on this machine."""
    with local_workers(options, len(articles)) as workers:
        prepare(options.lexicon, progress)
        with threadpool_limits(1):  # BLAS's idle threads would spin against the workers.
            yield Fitter(Dataset.load(held(articles), workers, progress), options.lexicon)
