"""Real phrases and words, used for their second meaning: "Ringing the Changes", "Undertow"."""

from collections.abc import Iterator

from naming.phrases import LIGHT_GROUPS
from naming.styles.context import Context, Draft
from naming.text import segments


def field_phrases(context: Context) -> Iterator[Draft]:
    for match in context.brief.matches:
        # A sober field serves several peoples or harms, and to name the wrong one would wound.
        is_light = match.field.group in LIGHT_GROUPS
        note = f"suits “{match.field.cues[0]}”" if is_light else "a sober title"
        for place, phrase in enumerate(match.field.phrases):
            words = segments(phrase)
            yield Draft(
                phrase, "field_phrase", words, words, (), phrase, match, place, 1.0, 0.5, note
            )


def metaphors(context: Context) -> Iterator[Draft]:
    yield from field_phrases(context)
    for seed in context.seeds:
        note = f"a saying with “{seed.word}”"
        for form in (seed.word, seed.word + "s"):
            for saying in context.book.sayings_with.get(form, ()):
                words = segments(saying)
                yield Draft(saying, "saying", words, words, (seed,), saying, flair=0.5, note=note)
        if seed.origin != "brief" and seed.pos == "n":
            words, note = (seed.word,), "suggests the subject"
            yield Draft(context.capitalised(seed.word), "word", words, words, (seed,), note=note)
