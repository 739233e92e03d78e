"""Words made shorter or spelt afresh: "DocuSign", "Lyft", "SoHo"."""

import re
from collections.abc import Iterator
from itertools import combinations, product

from naming.language.sounds import hyphenate, shape
from naming.records import Candidate
from naming.styles.workbench import Workbench, joint_relevance, overlap

# Each keeps the sound.
_RESPELLINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"(?<=[^aeiouy][^aeiouyr])er$", "r"),
        (r"(?<=[bdgkpt])le$", "l"),
        (r"^c(?=[aoulr])", "k"),
        (r"^qu", "kw"),
        (r"^ph", "f"),
        (r"ight", "ite"),
        (r"(?<=[aeiou])(?:ck|c)s$", "x"),
        (r"(?<=[aeiou])(?:ck|c)$", "k"),
        (r"^([^aeiouy]+)i(?=[^aeiouyg]+e?$)", r"\1y"),
        (r"(?<=[a-z]{3}[^aeiou])y$", "i"),
        (r"(?<=[^aeiou])(?:ew|ue)$", "oo"),
    ]
]


def clippings(bench: Workbench) -> Iterator[Candidate]:
    for topic in bench.ingredients[:16]:
        for clip, clarity in _clips(topic.word, bench):
            heads = dict.fromkeys(bench.subject.kind.heads[:8], (0.9 * topic.relevance, clarity))
            for other in bench.nouns[:12]:
                if other.aspect != topic.aspect and len(other.word) <= 6:
                    heads[other.word] = joint_relevance(topic, other), clarity - 0.05
            for head, (relevance, clear) in heads.items():
                if not overlap(topic.word, head):
                    yield Candidate(
                        clip.capitalize() + bench.capitalised(head),
                        "clipping",
                        (clip, head),
                        (topic.word, head),
                        relevance,
                        clear,
                        max(0.15, bench.chime(topic.word, head) * (clip[0] == head[0])),
                    )


def _clips(word: str, bench: Workbench) -> Iterator[tuple[str, float]]:
    """The word's clipped forms, each with how surely it recalls the word."""
    dictionary = bench.dictionary
    if word in bench.thesaurus.clippings:
        yield bench.thesaurus.clippings[word], 0.95
    elif len(word) >= 7:
        ends = {len(hyphenate(word)[0]), *(end for _, end in shape(word, dictionary).vowels[1:2])}
        for clip in (word[:end] for end in sorted(ends) if 3 <= end <= len(word) - 3):
            # "Con" recalls nothing: hundreds of words begin so, and it is a word itself.
            family = dictionary.crowd(word[: len(clip) + 2]) / max(dictionary.crowd(clip), 1e-9)
            if clip not in dictionary.words and word in dictionary.words:
                yield clip, 0.3 + 0.3 * family


def respellings(bench: Workbench) -> Iterator[Candidate]:
    for topic in bench.ingredients[:20]:
        for pattern, replacement in _RESPELLINGS:
            spelt = pattern.sub(replacement, topic.word, count=1)
            if spelt != topic.word and len(spelt) >= 4 and bench.dictionary.renown(spelt) < 3:
                clarity = 0.85 if bench.subject.kind.is_brand else 0.55
                note = f"“{topic.word}” respelt"
                relevance = 0.85 * topic.relevance
                parts, words = (spelt,), (topic.word,)
                yield Candidate(
                    spelt.capitalize(), "respelling", parts, words, relevance, clarity, 0.2, note
                )


def abbreviations(bench: Workbench) -> Iterator[Candidate]:
    """The description's words in their order, cut to initials or first sounds."""
    dictionary, subject = bench.dictionary, bench.subject
    weights = dict(list(subject.keys.items())[:5])
    words = [word for word in subject.words if word in weights]
    for last in [*subject.kind.cues[:1], subject.kind.heads[0]]:
        weights.setdefault(last, 0.5)
    words += [word for word in weights if word not in words]
    for chosen in (c for size in (2, 3, 4) for c in combinations(words, size)):
        relevance = 0.9 * sum(weights[word] for word in chosen) / len(chosen)
        openings = [(word[0], word[: shape(word, dictionary).vowels[0][1]]) for word in chosen]
        for parts in dict.fromkeys(product(*openings)):
            letters = "".join(parts)
            is_word = (
                dictionary.entry(letters).frequency >= 3.3 and letters not in dictionary.unpleasant
            )
            if not 3 <= len(letters) <= 6 or not (
                is_word or parts == tuple(o for _, o in openings)
            ):
                continue
            apt = letters in bench.relevance
            yield Candidate(
                letters.upper() if is_word else "".join(map(str.capitalize, parts)),
                "abbreviation",
                parts,
                chosen,
                relevance,
                0.9 if apt else 0.45 if is_word else 0.35,
                0.9 if apt else 0.3 * is_word,
                f"short for “{' '.join(chosen)}”",
            )
