"""Reading a description: what kind of thing it is, and what that thing is about."""

import re
from dataclasses import dataclass
from itertools import pairwise

from naming.embeddings import Embeddings, Vector
from naming.errors import NamingError
from naming.language.dictionary import Dictionary
from naming.request import Request
from naming.text import words_in
from naming.thesaurus import Kind, Theme, Thesaurus

NOTHING_TO_NAME = (
    "The description has only stop words, or no words. Say what the thing is about, "
    'as in "a weekly podcast about local food".'
)
_TIMES = {"daily", "weekly", "monthly", "nightly", "morning", "evening", "weekend"}
_TIMES |= {"monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"}
_INITIALISMS = {"ai", "diy", "dna", "eu", "tv", "uk"}
_LONG_NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+(?: [A-Z][a-z]+)+")
_MOST_KEYS = 8
_MOST_RARE_WORDS = 8
_LONGEST_WORD = 20


@dataclass(frozen=True)
class Subject:
    kind: Kind
    times: list[str]  # "daily", "weekend"
    words: list[str]  # without stop words, in order
    keys: dict[str, float]  # its telling words, each weighted up to 1, the weightiest first
    vector: Vector
    themes: list[tuple[Theme, float]]  # with strengths up to 1, the strongest first
    manners: list[Theme]
    initialisms: set[str]  # the words written in capitals, such as "ai"

    @property
    def is_grave(self) -> bool:
        return any(theme.is_grave and strength > 0.8 for theme, strength in self.themes)


class SubjectReader:
    def __init__(self, dictionary: Dictionary, meanings: Embeddings, thesaurus: Thesaurus) -> None:
        self._dictionary, self._meanings, self._thesaurus = dictionary, meanings, thesaurus

    def read(self, request: Request) -> Subject:
        written = [word for word in words_in(request.text) if len(word) <= _LONGEST_WORD]
        stop_words = self._dictionary.stop_words
        words = [
            word if word in stop_words else self._dictionary.singular(word) for word in written
        ]
        content = [word for word in words if len(word) > 1 and word not in stop_words]
        if not content:
            raise NamingError(NOTHING_TO_NAME)
        kind = self._kind(words)
        framing = {*kind.cues, *_TIMES}
        telling = [w for w in content if w not in framing and not self._is_filler(w)] or content
        # Plurals and the little words between help the encoder; "a podcast about" misleads it.
        start = words.index(telling[0])
        kept = zip(written[start:], words[start:], strict=True)
        vector = self._meanings.of_text(
            " ".join(form for form, word in kept if word in telling[:64] or word not in framing)
        )
        kind = self._thesaurus.kinds[request.kind] if request.kind else kind
        keys = self._keys(
            list(dict.fromkeys(telling)), vector, kind, self._name_parts(request.text)
        )
        return Subject(
            kind,
            [word for word in dict.fromkeys(words) if word in _TIMES],
            list(dict.fromkeys(content)),
            keys,
            vector,
            *self._themes(words, keys, vector),
            _INITIALISMS
            | {
                word
                for word in map(str.lower, re.findall(r"\b[A-Z]{2,4}\b", request.text))
                if not request.text.isupper()
            },
        )

    def _is_filler(self, word: str) -> bool:
        return not self._thesaurus.filler.isdisjoint((word, self._dictionary.entry(word).base))

    def _kind(self, words: list[str]) -> Kind:
        """Each kind's surest cues come first in its list; of equals, the earliest word wins."""
        cued = [
            (kind.cues.index(word) // 4, place, kind.name)
            for place, word in enumerate(words[:40])
            for kind in self._thesaurus.kinds.values()
            if word in kind.cues and (place < 3 or word not in _TIMES)
        ]
        return self._thesaurus.kinds[min(cued)[2] if cued else "any"]

    def _name_parts(self, text: str) -> set[str]:
        """Words that mislead outside their name: the "Rex" of a person, the "North" of a country.

        So do the halves of "first-time" and "high-quality".
        """
        halves = {w for pair in re.findall(r"([a-z]+)-([a-z]+)", text.lower()) for w in pair}
        if not re.search(r"\b[a-z]{4}", text):  # In a title, capitals mark no names.
            return halves
        parts: set[str] = set()
        for name in _LONG_NAME.findall(text):
            *first, last = map(self._dictionary.singular, name.lower().split())
            # "Korea" will do for "North Korea", but not "York" for "New York".
            parts.update(first, [last] * (last in self._dictionary.words or len(first[-1]) < 4))
        return halves | parts - set(map(self._dictionary.singular, re.findall(r"\b[a-z]+", text)))

    def _keys(
        self, words: list[str], vector: Vector, kind: Kind, name_parts: set[str]
    ) -> dict[str, float]:
        rare = [word for word in words if word not in self._meanings][:_MOST_RARE_WORDS]
        weights = {}
        for place, word in enumerate(words):
            if word in self._meanings or word in rare:
                pos = self._dictionary.entry(word).pos
                closeness = max(float(self._meanings.of_word(word) @ vector), 0.05)
                # What a thing is comes early; who it is for and where come later.
                earliness = max(0.7, 1 - 0.05 * place)
                weights[word] = closeness * earliness * (0.8 if pos[:1] in ("v", "r") else 1)
                # A series may bear a place's name, but a product must not bear another's.
                foreign = kind.is_brand and len(word) > 3 and word not in self._dictionary.words
                if foreign or word in name_parts:
                    weights[word] /= 4
        best = sorted(weights, key=lambda word: -weights[word])[:_MOST_KEYS]
        return {word: weights[word] / weights[best[0]] for word in best}

    def _themes(
        self, words: list[str], keys: dict[str, float], vector: Vector
    ) -> tuple[list[tuple[Theme, float]], list[Theme]]:
        """A subject must agree with the whole description, so a tennis court cues no law."""
        said = dict.fromkeys(words[:60], 0.3) | keys
        said |= {self._dictionary.entry(word).base: weight for word, weight in said.items()} | said
        said |= {f"{one} {other}": 1.0 for one, other in pairwise(words[:60])}
        said = {_root(word): said[word] for word in sorted(said, key=said.__getitem__)}
        subjects, manners = [], []
        closeness = self._thesaurus.theme_vectors @ vector
        for theme, close in zip(self._thesaurus.themes, closeness.tolist(), strict=True):
            cue = max(said.get(_root(cue), 0.0) for cue in theme.cues)
            if not theme.is_manner:
                subjects.append((theme, close + 0.25 * cue if cue else close - 0.06))
            elif cue:
                manners.append(theme)
        subjects.sort(key=lambda pair: -pair[1])
        full = max(subjects[0][1], 0.6)
        # A lesser theme needs a cue of its own: a computer's virus calls for no pills.
        taken = set(map(_root, subjects[0][0].cues))
        strong = [
            (theme, fit / full)
            for theme, fit in subjects[:3]
            if fit >= 0.62 * full
            and (fit >= 0.92 * subjects[0][1] or said.keys() & set(map(_root, theme.cues)) - taken)
        ]
        return strong, manners[:2]


def _root(cue: str) -> str:
    """Long words that differ only at the end, as "astronomy" and "astronomer", cue alike."""
    return cue if " " in cue else cue[:8]
