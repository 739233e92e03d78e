"""A word of the subject put where one that sounds like it belongs: "Common Cents", "Seaquel"."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache

from naming.affixes import HOSTS
from naming.language.dictionary import Dictionary
from naming.language.sounds import Phones, distance, rhyme, shape, sound, syllable_count
from naming.phrases import PhraseBook
from naming.seeds import Seed
from naming.styles.context import Context, Draft, related
from naming.text import segments

_CONSONANT = re.compile(r"ch|sh|th|ph|ck|ng|([^aeiouy])\1?")


def puns(context: Context) -> Iterator[Draft]:
    for seed in context.nouns:
        yield from _in_sayings(seed, seed.word, context)
        if context.dictionary.entry(seed.word + "s").base == seed.word and seed.word[-1] != "s":
            yield from _in_sayings(seed, seed.word + "s", context)
        yield from _in_words(seed, context)


def _in_sayings(seed: Seed, form: str, context: Context) -> Iterator[Draft]:
    dictionary, book = context.dictionary, context.book
    for target, likeness in _sound_alikes(form, book, dictionary):
        for saying in book.sayings_with[target]:
            written = saying.split()
            rest = [word for word in segments(saying) if word != target]
            # Unless it is widely known and keeps a word of its own, the saying is not heard.
            if likeness < 1 and (saying not in book.famous or set(rest) <= dictionary.stop_words):
                continue
            name = " ".join(
                context.capitalised(form) if w.lower() == target else w for w in written
            )
            if rest and name != saying and not any(related(seed.word, w) for w in rest if w[3:]):
                yield Draft(
                    name,
                    "phrase_pun",
                    segments(name),
                    (seed.word, *rest),
                    (seed,),
                    saying,
                    clarity=likeness,
                    flair=1.0,
                    note=f"plays on “{saying}”",
                )


@lru_cache(5000)
def _sound_alikes(word: str, book: PhraseBook, dictionary: Dictionary) -> list[tuple[str, float]]:
    """The sayings' words that sound like this one, each with the share of sounds in common."""
    phones, index = sound(word, dictionary), _saying_words(book, dictionary)
    found = []
    for target in sorted({other for key in _shortened(phones) for other in index.get(key, ())}):
        gap = distance(phones, sound(target, dictionary))
        rhymes = rhyme(word, dictionary) == rhyme(target, dictionary)
        unlike = gap > 1 or not rhymes or related(word, target) or target in dictionary.stop_words
        if target != word and not (gap and unlike):
            found.append((target, 1 - gap / len(phones)))
    return found


def _in_words(seed: Seed, context: Context) -> Iterator[Draft]:
    phones, ending = sound(seed.word, context.dictionary), rhyme(seed.word, context.dictionary)
    if not ending or syllable_count(seed.word, context.dictionary) > 1:
        return
    for host, opening, rest in _openings(context.dictionary).get(ending, ()):
        gap = distance(phones, opening)
        word = seed.word.removesuffix("e") if rest[0] in "aeiouy" else seed.word
        heard = gap < 1 or (gap == 1 and (len(ending) > 1 or phones[0] == opening[0]))
        if heard and word + rest != host:
            yield Draft(
                (word + rest).capitalize(),
                "word_pun",
                (word, rest),
                (seed.word, host),
                (seed,),
                clarity=1 - gap / len(phones),
                flair=1.0,
                note=f"plays on “{host}”",
            )


def _shortened(phones: Phones) -> list[Phones]:
    """Two sounds within one edit of each other share one of these keys."""
    return (
        [phones, *(phones[:at] + phones[at + 1 :] for at in range(len(phones)))] if phones else []
    )


@cache
def _saying_words(book: PhraseBook, dictionary: Dictionary) -> dict[Phones, list[str]]:
    index = defaultdict(list)
    for word in book.sayings_with:
        for key in _shortened(sound(word, dictionary)):
            index[key].append(word)
    return index


@cache
def _openings(dictionary: Dictionary) -> dict[Phones, list[tuple[str, Phones, str]]]:
    """By rhyme: each host, a sound that its first syllable may have, and the letters after it."""
    index = defaultdict(list)
    for host in HOSTS:
        stressed, phones = dictionary.phones(host), sound(host, dictionary)
        vowel = next((at for at, phone in enumerate(stressed) if phone[-1].isdigit()), None)
        if vowel is None or stressed[vowel].endswith("0"):
            continue
        cut = shape(host, dictionary).vowels[0][1] + (phones[vowel] == "ER")
        for end in range(vowel + 1, len(phones)):
            if len(host) - cut >= 3:
                index[phones[vowel:end]].append((host, phones[:end], host[cut:]))
            consonant = _CONSONANT.match(host, cut)
            if not consonant or consonant[0] == "x":
                break
            cut = consonant.end()
    return index
