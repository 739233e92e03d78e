"""Words made shorter or spelt afresh: "DocuSign", "Lyft", "SoHo"."""

import re
from collections.abc import Iterator
from itertools import combinations, product

from naming.affixes import CLIPPINGS
from naming.language.sounds import shape
from naming.styles.context import Context, Draft, related
from naming.text import segments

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


_EVERYDAY = 3.0  # Zipf
_LONGEST_ABBREVIATION = 6


def clippings(context: Context) -> Iterator[Draft]:
    templates = (text for text in context.brief.kind.templates if text.startswith("{}"))
    heads = [segments(template)[0] for template in templates]
    for seed in context.seeds:
        if clip := CLIPPINGS.get(seed.word):
            others = {other.word: (seed, other) for other in context.nouns}
            for head, seeds in (dict.fromkeys(heads, (seed,)) | others).items():
                if not related(seed.word, head) and not related(clip, head):
                    yield Draft(
                        clip.capitalize() + context.capitalised(head),
                        "clipping",
                        (clip, head),
                        (seed.word, head),
                        seeds,
                        clarity=min(1.0, len(clip) / len(seed.word)),
                        flair=context.chime(seed.word, head),
                    )


def respellings(context: Context) -> Iterator[Draft]:
    for seed in context.seeds:
        for pattern, replacement in _RESPELLINGS:
            spelt = pattern.sub(replacement, seed.word, count=1)
            if spelt != seed.word and spelt[3:] and context.dictionary.frequency(spelt) < _EVERYDAY:
                name, note = spelt.capitalize(), f"“{seed.word}” respelt"
                yield Draft(name, "respelling", (spelt,), (seed.word,), (seed,), note=note)


def abbreviations(context: Context) -> Iterator[Draft]:
    """The brief's keywords in their order, cut to initials or first sounds."""
    dictionary = context.dictionary
    seeds = {seed.word: seed for seed in context.seeds if seed.origin == "brief"}
    words = [word for word in dict.fromkeys(context.brief.words) if word in seeds][:5]
    for chosen in (c for size in (2, 3, 4) for c in combinations(words, size)):
        openings = [(word[0], word[: shape(word, dictionary).vowels[0][1]]) for word in chosen]
        for parts in dict.fromkeys(product(*openings)):
            letters = "".join(parts)
            is_word = dictionary.entry(letters).frequency >= _EVERYDAY
            is_sayable = is_word or parts == tuple(opening for _, opening in openings)
            if is_sayable and len(letters) <= _LONGEST_ABBREVIATION:
                yield Draft(
                    letters.upper() if is_word else "".join(map(str.capitalize, parts)),
                    "abbreviation",
                    parts,
                    chosen,
                    tuple(seeds[word] for word in chosen),
                    clarity=len(letters) / len("".join(chosen)),
                    flair=float(is_word),
                    note=f"short for “{' '.join(chosen)}”",
                )
