"""The words that the default method makes names of, each with its relevance."""

from collections.abc import Iterator, Sequence

from naming.decency import Decency
from naming.embeddings import Embeddings, unit
from naming.language.dictionary import Dictionary
from naming.records import Background, Ingredient, Origin
from naming.subject import Subject
from naming.thesaurus import Thesaurus

_MOST = 36


class Pantry:
    def __init__(
        self, dictionary: Dictionary, meanings: Embeddings, thesaurus: Thesaurus, decency: Decency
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
                word,
                *found[word],
                self._aspect(word, subject),
                "n" if word in wanted else self._pos(word, found[word][1]),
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

        # "Reviewing" says how a subject is treated; it is not the subject.
        manners = {cue for manner in subject.manners for cue in manner.cues}
        manners -= {cue for theme, _ in subject.themes for cue in theme.cues}
        # Nor is "intelligence" the subject of "artificial intelligence".
        phrases = [cue.split() for theme, _ in subject.themes for cue in theme.cues if " " in cue]
        halves = {
            word for phrase in phrases if set(phrase) <= set(subject.words) for word in phrase
        }
        for key, weight in subject.keys.items():
            base = self._dictionary.entry(key).base
            if subject.themes and not manners.isdisjoint((key, base)):
                weight /= 3
            elif key in halves:
                weight /= 2
            if key.endswith("ly") and (quality := self._dictionary.adjective(key)):
                key = quality
            clumsy = key.endswith("ing") and subject.kind.is_brand
            yield key, (0.35 + 0.65 * weight) * (0.85 if clumsy else 1), "description"
            if key.endswith("ing") and base in self._meanings and closeness(base) > 0.3:
                yield base, 0.25 + 0.6 * weight, "description"
        for theme, strength in subject.themes:
            for place, image in enumerate(theme.images):
                yield image, strength * (0.72 + 0.6 * closeness(image) - 0.012 * place), "theme"

        guesses: list[tuple[str, float, Origin]] = []
        for key, weight in list(subject.keys.items())[:5]:
            guesses += [(w, 0.25 + 0.15 * weight, "synonym") for w in self.synonyms(key, subject)]
            if quality := self._dictionary.adjective(key):
                vehicles = [
                    *self._dictionary.vehicles(quality),
                    *background.vehicles.get(quality, ()),
                ]
                guesses += [(word, 0.3 + 0.3 * weight, "simile") for word in vehicles]
        guesses += [(word, 0.4, "news") for word in background.terms]
        for word, start, origin in guesses:
            if self._is_usable(word, subject):
                # A doubtful word is still needed when a description leads to few others.
                sure = origin == "simile" or self._fits(word, subject)
                yield word, (start + 0.75 * max(closeness(word), 0)) * (1 if sure else 0.5), origin

    def _fits(self, word: str, subject: Subject) -> bool:
        """In its definition too, for the encoder takes "dell" for a maker of computers."""
        definitions = (self._meanings.of_bag(s.clues) for s in self._dictionary.senses(word)[:3])
        return float(self._meanings.of_word(word) @ subject.vector) > 0.25 and any(
            float(definition @ subject.vector) > 0.2 for definition in definitions
        )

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
            and not any(_resembles(word, key) for key in subject.keys)
        )

    def _aspect(self, word: str, subject: Subject) -> str:
        vector = self._thesaurus.vector(word)
        return max(subject.keys, key=lambda key: float(self._meanings.of_word(key) @ vector))

    def _pos(self, word: str, origin: Origin) -> str:
        pos = self._dictionary.entry(word).pos
        if not pos and word.endswith(("ian", "ean", "ish", "ese")):  # nationalities
            return "a"
        can_be_noun = "n" in pos and (origin == "theme" or pos[0] == "v" or word.endswith("ing"))
        return "n" if can_be_noun or not pos else pos[0]


def _resembles(word: str, key: str) -> bool:
    """The encoder finds "beet" near "beekeeping" for its spelling alone."""
    return word[:3] == key[:3] and not key.startswith(word)
