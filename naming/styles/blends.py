"""Words that run into one another, "Climatters", or take a known ending, "Beeconomics"."""

from collections.abc import Iterator
from functools import lru_cache

from naming.affixes import HOSTS
from naming.blending import Blend
from naming.language.dictionary import Dictionary
from naming.language.sounds import rhyme, sound, syllable_count
from naming.seeds import Seed
from naming.styles.context import Context, Draft, related

_VOWELS = "aeiouy"
_FEWEST_ADDED = 3  # letters of the host, by which it is recognised


def blends(context: Context) -> Iterator[Draft]:
    for seed in context.seeds:
        if len(seed.word) > 2 and syllable_count(seed.word, context.dictionary) <= 2:
            for blend in _overlaps(seed.word, context.dictionary):
                words = blend.first, blend.second
                kept = (len(blend.head) + len(blend.tail)) / len("".join(words))
                name = blend.text.capitalize()
                yield Draft(name, "overlap", blend.parts, words, (seed,), clarity=kept, flair=1.0)
            yield from _with_endings(seed, context)


@lru_cache(5000)
def _overlaps(word: str, dictionary: Dictionary) -> list[Blend]:
    """The word spliced into each host that has its last two letters before its first vowel ends."""
    found = []
    for stem in dict.fromkeys([word, word.removesuffix("e")]):
        for host in HOSTS:
            at = host.find(stem[-2:])
            if at < 0 or len(host) - at - 2 < _FEWEST_ADDED or related(word, host):
                continue
            blend = Blend.of(stem + host[at + 2 :], word, host)
            lost = host[: len(host) - len(blend.tail)]
            # Shared letters must be shared sounds, or one of the two words is misread.
            ending = sound(word, dictionary)[-2:]
            opening = sound(host, dictionary)[: len(lost) + blend.overlap + 1]
            in_tune = any(opening[n : n + 2] == ending for n in range(len(opening)))
            if in_tune and set(lost).isdisjoint(_VOWELS) and blend.text not in dictionary.words:
                found.append(blend)
    return found


def _with_endings(seed: Seed, context: Context) -> Iterator[Draft]:
    word, dictionary = seed.word, context.dictionary
    if seed.pos not in "nv" or not rhyme(word, dictionary) or word.endswith(("ing", "s")):
        return
    for place, ending in enumerate(context.brief.kind.endings):
        stem = word.removesuffix("e") if ending[0] in _VOWELS else word
        clashes = stem[-1] == ending[0] or (ending[0] in _VOWELS and stem[-1] in _VOWELS + "w")
        if not clashes and not related(word, ending) and stem + ending not in dictionary.words:
            name, words = (stem + ending).capitalize(), (word, f"-{ending}")
            kept = len(stem) / len(word)
            yield Draft(
                name,
                "ending",
                (stem, ending),
                words,
                (seed,),
                place=place,
                clarity=kept / len(word),
            )
