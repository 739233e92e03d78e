"""Whole words side by side: "Ballot Brief", "Urban Hive", "PennyPilot"."""

from collections.abc import Iterator, Sequence
from itertools import permutations

from naming.affixes import SOBER_TEMPLATES
from naming.seeds import Seed
from naming.styles.context import Context, Draft, related
from naming.text import segments


def compounds(context: Context) -> Iterator[Draft]:
    for seed in context.nouns:
        yield from _in_templates(seed, context.brief.kind.templates, context)
    for first, second in permutations(context.seeds, 2):
        # Two words of one field say no more than one does: "Honey Swarm".
        distinct = first.origin == "brief" and (not first.match or first.match is not second.match)
        if distinct and second.pos == "n" and not related(first.word, second.word):
            words = first.word, second.word
            flair = context.chime(*words)
            yield Draft(context.join(words), "pair", words, words, (first, second), flair=flair)
    for place, phrase in enumerate(context.news_phrases):
        parts = tuple(phrase.split())
        name = " ".join(map(context.capitalised, parts))
        note = "a phrase of the news on this subject"
        yield Draft(name, "news_phrase", parts, parts, (), phrase, place=place, note=note)


def sober_compounds(context: Context) -> Iterator[Draft]:
    """ "Muslim Voices". A brief about harm gets none, for its words may name those who did it."""
    if not context.brief.tone.is_grave:
        peoples = {word for match in context.brief.matches for word in match.field.words}
        for seed in context.seeds:
            if seed.origin == "brief" and seed.word in peoples:
                yield from _in_templates(seed, SOBER_TEMPLATES, context)


def _in_templates(seed: Seed, templates: Sequence[str], context: Context) -> Iterator[Draft]:
    frequency, entry = context.dictionary.entry(seed.word).frequency, context.dictionary.entry
    countable = entry(seed.word + "s").frequency > frequency - 1 > 0
    for place, template in enumerate(templates):
        added = [word for word in segments(template) if word != "the"]
        if any(related(word, seed.word) for word in added if len(word) > 2):
            continue
        # "Inside the Hive", but "Inside Sourdough".
        name = template if countable else template.replace(" the {}", " {}")
        name = name.format(context.capitalised(seed.word))
        parts = segments(name)
        words = tuple(part for part in parts if part != "the")
        flair = context.chime(seed.word, added[-1])
        yield Draft(name, "template", parts, words, (seed,), place=place, flair=flair)
