"""A corpus with the output of the product's annotators, from which features are computed."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, cast

from indexer.annotators.embedding import Embedded, Embedder
from indexer.annotators.mentions.annotator import MentionFinder
from indexer.annotators.mentions.uses import Uses, name_uses, reliable_runs
from indexer.components import Annotator, Batch, Sample
from indexer.document import Document, tokenise
from indexer.extractors.names.evidence import Evidence, merged, sightings
from indexer.extractors.topics.extractor import TopicExtractor
from indexer.sampling import least_support
from indexer.text.cleaning import Cleaner, learn_boilerplate
from indexer.workers import BATCH_ARTICLES
from lexicon import Lexicon
from lexicon.vectors import Vectors
from training.corpora import Corpora

HEADLINES = " headlines"  # After a corpus's name, this means its headlines alone.
# The labelled part of the largest corpora, and the part in which their names are labelled.
_PARTS = {"allsides-1": slice(2500), "reuters21578": slice(None, None, 4)}
_PARTS_FOR_NAMES = {"reuters21578": slice(None, None, 3)}


@dataclass
class Analysed:
    """Also serves as the `Sample` that a component is fitted on, in one batch."""

    lexicon: Lexicon
    documents: list[Document]
    indices: Mapping[str, int]  # in `documents`, by row number

    def __post_init__(self) -> None:
        for at in range(0, len(self.documents), BATCH_ARTICLES):
            tokenise(self.documents[at : at + BATCH_ARTICLES])
        self.size, self.support = len(self.documents), least_support(len(self.documents))
        outputs = {
            "embedding": lambda: self.embedded,
            "runs": lambda: reliable_runs(self.documents),
            "mentions": lambda: self.uses,
            "topics": lambda: self.classifier.transform(self.batch),
        }
        self.batch = Batch(self.documents, outputs)

    def fitted(self, component: Annotator) -> Any:
        self.connected(component).fit(cast(Sample, self))
        return component

    def connected(self, component: Annotator) -> Any:
        known = {"embedding": "embedder", "mentions": "finder", "topics": "classifier"}
        needs = (name for name in component.needs if name in known)
        component.needed = {name: getattr(self, known[name]) for name in needs}
        return component

    def part(self, rows: Iterable[str]) -> tuple[list[str], Batch]:
        """The distinct row numbers, and a batch of those articles."""
        distinct = sorted(set(rows))
        some = [self.indices[row] for row in distinct]
        outputs = {
            "embedding": lambda: Embedded._make(part[some] for part in self.embedded),
            "mentions": lambda: self.uses_in([self.documents[index] for index in some]),
            "topics": lambda: [self.batch["topics"][index] for index in some],
        }
        return distinct, Batch([self.documents[index] for index in some], outputs)

    def addition(self, documents: list[Document]) -> Batch:
        """A batch of other articles, annotated by what was fitted on these."""
        more = Analysed(self.lexicon, documents, {})
        more.embedder, more.finder = self.embedder, self.finder
        return more.batch

    def map(self, _stage: str, function: Callable[[Batch], Any]) -> Iterator[Any]:
        yield function(self.batch)

    def had_node(self, _key: str) -> bool:
        return False

    @cached_property
    def embedder(self) -> Any:
        return self.fitted(Embedder(self.lexicon))

    @cached_property
    def finder(self) -> Any:
        return self.fitted(MentionFinder(self.lexicon))

    @cached_property
    def classifier(self) -> Any:
        return self.fitted(TopicExtractor(self.lexicon))

    @cached_property
    def embedded(self) -> Embedded:
        return cast(Embedded, self.embedder.transform(self.batch))

    @cached_property
    def embeddings(self) -> Vectors:
        return self.embedded.embeddings

    @cached_property
    def uses(self) -> Uses:
        return self.uses_in(self.documents)

    def uses_in(self, documents: list[Document]) -> Uses:
        return name_uses(documents, reliable_runs(documents), self.finder.parser)

    @cached_property
    def evidence(self) -> dict[str, Evidence]:
        """In batches, as in a build, since each keeps only so many contexts of a name."""
        parts = (self.documents[at:][:BATCH_ARTICLES] for at in range(0, self.size, BATCH_ARTICLES))
        return merged(sightings(self.addition(some), self.finder.parser) for some in parts)


@cache
def analysed(corpora: Corpora, name: str, for_names: bool = False) -> Analysed:
    source, parts = name.removesuffix(HEADLINES), _PARTS_FOR_NAMES if for_names else _PARTS
    articles = corpora.articles(source)[parts.get(source, slice(None))]
    if name == source:
        boilerplate = learn_boilerplate([one.text for one in articles[:3000]])
        documents = [*map(Cleaner(boilerplate, corpora.lexicon).document, articles)]
    else:
        documents = [Document(article.title, "") for article in articles]
    indices = {article.key: index for index, article in enumerate(articles)}
    return Analysed(corpora.lexicon, documents, indices)
