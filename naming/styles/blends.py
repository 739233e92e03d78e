"""Words that run into one another, "Climatters", or take a known ending, "Beeconomics"."""

import math
from collections import defaultdict
from collections.abc import Iterator

from naming.blending import Blend, naturalness
from naming.language.sounds import rhyme, sound, syllable_count
from naming.records import Candidate, Ingredient
from naming.styles.workbench import Workbench, joint_relevance, overlap

_VOWELS = "aeiouy"


def blends(bench: Workbench) -> Iterator[Candidate]:
    others = {topic.word: topic for topic in bench.nouns if len(topic.word) >= 5}
    # Hosts by the pairs of letters near their start, where a word can be spliced in.
    hosts = defaultdict(list)
    for host in dict.fromkeys([*others, *bench.thesaurus.hosts]):
        for at in range(min(4, len(host) - 4)):
            hosts[host[at : at + 2]].append((host, at + 2))
    for topic in bench.ingredients[:20]:
        if topic.word in bench.dictionary.unpleasant:
            continue
        for stem in dict.fromkeys([topic.word, topic.word.removesuffix("e")]):
            for host, end in hosts.get(stem[-2:], ()):
                blend = Blend.of(stem + host[end:], topic.word, host)
                if len(stem) > 2 and not overlap(topic.word, host):
                    yield from _overlapping(blend, topic, others.get(host), bench)
        if topic.pos in "nv":
            yield from _with_endings(topic, bench)


def _overlapping(
    blend: Blend, topic: Ingredient, other: Ingredient | None, bench: Workbench
) -> Iterator[Candidate]:
    dictionary = bench.dictionary
    shared = blend.head[len(blend.head) - blend.overlap :]
    lost = blend.second[: len(blend.second) - len(blend.tail)]
    added = len(blend.text) - len(blend.head)
    if added < 3 or blend.text in dictionary.words or any(letter in _VOWELS for letter in lost):
        return
    if (
        (other and lost)
        or syllable_count(topic.word, dictionary) > 2
        or blend.text[:4] in blend.text[4:]
    ):
        return
    # Shared letters must be shared sounds, or one of the two words is misread.
    ending = sound(topic.word, dictionary)[-2:]
    opening = sound(blend.second, dictionary)[: len(lost) + len(shared) + 1]
    in_tune = any(opening[at : at + 2] == ending for at in range(len(opening)))
    if not in_tune and len(shared) < 3:
        return
    natural = 1 / (1 + math.exp(2.5 - naturalness(blend, dictionary) / 2))
    clarity = 0.45 + 0.3 * natural + 0.1 * (blend.head == topic.word) + 0.1 * in_tune
    # A host that has lost its start is known again only if much of it is left.
    clarity -= 0.25 * (bool(lost) and len(blend.tail) < 7)
    clarity -= 0.15 * set(shared).isdisjoint(_VOWELS)
    clarity -= 0.1 * (syllable_count(topic.word, dictionary) - 1)
    yield Candidate(
        blend.text.capitalize(),
        "blend",
        blend.parts,
        (topic.word, blend.second),
        joint_relevance(topic, other) if other else 0.88 * topic.relevance,
        clarity,
        min(0.3 + 0.15 * blend.overlap, 0.9),
    )


def _with_endings(topic: Ingredient, bench: Workbench) -> Iterator[Candidate]:
    word, dictionary = topic.word, bench.dictionary
    syllables = syllable_count(word, dictionary)
    if syllables > 2 or not rhyme(word, dictionary) or word.endswith(("ing", "s")):
        return
    for place, ending in enumerate(bench.subject.kind.endings):
        stem = word
        if ending[0] in _VOWELS:
            stem = word.removesuffix("e")
            if stem[-1] in _VOWELS + "w":
                continue
        if stem[-1] != ending[0] and len(stem) > 2 and stem + ending not in dictionary.words:
            yield Candidate(
                (stem + ending).capitalize(),
                "blend",
                (stem, ending),
                (word, f"-{ending}"),
                0.88 * topic.relevance,
                0.9 - 0.02 * place - 0.15 * (stem != word) - 0.15 * (syllables - 1),
                0.25,
            )
