"""Reading a brief: the kind of thing, its keywords, its embedding and its tone."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from lexicon.vectors import unit
from naming.affixes import FILLER, KINDS, Kind
from naming.embeddings import Embeddings, Vector
from naming.errors import NOTHING_TO_NAME, NamingError
from naming.language.dictionary import Dictionary
from naming.phrases import Match, Matches, PhraseBook
from naming.purpose import Purpose, brief_purpose
from naming.text import HEADLINES, words_in
from naming.tone import Tone, brief_features, brief_tone
from naming.topics import Topic, topics

_TIMES = frozenset(
    "daily weekly fortnightly monthly nightly monday tuesday wednesday thursday friday".split()
)
_FORMS = frozenset({"podcast", "newsletter", "series"})
_INITIALISMS = frozenset({"ai", "diy", "dna", "eu", "nasa", "nato", "tv", "uk"})
_LONG_NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+(?: [A-Z][a-z]+)+")
_OPENING = 60  # words, in which keywords are looked for
_MOST_KEYWORDS = 8
_MOST_UNCOMPILED = 10  # words, each of which costs a run of the encoder
_MOST_FIELDS = 10
_MOST_TOPICS = 6
_LONGEST_WORD = 20
_SURELY_PRODUCT = 0.6  # chance


@dataclass(frozen=True)
class Brief:
    kind: Kind
    purpose: Purpose
    words: list[str]  # in order, in the singular
    keywords: dict[str, float]  # each with its cosine to the brief, the nearest first
    topics: list[Topic]  # the nearest first
    fragments: frozenset[str]  # words that mislead alone: the "North" of "North Korea"
    initialisms: frozenset[str]  # words to write in capitals
    vector: Vector
    word_vectors: Vector  # of the words that tell its subject
    tone_features: Vector
    fields: Matches

    @cached_property
    def tone(self) -> Tone:
        return brief_tone(self.tone_features)

    @cached_property
    def matches(self) -> list[Match]:
        """The best fields that the tone and the purpose allow, in order."""
        return self.fields.best(self.tone, self.purpose, _MOST_FIELDS)


class BriefReader:
    def __init__(self, dictionary: Dictionary, embeddings: Embeddings, book: PhraseBook) -> None:
        self._dictionary, self._embeddings, self._book = dictionary, embeddings, book

    def read(self, text: str, kind: str | None = None) -> Brief:
        """Text after `HEADLINES` colours the meaning and the tone, but lends no words."""
        dictionary = self._dictionary
        text, _, headlines = text.removeprefix(HEADLINES).partition(HEADLINES)
        written = [word for word in words_in(text) if len(word) <= _LONGEST_WORD]
        words = [w if w in dictionary.stop_words else dictionary.singular(w) for w in written]
        content = [w for w in dict.fromkeys(words) if len(w) > 1 and w not in dictionary.stop_words]
        if all(map(str.isdigit, content)):
            raise NamingError(NOTHING_TO_NAME)
        cue, described = _kind(words)
        framing = {cue, *described.cues[:4], *_FORMS, *_TIMES}
        telling = [w for w in content if w not in framing and not self._is_filler(w)] or content

        # Plurals and function words help the encoder, but "a podcast about" misleads it.
        start = words.index(telling[0])
        kept = [at for at in range(start, len(words)) if words[at] not in framing - {*telling}]
        vector = self._embeddings.of_text(" ".join(written[at] for at in kept))
        whole = self._embeddings.of_text(text)
        purpose = brief_purpose(whole)
        if headlines:
            stories = self._embeddings.of_text(headlines)
            vector, whole = unit(vector + stories), unit(whole + stories)

        uncompiled = [word for word in telling if word not in self._embeddings]
        skipped = set(uncompiled[_MOST_UNCOMPILED:])
        telling = [word for word in telling if word not in skipped]
        vectors = np.array([self._book.vector(word) for word in telling])
        cosines = dict(zip(telling, (vectors @ vector).tolist(), strict=True))
        opening = set(words[start : start + _OPENING])
        keywords = [word for word in telling if word in opening and not word.isdigit()]
        keywords.sort(key=lambda word: -cosines[word])

        reported = [*map(dictionary.singular, words_in(headlines))]
        matches = self._book.match(vector, [words[at] for at in kept], cosines, reported)
        features = brief_features(whole, vectors, matches.by_group())
        bound = self._bound_pairs(text)
        found = topics(written, words, keywords[:_MOST_KEYWORDS], bound, dictionary)
        if not cue and purpose.product >= _SURELY_PRODUCT:
            described = KINDS["product"]

        def nearness(topic: Topic) -> float:
            return float(unit(np.sum([*map(self._book.vector, topic.words)], axis=0)) @ vector)

        capitals = [] if text.isupper() else re.findall(r"\b\d*[A-Z]{1,4}\d*\b", text)
        return Brief(
            KINDS[kind] if kind else described,
            purpose,
            words,
            {word: cosines[word] for word in keywords[:_MOST_KEYWORDS]},
            sorted(found, key=nearness, reverse=True)[:_MOST_TOPICS],
            frozenset(word for pair in bound for word in pair),
            _INITIALISMS.union(word.lower() for word in capitals if len(word) > 1),
            vector,
            vectors,
            features,
            matches,
        )

    def _is_filler(self, word: str) -> bool:
        return not FILLER.isdisjoint((word, self._dictionary.entry(word).base))

    def _bound_pairs(self, text: str) -> set[tuple[str, str]]:
        """The neighbours in a name of several words, or in a hyphenated word: "first-time"."""
        pieces = re.findall(r"\b[a-z]+(?:-[a-z]+)+", text.lower())
        if re.search(r"\b[a-z]{4}", text):  # In a title, capitals mark no names.
            pieces += _LONG_NAME.findall(text)
        singular = self._dictionary.singular
        return {pair for piece in pieces for pair in pairwise(map(singular, words_in(piece)))}


def _kind(words: list[str]) -> tuple[str, Kind]:
    """The cue and its kind. A kind's surest cues come first; of equals, the earliest word wins."""
    cued = [
        (kind.cues.index(word) // 4, place, word, kind.name)
        for place, word in enumerate(words[:_OPENING])
        for kind in KINDS.values()
        if word in kind.cues and (place < 3 or word not in _TIMES)
    ]
    _, _, cue, name = min(cued, default=(0, 0, "", "any"))
    return cue, KINDS[name]
