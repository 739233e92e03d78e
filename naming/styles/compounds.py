"""Whole words side by side: "Ballot Brief", "Urban Hive", "PennyPilot"."""

from collections.abc import Iterator, Sequence
from itertools import permutations

from naming.affixes import SOBER_TEMPLATES
from naming.phrases import Field
from naming.seeds import Seed
from naming.styles.context import Context, Draft, related
from naming.text import segments, words_in
from naming.topics import Topic


def compounds(context: Context) -> Iterator[Draft]:
    templates, angles = context.brief.kind.templates, list(_angles(context))
    for topic in context.brief.topics:
        seeds = tuple(seed for word in topic.words for seed in context.seeds if seed.word == word)
        if len(seeds) == len(topic.words):
            yield from _in_templates(seeds, templates, context, topic)
            yield from _in_frames(seeds, topic, angles, context)
    whole = [seed for seed in context.seeds if seed.word not in context.brief.fragments]
    for seed in whole:
        if seed.pos == "n":
            yield from _in_templates((seed,), templates, context)
    for first, second in permutations(whole, 2):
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
                yield from _in_templates((seed,), SOBER_TEMPLATES, context)


def _angles(context: Context) -> Iterator[tuple[Field, list[str]]]:
    """The lines of frames that the brief cues, each with the words that cue it."""
    said = f" {' '.join(context.brief.words)} "
    for field in context.book.frames:
        cues = (" ".join(map(context.dictionary.singular, words_in(cue))) for cue in field.cues)
        if words := [word for cue in cues if f" {cue} " in said for word in cue.split()]:
            yield field, words


def _as_one(topic: Topic, context: Context) -> tuple[str, ...]:
    """In the singular, unless it ends in a name: "Buenos Aires" is no plural."""
    return topic.written if topic.words[-1] in context.brief.fragments else topic.words


def _in_frames(
    seeds: tuple[Seed, ...],
    topic: Topic,
    angles: Sequence[tuple[Field, list[str]]],
    context: Context,
) -> Iterator[Draft]:
    """ "The Price of Milk", for a brief on prices and on milk."""
    forms = topic.written, _as_one(topic, context)
    written, one = (" ".join(map(context.capitalised, form)) for form in forms)
    for field, cues in angles:
        if not set(cues).isdisjoint(topic.words):
            continue
        angle = max(context.brief.keywords.get(cue, 0.0) for cue in cues)
        for place, frame in enumerate(field.phrases):
            name = frame.format(topic=written, one=one)
            parts = segments(name)
            words = tuple(part for part in parts if part not in context.dictionary.stop_words)
            if words and len(set(map(context.dictionary.singular, words))) == len(words):
                flair = context.chime(words[0], words[-1]) * (len(words) > 1)
                draft = Draft(name, "frame", parts, words, seeds, place=place, flair=flair)
                yield draft._replace(form=frame, topic=topic, angle=angle)


def _in_templates(
    seeds: tuple[Seed, ...], templates: Sequence[str], context: Context, topic: Topic | None = None
) -> Iterator[Draft]:
    entry, head = context.dictionary.entry, seeds[-1].word
    countable = entry(head + "s").frequency > entry(head).frequency - 1 > 0
    subject = context.join(_as_one(topic, context) if topic else [seed.word for seed in seeds])
    for place, template in enumerate(templates):
        added = [word for word in segments(template) if word != "the"]
        if any(related(word, seed.word) for word in added for seed in seeds):
            continue
        # "Inside the Hive", but "Inside Sourdough".
        name = (template if countable else template.replace(" the {}", " {}")).format(subject)
        parts = segments(name)
        words = tuple(part for part in parts if part != "the")
        flair = context.chime(head, added[-1])
        draft = Draft(name, "template", parts, words, seeds, place=place, flair=flair)
        yield draft._replace(form=template, topic=topic)
