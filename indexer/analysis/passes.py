"""The workers' two passes over the articles that are learnt from: a scan, then a study."""

import math
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from scipy.sparse import csr_array

from indexer.analysis.spool import Batch, documents, spread
from indexer.annotators.embedding import Space
from indexer.annotators.mentions.evidence import Evidence, gather_evidence
from indexer.annotators.mentions.parsing import Usage, parser_for
from indexer.annotators.mentions.usage import CaseCounts, count_cases
from indexer.document import Document
from indexer.extractors.stories.wording import Phrase, count_phrases
from indexer.extractors.subjects.choosing import Uses, phrase_uses
from indexer.extractors.subjects.keyphrases import CandidateFinder
from indexer.extractors.topics.cues import CueTable
from indexer.hierarchies.taxonomy import taxonomy
from indexer.text.aboutness import Emphasis, emphasis
from indexer.text.cleaning import Cleaner
from indexer.text.phrases import PhraseTable
from indexer.text.traits import is_english
from lexicon import Lexicon
from lexicon.english import english
from lexicon.vectors import Vectors

_MOST_EXAMPLES = 2400


class Scan(NamedTuple):
    cases: CaseCounts
    openings: Counter[str]  # the noun phrases that articles open with
    events: Counter[Phrase]
    examples: list[Document]  # for the encoder


class Survey(NamedTuple):
    """What the scans add up to."""

    usage: Usage
    phrases: list[str]  # which may be subjects
    stories: list[Phrase]  # and those which may be stories
    space: Space


class Study(NamedTuple):
    """Each has a row for every English article of a batch."""

    directions: Vectors
    cues: Emphasis
    phrases: Uses
    stories: csr_array


def scanner(lexicon: Lexicon, boilerplate: list[str], articles: int) -> Callable[[Batch], Scan]:
    """`articles` is how many all the batches hold."""
    cleaner, finder = Cleaner(boilerplate, lexicon), CandidateFinder(english(lexicon), articles)
    share = min(1.0, _MOST_EXAMPLES / articles)

    def scan(batch: Batch) -> Scan:
        scanned = documents(batch.articles.load(), cleaner)
        usable = _in_english(scanned, lexicon)
        cases = count_cases(usable)
        batch.scanned.save(scanned)  # Now, when their words and runs have been found.
        events = count_phrases(usable, english(lexicon))
        return Scan(
            cases, finder.count(usable), events, spread(usable, math.ceil(share * len(usable)))
        )

    return scan


def studier(
    lexicon: Lexicon, survey: Survey
) -> Callable[[Batch], tuple[dict[str, Evidence], Study]]:
    parser = parser_for(survey.usage, lexicon)
    cues = CueTable(taxonomy(lexicon), survey.space.words)
    phrases, events = PhraseTable(survey.phrases), PhraseTable([one.text for one in survey.stories])

    def study(batch: Batch) -> tuple[dict[str, Evidence], Study]:
        usable = _in_english(batch.scanned.load(), lexicon)
        return gather_evidence(usable, parser), Study(
            survey.space.place(usable)[1],
            cues.find(usable),
            phrase_uses(phrases, usable),
            emphasis(events.find(usable), usable).strengths,
        )

    return study


def _in_english(texts: list[Document], lexicon: Lexicon) -> list[Document]:
    return [document for document in texts if is_english(document, english(lexicon))]
