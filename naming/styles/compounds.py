"""Whole words side by side: "Ballot Brief", "Urban Hive", "PennyPilot"."""

from collections.abc import Iterator

from naming.records import Candidate, Ingredient
from naming.styles.workbench import Workbench, joint_relevance, overlap

_PREPOSITIONS = ("inside", "beyond")
_AFTER_THE = ("files", "diaries", "chronicles", "hour", "sessions", "room", "letter", "memo")

Pair = tuple[str, str, float, float]  # the words, relevance and clarity


def compounds(bench: Workbench) -> Iterator[Candidate]:
    for topic in bench.nouns[:16]:
        yield from _with_prepositions(topic, bench)
        framed = list(_framed(topic, bench))
        for place, pair in enumerate([*framed, *_qualified(topic, bench)]):
            first, second, relevance, clarity = pair
            if not overlap(first, second):
                words = first, second
                name = bench.join(words)
                # "SalesScout" stumbles where "Sales Scout" does not.
                clarity -= 0.1 * (first[-1] == second[0] and " " not in name)
                # A frame suits any subject, but two subjects may chime and still mean nothing.
                flair = bench.chime(first, second) / (1 if place < len(framed) else 2)
                titled = second in _AFTER_THE and " " in name
                name, parts = (f"The {name}", ("the", *words)) if titled else (name, words)
                yield Candidate(name, "compound", parts, words, relevance, clarity, flair)


def _framed(topic: Ingredient, bench: Workbench) -> Iterator[Pair]:
    """The subject, with a word for the kind of thing, its manner or its time."""
    subject, word = bench.subject, topic.word
    for place, head in enumerate(subject.kind.heads):
        yield word, head, 0.9 * topic.relevance, 1 - 0.006 * place
    for lead in subject.kind.leads:
        if lead not in _PREPOSITIONS:
            yield lead, word, 0.9 * topic.relevance, 0.9
    for frame in (frame for manner in subject.manners for frame in manner.images):
        first, second = (frame[:-1], word) if frame.endswith("+") else (word, frame)
        yield first, second, 0.97 * topic.relevance, 1.0
    for time in subject.times:
        first, second = (word, time) if time in ("weekly", "monthly") else (time, word)
        yield first, second, 0.95 * topic.relevance, 0.97


def _qualified(topic: Ingredient, bench: Workbench) -> Iterator[Pair]:
    """The subject, narrowed by a word for another part of the description."""
    themes = bench.subject.themes
    main = {*themes[0][0].cues, *themes[0][0].images} if themes else {topic.word}
    emblems = themes[0][0].images[:4] if themes else [topic.word]
    for other in bench.ingredients[:12]:
        if other.aspect == topic.aspect or other.pos == "r":
            continue
        known = bench.dictionary.renown(f"{other.word} {topic.word}") > 0
        # "Urban Hive" reads as a kind of hive; "Hive City" and "Honey Swarm" as nothing much.
        narrows = topic.word in emblems and other.word not in main and other.origin == "description"
        clarity = 0.66 + 0.18 * narrows + 0.08 * known
        clarity += 0.08 * (other.pos == "a") - 0.2 * other.word.endswith("ed")
        # Two of the description's own words, in its own order, only repeat it.
        clarity -= 0.15 * (topic.origin == other.origin == "description")
        yield other.word, topic.word, joint_relevance(other, topic), clarity


def _with_prepositions(topic: Ingredient, bench: Workbench) -> Iterator[Candidate]:
    """ "Inside the Hive", but "Beyond Sourdough"."""
    entry = bench.dictionary.entry
    countable = entry(topic.word + "s").frequency > entry(topic.word).frequency - 0.9 > 0
    if countable or topic.origin == "description":
        for lead in (lead for lead in bench.subject.kind.leads if lead in _PREPOSITIONS):
            parts = (lead, "the", topic.word) if countable else (lead, topic.word)
            name = f"{lead.capitalize()} {'the ' * countable}{bench.capitalised(topic.word)}"
            flair = bench.chime(lead, topic.word) / 2
            words = lead, topic.word
            yield Candidate(name, "compound", parts, words, 0.9 * topic.relevance, 1.0, flair)
