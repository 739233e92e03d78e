"""Fitting annotators and extractors on a bounded sample of the corpus."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import compress, islice
from types import MappingProxyType
from typing import Any, NamedTuple, TypeVar

from es_mappings.records import Article
from indexer import state
from indexer.components import Annotator, Batch
from indexer.sampling import DRIFT, least_support, spread
from indexer.steps.dataset import Dataset
from indexer.steps.extraction import Annotations, Cleaned, Extraction, Preprocessor
from indexer.text.cleaning import learn_boilerplate
from indexer.workers import BATCH_ARTICLES, Part
from lexicon import Lexicon

Item = TypeVar("Item")
Result = TypeVar("Result")
# A batch's cleaned articles, and then outputs for them.
Row = tuple[Part[Any], ...]

_BOILERPLATE_BATCHES = 12


class Learnt(NamedTuple):
    """What an earlier build learnt from its sample."""

    articles: int  # in its corpus
    boilerplate: list[str]
    states: Mapping[str, Any]  # by component


class Fitter:
    """Keeps what it computes for the sample, so that no article is cleaned or parsed twice."""

    def __init__(self, corpus: Dataset, lexicon: Lexicon, earlier: Learnt | None = None) -> None:
        self.corpus, self.lexicon = corpus, lexicon
        close = earlier and 0 <= corpus.articles - earlier.articles <= DRIFT * earlier.articles
        self._earlier = earlier if close else None
        self.learnt_from = (self._earlier or corpus).articles
        self._all = range(len(corpus.batches))
        self._fitted: dict[str, Annotator] = {}
        # By the number of the batch.
        self._outputs: dict[str, dict[int, Part[Any]]] = defaultdict(dict)

    @cached_property
    def preprocessor(self) -> Preprocessor:
        if self._earlier:
            return Preprocessor(self.lexicon, self._earlier.boilerplate)
        some = tuple(self.corpus.batches[n] for n in spread(self._all, _BOILERPLATE_BATCHES))
        [boilerplate] = self.corpus.executor.map(_boilerplate, [some])
        return Preprocessor(self.lexicon, boilerplate)

    @cached_property
    def cleaned(self) -> list[Part[Cleaned]]:
        task = partial(_clean, self.preprocessor)
        return [*self.corpus.persist("Cleaning", task, self.corpus.batches)]

    def fit(
        self,
        components: Iterable[Annotator],
        had_node: Callable[[str], bool],
        last_events: Mapping[str, str] = MappingProxyType({}),
    ) -> dict[str, Annotator]:
        """Those that can be fitted, by name. Each must come after all that it needs."""
        usable: dict[str, Annotator] = {}
        for component in components:
            if component.name in self._fitted:
                usable[component.name] = self._fitted[component.name]
            elif usable.keys() >= {*component.needs} and (
                not component.needs_articles or self._first_english
            ):
                component.needed = {name: usable[name] for name in component.needs}
                most = component.sample_articles or self.corpus.articles
                some = spread(self._all, math.ceil(most / BATCH_ARTICLES))
                numbers = sorted({*some, *self._first_english})
                if component.lasts and self._earlier and component.name in self._earlier.states:
                    state.restore(component, self._earlier.states[component.name])
                else:
                    component.fit(_Sample(self, component.needs, numbers, had_node, last_events))
                usable[component.name] = self._fitted[component.name] = component
        return usable

    def extract(self, extraction: Extraction) -> Iterator[Part[list[Annotations]]]:
        """For each batch of the whole corpus."""
        names = [name for name in self._outputs if name in extraction.components]
        rows = (
            (batch, *(self._outputs[name].get(n) for name in names))
            for n, batch in enumerate(self.cleaned)
        )
        task = partial(_annotate, extraction, names)
        return self.corpus.persist("Finding important terms", task, rows)

    def rows(self, names: Sequence[str], numbers: Sequence[int]) -> list[Row]:
        """These batches, cleaned, with the outputs of these components."""
        for name in names:
            if missing := [n for n in numbers if n not in self._outputs[name]]:
                component = self._fitted[name]
                task = partial(_on_batch, component.transform, component.needs)
                rows = self.rows(component.needs, missing)
                outputs = self.corpus.subset(missing).persist(f"Finding {name}", task, rows)
                self._outputs[name].update(zip(missing, outputs, strict=True))
        return [(self.cleaned[n], *(self._outputs[name][n] for name in names)) for n in numbers]

    @cached_property
    def _first_english(self) -> list[int]:
        """The first batch that has English, if any. Every sample includes it."""
        usable = compress(self._all, self.corpus.executor.map(_is_usable, self.cleaned))
        return [*islice(usable, 1)]


@dataclass
class _Sample:
    fitter: Fitter
    needs: Sequence[str]
    numbers: Sequence[int]  # of its batches
    had_node: Callable[[str], bool]
    last_events: Mapping[str, str]

    def __post_init__(self) -> None:
        self._batches = self.fitter.corpus.subset(self.numbers)
        self.size, whole = self._batches.articles, self.fitter.corpus.articles
        in_proportion = least_support(whole) * self.size // max(whole, 1)
        self.support = max(least_support(min(self.size, 1000)), in_proportion)

    def map(self, stage: str, function: Callable[[Batch], Result]) -> Iterator[Result]:
        task, rows = partial(_on_batch, function, self.needs), self._rows()
        return (found for found in self._batches.map(stage, task, rows) if found is not None)

    def map_items(
        self,
        stage: str,
        function: Callable[[Sequence[Item]], list[Result]],
        items: Sequence[Item],
        chunk: int,
    ) -> list[Result]:
        chunks = (list(items[start : start + chunk]) for start in range(0, len(items), chunk))
        results: list[Result] = []
        with self.fitter.corpus.progress(stage, len(items)) as advance:
            for found in self.fitter.corpus.executor.map(function, chunks):
                results += found
                advance(len(found))
        return results

    def _rows(self) -> list[Row]:
        return self.fitter.rows(self.needs, self.numbers)


def _boilerplate(batches: Sequence[Part[list[Article]]]) -> list[str]:
    return learn_boilerplate([article.text for batch in batches for article in batch.load()])


def _clean(preprocessor: Preprocessor, batch: Part[list[Article]]) -> Cleaned:
    return preprocessor.transform(batch.load())


def _is_usable(cleaned: Part[Cleaned]) -> bool:
    return bool(cleaned.load().documents)


def _on_batch(function: Callable[[Batch], Result], names: Sequence[str], row: Row) -> Result | None:
    documents = row[0].load().documents
    outputs = {name: part.load for name, part in zip(names, row[1:], strict=True)}
    return function(Batch(documents, outputs)) if documents else None


def _annotate(extraction: Extraction, names: Sequence[str], row: Any) -> list[Annotations]:
    cleaned, *outputs = row
    known = {name: part.load for name, part in zip(names, outputs, strict=True) if part}
    return extraction.annotate(cleaned.load(), known)
