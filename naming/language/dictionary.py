"""Look-ups in the compiled dictionary. Words are lower-case, from a to z."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import orjson
from numpy.typing import NDArray

from lexicon import Lexicon
from naming.language.letters import Letters

RAREST_FOREIGN = 4.0  # Zipf. Rarer words say nothing about the language.
_FOREIGN_ODDS = 2.5  # log10


class Entry(NamedTuple):
    frequency: float  # on the Zipf scale, from 2 (rare) to 7.7 ("the")
    pos: str  # from "nvar", commonest first; empty for a mere inflection or a function word
    base: str  # the lemma that this word inflects, if any


class Dictionary:
    """Each file is read when first needed."""

    def __init__(self, lexicon: Lexicon) -> None:
        def build(folder: Path) -> None:
            from naming.language.compiler import compile_dictionary

            compile_dictionary(lexicon, folder)

        self._folder = lexicon.folder("naming-dictionary-3", build)
        self._files: dict[str, Any] = {}
        self.letters = Letters(self._folder)
        self.words: dict[str, str] = self._read("words")
        self.affix_count = lru_cache(20_000)(self._affix_count)

    def entry(self, word: str) -> Entry:
        frequency, pos, base = self.words.get(word, "0  ").split(" ")
        return Entry(float(frequency), pos, base)

    def singular(self, word: str) -> str:
        """Plurals lose their ending, but not the likes of "news" and "politics"."""
        entry, known = self.entry(word), self.words
        if word not in known and word.endswith("s") and word[:-1] in known and len(word) > 6:
            return word[:-1]
        if not entry.base or (entry.pos and not word.endswith("s")):
            return word
        base = self.entry(entry.base)
        stands_alone = entry.pos and ("n" not in base.pos[:2] or word.endswith(("ss", "ics")))
        return word if stands_alone else entry.base

    def phones(self, word: str) -> tuple[str, ...]:
        """ARPAbet, with stress digits on the vowels; empty if unknown."""
        return tuple(self._read("sounds").get(word, "").split())

    def synonyms(self, lemma: str, pos: str) -> list[str]:
        """From WordNet, those of the commonest sense first."""
        return list(self._read("synonyms").get(f"{lemma} {pos}", "").split())

    def is_foreign(self, words: Sequence[str]) -> bool:
        """Whether most of the words, and all of them together, are likelier in another language."""
        words = [word for word in words if word.isalpha() and len(word) > 1]
        english = np.maximum([self.frequency(word) for word in words], RAREST_FOREIGN)
        for own in self._read("foreign").values():
            odds = np.array([own.get(word, RAREST_FOREIGN) for word in words]) - english
            if odds.sum() > _FOREIGN_ODDS and (odds > 0).mean() > 0.5:
                return True
        return False

    def vehicles(self, quality: str) -> list[str]:
        """What WordNet likens to this adjective."""
        return list(self._read("similes").get(quality, []))

    def adjective(self, word: str) -> str | None:
        """The adjective that a word is, or that an adverb is made from."""
        stem = word.removesuffix("ly")
        forms = [stem, stem + "le", stem[:-1] + "y", word] if stem != word else [word]
        return next((form for form in forms if "a" in self.entry(form).pos), None)

    def frequency(self, text: str) -> float:
        """The Zipf frequency of a word, a well-known name or a common phrase; else 0."""
        keys, values = self._table("known")
        key = text.encode("ascii")
        at = min(self._place(keys, key), len(keys) - 1)
        return float(values[at]) if keys[at] == key else 0.0

    @cached_property
    def stop_words(self) -> frozenset[str]:
        return frozenset(self._read("stop_words"))

    @cached_property
    def unpleasant(self) -> frozenset[str]:
        return frozenset(self._read("unpleasant"))

    @cached_property
    def insults(self) -> frozenset[str]:
        return frozenset(self._read("insults"))

    def _affix_count(self, piece: str, ending: bool = False) -> float:
        """How many words begin (or end) with `piece`, the common ones counting for more."""
        keys, totals = self._table("endings" if ending else "beginnings")
        key = (piece[::-1] if ending else piece).encode("ascii")
        return float(totals[self._place(keys, key + b"{")] - totals[self._place(keys, key)])

    @staticmethod
    def _place(keys: NDArray[np.bytes_], key: bytes) -> int:
        # A longer key would make numpy widen, and so copy, the whole table.
        return int(keys.searchsorted(key[: keys.itemsize]))

    def _read(self, name: str) -> Any:
        if name not in self._files:
            self._files[name] = orjson.loads((self._folder / f"{name}.json").read_bytes())
        return self._files[name]

    def _table(self, name: str) -> tuple[NDArray[np.bytes_], NDArray[np.float64]]:
        if name not in self._files:
            paths = (self._folder / f"{name}-{column}.npy" for column in ("keys", "values"))
            self._files[name] = tuple(np.asarray(np.load(path, mmap_mode="r")) for path in paths)
        keys, values = self._files[name]
        return keys, values
