"""A sound said twice: "Crumb and Crust", "Tech Check", "ChitChat"."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

from naming.language.sounds import rhyme, syllable_count
from naming.records import Candidate
from naming.styles.workbench import Workbench, overlap

# Everyday words that can follow a subject, and so rhyme with it.
_RHYMERS = "beat book chat check crew guide hub news quest scene scoop show spot talk time trail"
_SHORT_VOWEL = re.compile(r"([^aeiouy]+)([aio])([^aeiouyrw]+)")


def reduplications(bench: Workbench) -> Iterator[Candidate]:
    dictionary = bench.dictionary
    short = [topic for topic in bench.nouns[:24] if syllable_count(topic.word, dictionary) <= 2]
    images = [set(theme.images) for theme, _ in bench.subject.themes]
    for pair in combinations(short, 2):
        # English puts the shorter word first: "bread and butter".
        one, other = sorted(pair, key=lambda t: (syllable_count(t.word, dictionary), len(t.word)))
        chime = bench.chime(one.word, other.word)
        if chime > 0.5 and not overlap(one.word, other.word):
            yield Candidate(
                f"{bench.capitalised(one.word)} and {bench.capitalised(other.word)}",
                "reduplication",
                (one.word, "and", other.word),
                (one.word, other.word),
                0.95 * (one.relevance + other.relevance) / 2,
                0.95 if any({one.word, other.word} <= theme for theme in images) else 0.65,
                chime,
            )

    rhymers = defaultdict(list)
    for word in _RHYMERS.split():
        rhymers[rhyme(word, dictionary)].append(word)
    for topic in short:
        word = topic.word
        pairs = [((word, w), 0.82, 0.7) for w in rhymers[rhyme(word, dictionary)] if w != word]
        if syllable_count(word, dictionary) == 1:
            pairs.append(((word, word), 0.6, 0.3))
            if match := _SHORT_VOWEL.fullmatch(word):  # i comes before a and o: "tick-tock"
                onset, vowel, coda = match.groups()
                echo = (word, f"{onset}a{coda}") if vowel == "i" else (f"{onset}i{coda}", word)
                if dictionary.unpleasant.isdisjoint(echo):
                    pairs.append((echo, 0.45, 0.6))
        for parts, clarity, flair in pairs:
            words = tuple(dict.fromkeys(parts))
            relevance = 0.9 * topic.relevance
            yield Candidate(
                bench.join(parts), "reduplication", parts, words, relevance, clarity, flair
            )
