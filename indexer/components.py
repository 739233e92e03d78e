"""The interface of the pipeline's components: annotators, extractors and resources.

A component learns from a corpus in `fit`, and applies that in `transform`. Neither changes its
input. Attributes whose names end in an underscore are the learnt state, which is saved with the
model; annotate them in the class to get their types back (see `indexer.state`). Tables derived
from the state belong in a `cached_property`, which each process then makes for itself.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from types import MappingProxyType
from typing import Any, Protocol, TypeVar, get_args

from discovery.draft import Policy
from indexer.document import Document
from indexer.term_matrix import TermMatrix
from indexer.terms import Context, Expansion, Mention, Term, TermKind
from lexicon import Lexicon

Item = TypeVar("Item")
Result = TypeVar("Result")


class Batch:
    """Some English articles. `batch[name]` is the output for them of a component in `needs`."""

    def __init__(
        self,
        documents: Sequence[Document],
        outputs: Mapping[str, Callable[[], Any]] = MappingProxyType({}),
    ) -> None:
        self.documents, self._outputs = documents, outputs
        self._loaded: dict[str, Any] = {}

    def __getitem__(self, name: str) -> Any:
        if name not in self._loaded:
            if name not in self._outputs:
                raise KeyError(f"To use the output of {name!r}, list it in `needs`.")
            self._loaded[name] = self._outputs[name]()
        return self._loaded[name]


class Sample(Protocol):
    """The articles that a component is fitted on: a bounded, evenly spaced part of the corpus.

    Functions given to it run in worker processes, and are sent to each once. `stage` is shown
    as progress. Results come in the corpus's order.
    """

    size: int  # articles
    support: int  # how many of them suggest that the whole corpus has enough for a node
    last_events: Mapping[str, str]  # the event ids that the last build gave, by article key

    def had_node(self, key: str, /) -> bool:
        """Whether the last tree had a node for this term. If so, less evidence should keep it."""

    def map(self, stage: str, function: Callable[[Batch], Result]) -> Iterator[Result]:
        """The result for each batch."""

    def map_items(
        self,
        stage: str,
        function: Callable[[Sequence[Item]], list[Result]],
        items: Sequence[Item],
        chunk: int,
    ) -> list[Result]:
        """A result for each item, from a function that takes `chunk` of them at a time."""


@dataclass(frozen=True)
class CorpusTerms:
    """What a resource is fitted on: the important terms of the whole corpus."""

    matrix: TermMatrix
    contexts: Expansion  # from the resources before this one
    policies: Mapping[str, Policy]  # by resource
    support: int  # how many articles a node needs
    had_node: Callable[[str], bool]  # as a `Sample`'s


class Component:
    name: str
    needs: tuple[str, ...] = ()  # names of annotators or extractors, which are fitted first
    needed: Mapping[str, Any] = MappingProxyType({})  # those components; set by the pipeline
    # Whatever `fit` leaves for the components that need this one, in the same build and process.
    evidence: Any = None

    def __getstate__(self) -> dict[str, Any]:
        return {
            name: value
            for name, value in vars(self).items()
            if name != "evidence"
            and not isinstance(getattr(type(self), name, None), cached_property)
        }


class Annotator(Component):
    """Computes features of articles once, for all the components that need them."""

    needs_articles = False  # If so, a corpus with no English goes without it and its dependants.
    sample_articles: int | None = 12_500  # the most that it is fitted on; None is all
    # If so, a rebuild of nearly the same articles keeps its state. All that it needs must last too.
    lasts = False

    def fit(self, sample: Sample) -> None:
        """Learn from the corpus."""

    def transform(self, batch: Batch) -> Any:
        """Runs in worker processes. An article's result must not depend on its batch."""
        raise NotImplementedError


class Extractor(Annotator):
    """Finds each article's important terms."""

    gives_nodes = True  # False if its terms serve only to look up context
    least_weight = 1.0  # Lighter mentions do not count, and may be left out.

    def transform(self, batch: Batch) -> list[list[Mention]]:
        """The terms of each document."""
        raise NotImplementedError

    def aliases(self, term: Term, spellings: Sequence[str]) -> Sequence[str]:
        """Which of the words of a term's mentions are names of it."""
        return spellings

    def other_keys(self) -> Mapping[str, Term]:
        """Terms by the keys that another build might give them, so that links can redirect."""
        return {}


class Resource(Component):
    """Gives terms their context. Runs in the main process."""

    kinds: Collection[str] = frozenset(get_args(TermKind)) - {"topic"}  # that it is asked about
    policy = Policy()  # how the tree treats its paths
    # Whether it is saved with the model, and asked about the new terms of later articles.
    expands_later = True

    def fit(self, corpus: CorpusTerms) -> None:
        """Learn from the corpus's terms."""

    def transform(self, terms: Sequence[Term]) -> Iterable[list[Context]]:
        """The contexts of each term. A build asks once, with the most frequent terms first.

        A slow resource yields as it goes, so that the build shows progress and can be cancelled.
        """
        raise NotImplementedError


class BuiltIn(Component):
    """A component that reads the pinned language data."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
