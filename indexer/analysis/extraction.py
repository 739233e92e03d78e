"""The table of extractors, and reading articles with them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from es_mappings.errors import FacetwireError
from indexer import knowledge
from indexer.analysis.spool import Batch, Reading, documents
from indexer.document import Document
from indexer.extractors.names.extractor import NameExtractor, NameModel
from indexer.extractors.stories.extractor import StoryExtractor, StoryModel
from indexer.extractors.subjects.keyphrases import KeyphraseExtractor, KeyphraseModel
from indexer.extractors.topics.classifier import TopicExtractor, TopicModel
from indexer.options import Options
from indexer.terms import Extractor, Mention
from indexer.text.cleaning import Cleaner
from indexer.text.traits import is_english, story
from lexicon.english import english
from lexicon.vectors import quantised

BUILT_IN = ("names", "stories", "keyphrases", "topics")
Made = TypeVar("Made")


@dataclass
class Extraction:
    """What the built-in extractors have learnt."""

    boilerplate: list[str]
    names: NameModel
    keyphrases: KeyphraseModel
    stories: StoryModel
    topics: TopicModel | None  # None if the corpus has no English to learn from


def chosen(table: Mapping[str, Made], names: Sequence[str] | None, what: str) -> dict[str, Made]:
    """The named entries of a table, or all of them."""
    if unknown := sorted(set(names or ()) - table.keys()):
        raise FacetwireError(
            f"No {what} named {unknown[0]!r} is available. Choose from: {', '.join(table)}."
        )
    return {name: entry for name, entry in table.items() if names is None or name in names}


def extractors(learnt: Extraction, options: Options) -> dict[str, Callable[[], Extractor]]:
    topics: Any = learnt.topics
    table: dict[str, Callable[[], Extractor]] = {
        "names": lambda: NameExtractor(learnt.names, options.lexicon),
        "stories": lambda: StoryExtractor(learnt.stories, topics.space),
        "keyphrases": lambda: KeyphraseExtractor(learnt.keyphrases, topics.space),
        "topics": lambda: TopicExtractor(topics, options.lexicon),
        **knowledge.extractors(options.knowledge),
    }
    plain = options.method == "paper"
    unused = {
        "stories": topics is None or plain,
        "keyphrases": topics is None,
        "topics": topics is None or plain or options.knowledge.replaces_topics,
    }
    table = chosen(table, options.extractors, "extractor")
    return {name: make for name, make in table.items() if not unused.get(name)}


class Reader:
    def __init__(self, learnt: Extraction, options: Options) -> None:
        self._english = english(options.lexicon)
        self._space = learnt.topics.space if learnt.topics else None
        self.cleaner = Cleaner(learnt.boilerplate, options.lexicon)
        self._extractors = {name: make() for name, make in extractors(learnt, options).items()}
        # The paper takes every term that an extractor finds to be important.
        self._least_weight = 0 if options.method == "paper" else 1

    def read(self, texts: Sequence[Document]) -> list[Reading]:
        readings = [
            Reading([], story(document), is_english(document, self._english)) for document in texts
        ]
        usable = [pair for pair in zip(texts, readings, strict=True) if pair[1].english]
        for name, extractor in self._extractors.items():
            found = extractor.extract([document for document, _ in usable]) if usable else []
            for (_, reading), mentions in zip(usable, found, strict=True):
                self._note(reading, name, mentions)
        for reading in readings:
            reading.mentions.sort(key=lambda found: -found[1].weight)
        if not (self._space and usable):
            return readings
        vectors = iter(quantised(self._space.embeddings([document for document, _ in usable])))
        return [one._replace(embedding=next(vectors)) if one.english else one for one in readings]

    def _note(self, reading: Reading, extractor: str, mentions: list[Mention]) -> None:
        known = {
            mention.term.key for _, mention in reading.mentions if mention.term.kind != "topic"
        }
        reading.mentions.extend(
            (extractor, mention)
            for mention in mentions
            if mention.weight >= self._least_weight
            and (mention.term.key not in known or mention.term.kind == "topic")
        )

    def __call__(self, batch: Batch) -> list[Reading]:
        if batch.scanned.path.exists():
            texts = batch.scanned.load()
            batch.scanned.path.unlink()
        else:
            texts = documents(batch.articles.load(), self.cleaner)
        readings = self.read(texts)
        batch.readings.save(readings)
        return readings
