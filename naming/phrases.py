"""The idioms, titles and terms of art in naming/data/phrases, and their retrieval by meaning."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexicon import Lexicon
from naming.embeddings import Embeddings, Vector
from naming.language.dictionary import Dictionary
from naming.purpose import Purpose
from naming.text import words_in
from naming.tone import Tone
from naming.weights import data_file

# One file each. The comment at the top of a file says which briefs it serves.
LIGHT_GROUPS = ("light", "products", "inquiries")
GROUPS = (*LIGHT_GROUPS, "social", "identity", "grave", "general")
_SHARPNESS = 15  # of the softmax over cosines
_SURE_SCORE = 0.6
_SOBER_SPREAD = 0.15  # of scores, below the best
_LEAST_INQUIRY = 0.25  # chance, below which no title may find fault
_FEWEST_TITLES = 4  # of the fields, below which the general ones are added
_STEM = 7  # letters, so that "astronomer" meets "astronomy"
_CUE_BONUS = 0.3  # at most, for a field whose cues the brief holds


class Field(NamedTuple):
    """A subject, and what is said in it."""

    group: str
    cues: list[str]  # what a brief on this subject might say
    words: list[str]  # short and vivid, to make names of
    phrases: list[str]  # the best first


class Match(NamedTuple):
    number: int
    field: Field
    vector: Vector  # of the field's cues
    similarity: float  # of the brief to all the cues together
    cue_similarity: float  # to the nearest cue
    cued: list[tuple[str, ...]]  # the cues that the brief holds, as words
    score: float


class PhraseBook:
    def __init__(self, lexicon: Lexicon, dictionary: Dictionary, embeddings: Embeddings) -> None:
        self.fields = [_field(group, line) for group in GROUPS for line in _lines(group)]
        self.frames = [_field("frames", line) for line in _lines("frames")]
        self.famous = frozenset(", ".join(_lines("sayings")).split(", "))
        light = (field for field in self.fields if field.group == "light")
        self.sayings_with: dict[str, list[str]] = defaultdict(list)
        for saying in sorted(self.famous.union(*(field.phrases for field in light))):
            for word in dict.fromkeys(saying.lower().split()):
                self.sayings_with[word].append(saying)
        # A phrase that many fields list says little about any of them.
        self.listings = Counter(phrase for field in self.fields for phrase in field.phrases)
        self._dictionary, self._embeddings = dictionary, embeddings
        self.groups = np.array([field.group for field in self.fields])
        self._by_stem: dict[str, list[int]] = defaultdict(list)
        self._by_cue: dict[tuple[str, ...], list[int]] = defaultdict(list)
        for number, field in enumerate(self.fields):
            # The dictionary knows no singular for the names of most peoples.
            plurals = [f"{cue}s" for cue in field.cues if field.group == "identity"]
            for cue in dict.fromkeys(
                tuple(map(dictionary.singular, words_in(cue))) for cue in [*field.cues, *plurals]
            ):
                self._by_cue[cue].append(number)
            for stem in set(map(self._stem, words_in(" ".join(field.cues)))):
                self._by_stem[stem].append(number)

        glosses = [", ".join(field.cues) for field in self.fields]
        cues = [cue for field in self.fields for cue in field.cues]
        phrases = sorted(self.famous.union(self.listings))
        words = {word for field in self.fields for word in field.words}
        frames = [frame for field in self.frames for frame in field.phrases]
        words.update(words_in(" ".join([*phrases, *frames])))
        self.words = frozenset(words)
        words.update(words_in(" ".join(cues)))
        texts = [*phrases, *sorted(word for word in words if word not in embeddings)]
        tables = {"glosses": glosses, "cues": cues, "texts": texts}

        def build(folder: Path) -> None:
            for name, table in tables.items():
                np.save(folder / f"{name}.npy", embeddings.of_table(table))

        folder = lexicon.folder(f"naming-phrases-2-{zlib.crc32(str(tables).encode()):08x}", build)
        self.glosses, self._cues, self._texts = (
            np.asarray(np.load(folder / f"{name}.npy", mmap_mode="r")) for name in tables
        )
        self._rows = {text: row for row, text in enumerate(texts)}
        self._cue_starts = np.cumsum([0, *(len(field.cues) for field in self.fields[:-1])])

    def vector(self, text: str) -> Vector:
        """The embedding of a phrase or a word."""
        row = self._rows.get(text)
        return self._embeddings.of_word(text) if row is None else self._texts[row]

    def match(
        self,
        vector: Vector,
        words: Sequence[str],
        salience: Mapping[str, float],
        headlines: Sequence[str],
    ) -> "Matches":
        """Every field against a brief's embedding and its words, which are in the singular.

        A word that a field's cues share counts by its `salience` and by how few fields have it.
        A cue that recurs in `headlines` counts for a grave field: "Syria" alone says no "war".
        """
        cued: dict[int, list[tuple[str, ...]]] = defaultdict(list)
        own = _runs(words)
        recurring = [run for run, uses in _runs(headlines).items() if uses > 1]
        for run in dict.fromkeys([*own, *recurring]):
            for number in self._by_cue.get(run, ()):
                if run in own or self.groups[number] == "grave":
                    cued[number].append(run)
        overlap = np.zeros(len(self.fields), np.float32)
        for word, weight in salience.items():
            numbers = self._by_stem.get(self._stem(word), [])
            for number in numbers:
                in_whole_cue = any(word in run for run in cued.get(number, ()))
                overlap[number] += max(weight, 0) * (1 + in_whole_cue) / len(numbers) ** 0.25
        # einsum stays on one core; BLAS would wake a thread pool in every web worker.
        similarity = np.einsum("ij,j->i", self.glosses, vector)
        nearest = np.maximum.reduceat(np.einsum("ij,j->i", self._cues, vector), self._cue_starts)
        scores = (similarity + nearest) / 2 + _CUE_BONUS * np.tanh(overlap)
        return Matches(self, similarity, nearest, scores, cued)

    def affinities(self, match: Match, vector: Vector) -> dict[str, float]:
        """For each of the field's phrases, how near a brief is to the cues that the phrase suits.

        One field may cover darts and snooker, and some of its phrases only one of them.
        """
        field, start = match.field, self._cue_starts[match.number]
        cues = self._cues[start : start + len(field.cues)]
        suits = np.exp(_SHARPNESS * self._texts[[self._rows[p] for p in field.phrases]] @ cues.T)
        nearness = suits @ (cues @ vector) / suits.sum(axis=1)
        return dict(zip(field.phrases, nearness.tolist(), strict=True))

    def cue_words(self, field: Field) -> list[Vector]:
        """For each cue, the embeddings of its words."""
        stop_words = self._dictionary.stop_words
        cues = ([w for w in words_in(cue) if w not in stop_words] for cue in field.cues)
        return [np.array([*map(self.vector, words)]) for words in cues if words]

    def _stem(self, word: str) -> str:
        return (self._dictionary.entry(word).base or word)[:_STEM]


class Matches:
    """How well each field fits one brief."""

    def __init__(
        self,
        book: PhraseBook,
        similarity: Vector,
        nearest: Vector,
        scores: Vector,
        cued: dict[int, list[tuple[str, ...]]],
    ) -> None:
        self._fields, self._groups, self._glosses = book.fields, book.groups, book.glosses
        self._similarity, self._nearest, self._cued = similarity, nearest, cued
        self._is_cued = np.isin(np.arange(len(book.fields)), list(cued))
        self._scores = scores

    def by_group(self) -> list[float]:
        """The best score in each group but the general one, and whether the group was cued."""
        groups = LIGHT_GROUPS, "social", "identity", "grave"
        members = (np.isin(self._groups, group) for group in groups)
        return [float(row[own].max()) for own in members for row in (self._scores, self._is_cued)]

    def best(self, tone: Tone, purpose: Purpose, count: int) -> list[Match]:
        """Of the fields that the tone and the purpose allow."""
        groups = self._groups
        allowed = (groups == "social") | (np.isin(groups, LIGHT_GROUPS) & (not tone.is_sober))
        allowed &= (groups != "inquiries") | (purpose.inquiry >= _LEAST_INQUIRY)
        allowed |= (groups == "grave") & tone.is_grave
        # The encoder puts all faiths close together, so only a cue tells one from another.
        allowed |= (groups == "identity") & self._is_cued & (tone.is_sober and not tone.is_grave)
        if tone.is_sober:
            # A title from the wrong field can wound here, so a field must be cued or very close.
            allowed &= self._is_cued | (self._scores >= _SURE_SCORE)
            best = self._scores.max(where=allowed, initial=0)
            allowed &= (self._scores >= best - _SOBER_SPREAD) | (groups == "identity")
        ranked = np.argsort(-self._scores, kind="stable")
        chosen = ranked[allowed[ranked]][:count].tolist()
        if sum(len(self._fields[n].phrases) for n in chosen) < _FEWEST_TITLES:
            for_harm, for_others = np.flatnonzero(groups == "general").tolist()
            chosen.append(for_harm if tone.is_grave else for_others)
        return [
            Match(
                n,
                self._fields[n],
                self._glosses[n],
                float(self._similarity[n]),
                float(self._nearest[n]),
                self._cued.get(n, []),
                float(self._scores[n]),
            )
            for n in chosen
        ]


def _runs(words: Sequence[str]) -> Counter[tuple[str, ...]]:
    return Counter(
        tuple(words[at : at + size]) for size in (1, 2, 3) for at in range(len(words) - size + 1)
    )


def _lines(name: str) -> list[str]:
    lines = data_file(f"phrases/{name}.txt").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def _field(group: str, line: str) -> Field:
    cues, words, phrases = map(str.strip, line.split("|"))
    return Field(group, cues.split(", "), words.split(), phrases.split(", "))
