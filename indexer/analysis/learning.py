"""Teaching the built-in extractors on a bounded sample of the corpus."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from scipy.sparse import vstack

from indexer.analysis.extraction import Extraction
from indexer.analysis.passes import Study, Survey, scanner, studier
from indexer.analysis.spool import Batch, spread
from indexer.annotators.embedding import LEAD_TOKENS, learn_space
from indexer.annotators.mentions.evidence import Evidence, Setting
from indexer.annotators.mentions.parsing import Usage, parser_for
from indexer.annotators.mentions.usage import CaseCounts, learn_usage
from indexer.corpus.batches import batches as chunked
from indexer.extractors.names.classifying import read_settings
from indexer.extractors.names.extractor import NameModel
from indexer.extractors.names.learning import learn_names
from indexer.extractors.stories import wording as stories
from indexer.extractors.stories.extractor import StoryModel
from indexer.extractors.stories.learning import learn_stories
from indexer.extractors.subjects.choosing import Chooser
from indexer.extractors.subjects.keyphrases import KeyphraseModel, candidates
from indexer.extractors.topics.classifier import learn_topics
from indexer.extractors.topics.cues import CueTable
from indexer.hierarchies.taxonomy import taxonomy
from indexer.progress import Progress
from indexer.terms import Term, subject_term
from indexer.text.cleaning import learn_boilerplate
from indexer.text.phrases import phrase_code
from indexer.workers import Workers
from lexicon import Lexicon
from lexicon.encoder import DIMENSIONS
from lexicon.english import english
from lexicon.places.gazetteer import gazetteer
from lexicon.vectors import Vectors

_MOST_BATCHES = 50  # of 250 articles
_BOILERPLATE_BATCHES = 12
_NO_VECTORS = np.empty((0, DIMENSIONS), np.float32)


@dataclass
class Lesson:
    """The extractors, and what their teaching showed that resources can use."""

    extraction: Extraction
    names: dict[Term, Evidence]
    # Embeddings, by a term's key: of each subject's words, and of each keyphrase's articles.
    meanings: dict[str, Vectors]
    settings: dict[str, Vectors]


def least_support(articles: int) -> int:
    """How many articles make a node worth a click: 2 among 20, 3 among 1,000, 8 among 25,000."""
    return max(2 + (articles > 400), round(math.sqrt(articles) / 20))


def subject_support(support: int) -> int:
    """Common nouns recur by chance more than names do, so they need more."""
    return support + 1 + support // 4


class Teacher:
    def __init__(self, lexicon: Lexicon, workers: Workers, progress: Progress) -> None:
        self._lexicon, self._workers, self._progress = lexicon, workers, progress

    def teach(self, corpus: Sequence[Batch]) -> Lesson:
        lexicon, batches = self._lexicon, spread(corpus, _MOST_BATCHES)
        size, whole = (sum(batch.size for batch in some) for some in (batches, corpus))
        # A name or phrase is learnt if it seems frequent enough for the whole corpus.
        support = max(least_support(min(size, 1000)), least_support(whole) * size // max(whole, 1))
        boilerplate = learn_boilerplate(
            [a.text for b in spread(batches, _BOILERPLATE_BATCHES) for a in b.articles.load()]
        )
        survey = self._survey(batches, max(size, 1), boilerplate, support)
        if survey is None:
            no_names = NameModel(Usage(), {}, [], [], {})
            nothing = KeyphraseModel([], _NO_VECTORS), StoryModel([], _NO_VECTORS)
            return Lesson(Extraction(boilerplate, no_names, *nothing, None), {}, {}, {})

        evidence, studies = self._study(batches, survey)
        directions, space = np.concatenate([one.directions for one in studies]), survey.space
        parser, topics = parser_for(survey.usage, lexicon), taxonomy(lexicon)
        name_model, names = learn_names(evidence, survey.usage, parser, support, self._read)
        topic_model = learn_topics(
            space, [(one.directions, one.cues) for one in studies], CueTable(topics, space.words),
            topics, partial(self._encode, "Learning the topics' words"),
        )  # fmt: skip
        story_model = learn_stories(
            survey.stories, vstack([one.stories for one in studies], "csr"), directions,
            name_model, parser,
        )  # fmt: skip
        uses = [one.phrases for one in studies]
        chooser = Chooser(survey.phrases, uses, directions, space, topics, english(lexicon))
        subjects = chooser.subjects(
            subject_support(support), partial(self._encode, "Choosing subjects")
        )
        keyphrases = KeyphraseModel(
            [subject.phrase for subject in subjects],
            np.vstack([directions[:0], *(subject.direction for subject in subjects)]),
        )
        by_key = {subject_term(subject.phrase).key: subject for subject in subjects}
        named = {term.key: term.label for term in names if term.kind == "subject"}
        meanings = dict(zip(named, lexicon.encoder().encode([*named.values()]), strict=True))
        return Lesson(
            Extraction(boilerplate, name_model, keyphrases, story_model, topic_model),
            names,
            meanings | {key: subject.meaning for key, subject in by_key.items()},
            {key: subject.setting for key, subject in by_key.items()},
        )

    def _survey(
        self, batches: Sequence[Batch], size: int, boilerplate: list[str], support: int
    ) -> Survey | None:
        """None if the corpus has no English."""
        lexicon, cases, examples = self._lexicon, CaseCounts(), []
        openings, events = Counter[str](), Counter[stories.Phrase]()
        for found in self._each("Scanning", scanner, batches, lexicon, boilerplate, size):
            cases.update(found.cases)
            openings.update(found.openings)
            events.update(found.events)
            examples += found.examples
        if not examples:
            return None
        leads = [example.text[: LEAD_TOKENS * 12] for example in examples]
        with ThreadPoolExecutor(1) as aside:  # This process would only wait for the encoders.
            learning = aside.submit(learn_usage, cases, english(lexicon), gazetteer(lexicon))
            space = learn_space(examples, self._encode("Encoding a sample", leads))
        usage = learning.result()
        proper = {word.lower() for word in usage.proper}  # Congress is no congress.
        listed = [one for heading in taxonomy(lexicon).headings.values() for one in heading.phrases]
        phrases = [one for one in candidates(openings, support) if one not in proper]
        phrases = list({phrase_code(one): one for one in (*phrases, *listed)}.values())
        return Survey(usage, phrases, stories.candidates(events, support), space)

    def _study(
        self, batches: Sequence[Batch], survey: Survey
    ) -> tuple[dict[str, Evidence], list[Study]]:
        evidence: dict[str, Evidence] = {}
        studies = []
        for names, study in self._each("Studying", studier, batches, self._lexicon, survey):
            for key, more in names.items():
                if evidence.setdefault(key, more) is not more:
                    evidence[key].update(more)
            studies.append(study)
        return evidence, studies

    def _each(self, stage: str, task: Any, batches: Sequence[Batch], *shared: Any) -> Iterator[Any]:
        with self._progress(stage, sum(batch.size for batch in batches)) as advance:
            for batch, result in zip(
                batches, self._workers.map(task, batches, *shared), strict=True
            ):
                yield result
                advance(batch.size)

    def _in_chunks(self, stage: str, task: Any, items: Sequence[Any], size: int) -> Iterator[Any]:
        with self._progress(stage, len(items)) as advance:
            for result in self._workers.map(task, chunked(items, size), self._lexicon):
                yield result
                advance(len(result))

    def _encode(self, stage: str, texts: Sequence[str]) -> Vectors:
        return np.concatenate([_NO_VECTORS, *self._in_chunks(stage, _encoder, texts, 50)])

    def _read(self, settings: Sequence[Setting]) -> list[str]:
        chunks = self._in_chunks("Telling kinds of names", _name_reader, settings, 256)
        return [label for chunk in chunks for label in chunk]


def _encoder(lexicon: Lexicon) -> Callable[[Sequence[str]], Vectors]:
    return lambda texts: lexicon.encoder().encode(texts, LEAD_TOKENS)


def _name_reader(lexicon: Lexicon) -> Callable[[Sequence[Setting]], list[str]]:
    return lambda settings: read_settings(settings, lexicon)
