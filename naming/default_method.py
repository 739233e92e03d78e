"""The default method: names that mean something, in eight styles."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from lexicon import Lexicon
from naming import scoring
from naming.decency import Decency
from naming.embeddings import Embeddings
from naming.ingredients import Pantry
from naming.language.dictionary import Dictionary
from naming.phrases import Matches, PhraseBook
from naming.pronounceability import pronounceability
from naming.records import Candidate, Consult, Numbers, Scores
from naming.request import STYLES, Request
from naming.styles import MAKERS
from naming.styles.workbench import Workbench
from naming.subject import SubjectReader
from naming.text import checked_segments, segments
from naming.thesaurus import Thesaurus
from naming.tone import Tone, brief_features, brief_tone, word_tones

_JOKING = ("pun", "blend", "reduplication", "respelling")


class DefaultMethod:
    weights = {
        "relevance": 0.38,
        "clarity": 0.26,
        "flair": 0.09,
        "readability": 0.13,
        "pronounceability": 0.05,
        "memorability": 0.03,
        "uniqueness": 0.06,
    }

    def __init__(self, lexicon: Lexicon, dictionary: Dictionary, decency: Decency) -> None:
        self._lexicon, self._dictionary, self._decency = lexicon, dictionary, decency

    def candidates(self, request: Request, consult: Consult) -> Iterator[Candidate]:
        """The likeliest first."""
        dictionary, meanings, thesaurus = self._dictionary, self._meanings, self._thesaurus
        subject = SubjectReader(dictionary, meanings, thesaurus).read(request)
        matches = self._phrases.match(subject.vector, subject.words)
        vectors = np.array([meanings.of_word(w) for w in subject.words[:60]])
        tone = brief_tone(brief_features(subject.vector, vectors, matches.by_group()))
        if tone.is_sober:
            made = self._sober(matches, tone) if "metaphor" in (request.styles or STYLES) else []
            return self._harmless(made, request)
        keys = list(subject.keys)[:5]
        adjectives = [key for key in keys if dictionary.entry(key).pos[:1] in ("a", "r")]
        background = consult(keys, [q for q in map(dictionary.adjective, adjectives) if q])
        wanted = list(request.included)
        if request.similar:
            frames = {word for kind in thesaurus.kinds.values() for word in kind.heads + kind.leads}
            words = set(checked_segments(request.similar)) - frames - dictionary.stop_words
            wanted += sorted(word for word in words if word in dictionary.words)
        pantry = Pantry(dictionary, meanings, thesaurus, self._decency)
        ingredients = [
            ingredient
            for ingredient in pantry.gather(subject, background, wanted)
            if ingredient.word not in request.avoided
        ]
        bench = Workbench(subject, ingredients, dictionary, thesaurus)
        styles = [style for style in STYLES if style in (request.styles or STYLES)]
        made = [candidate for style in styles for candidate in MAKERS[style](bench)]
        if subject.kind.name == "series":
            tact = 0.92  # Reporting has less use for a joke than a show has.
            made = [
                c._replace(relevance=tact * c.relevance) if c.style in _JOKING else c for c in made
            ]
        return self._harmless(made, request)

    def _sober(self, matches: Matches, tone: Tone) -> list[Candidate]:
        return [
            Candidate(phrase, "metaphor", words, words, min(max(match.score, 0.3), 1.0))
            for match in matches.best(tone, 2)
            for phrase in match.field.phrases
            for words in [segments(phrase)]
        ]

    def _harmless(self, made: list[Candidate], request: Request) -> Iterator[Candidate]:
        """The likeliest first, without those that bring in a grave word."""
        own = {*request.own_words, *map(self._dictionary.singular, request.own_words)}
        for candidate in sorted(made, key=_doubt):
            added = (word for word in candidate.words if word not in own)
            if all(word_tones(self._phrases.vector(word))[2] < 0.5 for word in added):
                yield candidate

    def scores(self, candidates: Sequence[Candidate]) -> list[Scores]:
        return [self._score(candidate) for candidate in candidates]

    @staticmethod
    def echoes(candidate: Candidate) -> set[str]:
        return set(candidate.words)

    @staticmethod
    def discount(shared: Numbers, parts: Numbers, same_style: Numbers) -> Numbers:
        """Gentler than the paper's, for a good word is worth two or three names."""
        return 0.95**shared * 0.986**same_style

    def _score(self, candidate: Candidate) -> Scores:
        segments = candidate.segments
        dictionary, letters = self._dictionary, candidate.letters
        beats = scoring.syllables(segments, dictionary) - (segments[0] == "the")
        effort = 0.14 * max(beats - 2, 0) + 0.03 * max(len(letters) - 9, 0)
        effort += 0.08 * max(max(map(len, candidate.name.split())) - 11, 0)
        sayable = sum(len(word) * pronounceability(word, dictionary) for word in segments)
        # A saying is in use, whether or not the word lists know it.
        familiar = 0.45 if candidate.style == "metaphor" else 1.0
        scores = {
            "readability": 1 / (1 + effort + effort**2),
            "pronounceability": sayable / len(letters),
            "memorability": scoring.memorability(segments, dictionary),
            "uniqueness": min(scoring.novelty(segments, dictionary), familiar),
        }
        if candidate.relevance:
            scores |= {
                "relevance": candidate.relevance,
                "clarity": min(candidate.clarity, 1.0),
                "flair": candidate.flair,
            }
        return scores

    @cached_property
    def _meanings(self) -> Embeddings:
        return Embeddings(self._lexicon, self._dictionary)

    @cached_property
    def _phrases(self) -> PhraseBook:
        return PhraseBook(self._lexicon, self._dictionary, self._meanings)

    @cached_property
    def _thesaurus(self) -> Thesaurus:
        return Thesaurus(self._lexicon, self._meanings)


def _doubt(candidate: Candidate) -> float:
    """A quick estimate of appeal, negated, thanks to which most candidates are never scored."""
    return (
        len(candidate.name) / 25 - 3 * candidate.relevance - 2 * candidate.clarity - candidate.flair
    )
