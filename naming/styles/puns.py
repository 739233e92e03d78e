"""A word of the subject put where one that sounds like it belongs: "Common Cents", "Seaquel"."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from naming.language.dictionary import Dictionary
from naming.language.sounds import Phones, distance, rhyme, shape, sound, syllable_count
from naming.records import Candidate, Ingredient
from naming.styles.workbench import Workbench, overlap
from naming.thesaurus import Thesaurus

_CONSONANT = re.compile(r"ch|sh|th|ph|ck|ng|([^aeiouy])\1?")


def puns(bench: Workbench) -> Iterator[Candidate]:
    for topic in bench.nouns[:20]:
        if topic.word in bench.dictionary.unpleasant:
            continue
        yield from _in_sayings(topic, topic.word, bench)
        if bench.dictionary.entry(topic.word + "s").base == topic.word:
            yield from _in_sayings(topic, topic.word + "s", bench)
        yield from _in_words(topic, bench)


def _in_sayings(topic: Ingredient, form: str, bench: Workbench) -> Iterator[Candidate]:
    dictionary = bench.dictionary
    phones = sound(form, dictionary)
    index = _saying_words(bench.thesaurus, dictionary)
    for target in sorted({word for key in _shortened(phones) for word in index.get(key, ())}):
        gap = distance(phones, sound(target, dictionary))
        rhymes = rhyme(form, dictionary) == rhyme(target, dictionary)
        if target in bench.relevance or target == form or (gap and overlap(form, target)):
            continue
        if gap > (1 if rhymes else 0.5) or (gap and target in dictionary.stop_words):
            continue
        for saying in bench.thesaurus.sayings_with[target]:
            written = saying.split()
            rest = [word.lower() for word in written if word.lower() != target]
            if set(rest) <= dictionary.stop_words and gap or not rest or topic.word in rest:
                continue
            # The more of a saying is left, and the nearer the sound, the surer it is heard.
            heard = 1 - gap * (0.3 if len(rest) == 1 else 0.15) - 0.1 * (not rhymes)
            heard += 0.05 * (len(phones) > 3 and gap > 0)
            nearness = max(bench.closeness(saying), 0)
            heard -= 0.12 * (saying not in bench.thesaurus.famous and nearness < 0.2)
            heard -= 0.06 * gap * (nearness < 0.12)
            aptness = 0.82 + 0.5 * nearness
            name = " ".join(bench.capitalised(form) if w.lower() == target else w for w in written)
            yield Candidate(
                name,
                "pun",
                tuple(name.lower().split()),
                (topic.word, *rest),
                min(1.0, topic.relevance * aptness),
                heard,
                1 - 0.3 * gap,
                f"plays on “{saying}”",
            )


def _in_words(topic: Ingredient, bench: Workbench) -> Iterator[Candidate]:
    phones = sound(topic.word, bench.dictionary)
    ending = rhyme(topic.word, bench.dictionary)
    if not ending or syllable_count(topic.word, bench.dictionary) > 1:
        return
    for host, opening, rest in _openings(bench.thesaurus, bench.dictionary).get(ending, ()):
        gap = distance(phones, opening)
        word = topic.word.removesuffix("e") if rest[0] in "aeiouy" else topic.word
        if (
            gap <= 1
            and word + rest != host
            and (gap < 1 or len(ending) > 1 or phones[0] == opening[0])
        ):
            yield Candidate(
                (word + rest).capitalize(),
                "pun",
                (word, rest),
                (topic.word, host),
                0.9 * topic.relevance,
                0.95 - gap * (0.2 if len(rest) > 4 else 0.45) - 0.15 * (word != topic.word),
                1 - 0.2 * gap,
                f"plays on “{host}”",
            )


def _shortened(phones: Phones) -> list[Phones]:
    """Two sounds within one edit of each other share one of these keys."""
    return (
        [phones, *(phones[:at] + phones[at + 1 :] for at in range(len(phones)))] if phones else []
    )


@cache
def _saying_words(thesaurus: Thesaurus, dictionary: Dictionary) -> dict[Phones, list[str]]:
    index = defaultdict(list)
    for word in thesaurus.sayings_with:
        for key in _shortened(sound(word, dictionary)):
            index[key].append(word)
    return index


@cache
def _openings(
    thesaurus: Thesaurus, dictionary: Dictionary
) -> dict[Phones, list[tuple[str, Phones, str]]]:
    """By rhyme: each host, a sound that its first syllable may have, and the letters after it."""
    index = defaultdict(list)
    for host in thesaurus.hosts:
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
