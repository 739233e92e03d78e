"""Finding the important terms of articles, with fitted extractors."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial
from typing import Any, NamedTuple

from es_mappings.records import Article
from indexer.annotators.events.annotators import EventFinder, Reporter
from indexer.components import Annotator, Batch, Component, Extractor
from indexer.document import Document, tokenise
from indexer.terms import Mention
from indexer.text.cleaning import Cleaner
from indexer.text.traits import is_english, story
from lexicon import Lexicon
from lexicon.english import english


class Annotations(NamedTuple):
    """What analysis found in one article."""

    mentions: list[tuple[str, Mention]]  # weightiest first, each with its extractor's name
    story: str  # shared by reprints
    english: bool
    embedding: bytes = b""
    signature: bytes = b""
    event: str = ""


class Cleaned(NamedTuple):
    """A batch of articles, without bylines and boilerplate."""

    documents: list[Document]  # the English ones
    english: list[bool]  # for every article
    stories: list[str]


class Preprocessor(Component):
    name = "preprocessor"
    boilerplate_: list[str]

    def __init__(self, lexicon: Lexicon, boilerplate: Sequence[str] = ()) -> None:
        self._lexicon, self.boilerplate_ = lexicon, list(boilerplate)

    @cached_property
    def _cleaner(self) -> Cleaner:
        return Cleaner(self.boilerplate_, self._lexicon)

    def transform(self, articles: Sequence[Article]) -> Cleaned:
        documents = [self._cleaner.document(article) for article in articles]
        tokenise(documents)
        flags = [is_english(document, english(self._lexicon)) for document in documents]
        usable = [document for document, flag in zip(documents, flags, strict=True) if flag]
        return Cleaned(usable, flags, [*map(story, documents)])


@dataclass(frozen=True)
class Extraction:
    preprocessor: Preprocessor
    components: Mapping[str, Annotator]  # the extractors, and all that they need
    extractors: Sequence[Extractor]  # those whose terms count, in order of precedence

    def __call__(self, articles: Sequence[Article]) -> list[Annotations]:
        return self.annotate(self.preprocessor.transform(articles), {})

    def annotate(
        self, cleaned: Cleaned, known: Mapping[str, Callable[[], Any]]
    ) -> list[Annotations]:
        """`known` loads the outputs that fitting has already computed for this batch."""
        found = iter(self._extract(cleaned.documents, known) if cleaned.documents else ())
        return [
            Annotations(mentions, reprints, usable, *summary)
            for usable, reprints in zip(cleaned.english, cleaned.stories, strict=True)
            for mentions, summary in [next(found) if usable else ([], ())]
        ]

    def _extract(
        self, documents: list[Document], known: Mapping[str, Callable[[], Any]]
    ) -> list[tuple[list[tuple[str, Mention]], tuple[Any, ...]]]:
        """Each document's mentions, and the last fields of its annotations."""
        outputs: dict[str, Callable[[], Any]] = {}
        for name, component in self.components.items():
            batch = Batch(documents, {need: outputs[need] for need in component.needs})
            outputs[name] = cache(known.get(name) or partial(component.transform, batch))
        mentions: list[list[tuple[str, Mention]]] = [[] for _ in documents]
        for extractor in self.extractors:
            for merged, more in zip(mentions, outputs[extractor.name](), strict=True):
                if more:
                    # A key goes to the first extractor that finds it. Topics have their own keys.
                    taken = {(one.term.kind == "topic", one.term.key) for _, one in merged}
                    merged += [
                        (extractor.name, one)
                        for one in more
                        if one.weight >= extractor.least_weight
                        and (one.term.kind == "topic", one.term.key) not in taken
                    ]
        for merged in mentions:
            merged.sort(key=lambda pair: -pair[1].weight)
        if EventFinder.name not in outputs:  # The build had no English to learn from.
            return [(found, ()) for found in mentions]
        rows = zip(mentions, outputs[Reporter.name](), outputs[EventFinder.name](), strict=True)
        return [(found, (one.embedding, one.signature, event)) for found, one, event in rows]
