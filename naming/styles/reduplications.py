"""A sound said twice: "Crumb and Crust", "Tech Check"."""

from collections.abc import Iterator
from itertools import combinations

from naming.affixes import RHYMERS
from naming.language.sounds import syllable_count
from naming.styles.context import Context, Draft, related


def reduplications(context: Context) -> Iterator[Draft]:
    syllable_counts = {
        seed.word: syllable_count(seed.word, context.dictionary) for seed in context.nouns
    }
    # English puts the shorter word first: "bread and butter".
    short = [seed for seed in context.nouns if syllable_counts[seed.word] <= 2]
    short.sort(key=lambda seed: (syllable_counts[seed.word], len(seed.word)))
    for one, other in combinations(short, 2):
        words = one.word, other.word
        if (chime := context.chime(*words)) and not related(*words):
            name = " and ".join(map(context.capitalised, words))
            parts = one.word, "and", other.word
            yield Draft(name, "and_pair", parts, words, (one, other), flair=chime)
    for seed in short:
        for words in ((seed.word, rhymer) for rhymer in RHYMERS):
            if context.chime(*words) == 1 and not related(*words):
                yield Draft(context.join(words), "rhyme", words, words, (seed,), flair=1.0)
