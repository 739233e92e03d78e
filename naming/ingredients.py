"""The words that the default method makes names of, each with its relevance."""

from collections.abc import Iterator, Sequence

from naming.decency import Decency
from naming.language.dictionary import Dictionary
from naming.meaning import Meanings, unit
from naming.records import Background, Ingredient, Origin
from naming.subject import Subject
from naming.thesaurus import Thesaurus

_MOST = 36


class Pantry:
    def __init__(
        self, dictionary: Dictionary, meanings: Meanings, thesaurus: Thesaurus, decency: Decency
    ) -> None:
        self._dictionary, self._meanings = dictionary, meanings
        self._thesaurus, self._decency = thesaurus, decency

    def gather(
        self, subject: Subject, background: Background, wanted: Sequence[str]
    ) -> list[Ingredient]:
        """The most relevant first. `wanted` are words that the editor asked for."""
        found: dict[str, tuple[float, Origin]] = dict.fromkeys(wanted, (1.0, "description"))
        for word, relevance, origin in self._related(subject, background):
            if relevance > found.get(word, (0.0,))[0]:
                found[word] = min(relevance, 1.0), origin
        best = sorted(found, key=lambda word: -found[word][0])[:_MOST]
        return [
            Ingredient(
                word, *found[word], self._aspect(word, subject), self._pos(word, found[word][1])
            )
            for word in best
        ]

    def synonyms(self, word: str, subject: Subject) -> list[str]:
        """Synonyms in the sense that the description means, and that mostly mean that."""
        senses = self._dictionary.senses(word)
        if not senses:
            return []
        context = unit(subject.vector - self._meanings.of_word(word) * 0.3)

        def fit(place: int) -> float:
            sense = senses[place]
            clues = [clue for clue in [*sense.lemmas, *sense.clues] if clue != word]
            rank = sum(other.pos == sense.pos for other in senses[:place])
            return float(self._meanings.of_bag(clues) @ context) + 0.08 / (1 + rank)

        meant = senses[max(range(len(senses)), key=fit)]
        return [
            lemma
            for lemma in meant.lemmas
            if lemma != word
            and meant in [s for s in self._dictionary.senses(lemma) if s.pos == meant.pos][:2]
        ]

    def _related(
        self, subject: Subject, background: Background
    ) -> Iterator[tuple[str, float, Origin]]:
        def closeness(word: str) -> float:
            return float(self._thesaurus.vector(word) @ subject.vector)

        for key, weight in subject.keys.items():
            yield key, 0.35 + 0.65 * weight, "description"
            base = self._dictionary.entry(key).base
            if key.endswith("ing") and base in self._meanings and closeness(base) > 0.3:
                yield base, 0.25 + 0.6 * weight, "description"
        for theme, strength in subject.themes:
            for place, image in enumerate(theme.images):
                fit = 0.76 + 0.45 * closeness(image) - 0.01 * place
                yield image, strength * fit, "theme"

        guesses: list[tuple[str, float, Origin]] = []
        for key, weight in list(subject.keys.items())[:5]:
            guesses += [(w, 0.25 + 0.15 * weight, "synonym") for w in self.synonyms(key, subject)]
            if quality := self._dictionary.adjective(key):
                vehicles = [
                    *self._dictionary.vehicles(quality),
                    *background.vehicles.get(quality, ()),
                ]
                guesses += [(word, 0.3 + 0.3 * weight, "simile") for word in vehicles]
        guesses += [(w, 0.3, "association") for w, _ in self._meanings.nearest(subject.vector, 40)]
        guesses += [(word, 0.4, "news") for word in background.terms]
        for word, start, origin in guesses:
            if self._is_usable(word, subject) and (origin == "simile" or closeness(word) > 0.25):
                yield word, start + 0.75 * closeness(word), origin

    def _is_usable(self, word: str, subject: Subject) -> bool:
        """Short, pleasant, uninflected, and not a key over again."""
        entry = self._dictionary.entry(word)
        return (
            word in self._meanings
            and len(word) <= 8
            and entry.pos[0] in "nv"
            and not entry.base
            and word not in self._dictionary.stop_words
            and word not in self._dictionary.unpleasant
            and self._decency.may_volunteer(word)
            and not any(word[:4] == key[:4] and len(word) >= len(key) for key in subject.keys)
        )

    def _aspect(self, word: str, subject: Subject) -> str:
        vector = self._thesaurus.vector(word)
        return max(subject.keys, key=lambda key: float(self._meanings.of_word(key) @ vector))

    def _pos(self, word: str, origin: Origin) -> str:
        pos = self._dictionary.entry(word).pos
        can_be_noun = "n" in pos and (origin == "theme" or pos[0] == "v" or word.endswith("ing"))
        return "n" if can_be_noun or not pos else pos[0]
