"""The seed words that the default method builds names from."""

from collections.abc import Callable, Iterator, Sequence
from typing import Literal, NamedTuple

from naming.brief import Brief
from naming.language.dictionary import Dictionary
from naming.phrases import Match, PhraseBook

Origin = Literal["brief", "field", "news", "simile"]

_FROM_BRIEF = 6
_FROM_NEWS = 3
_FIELDS = 3


class Seed(NamedTuple):
    word: str
    origin: Origin
    pos: str  # "n", "v", "a" or "r"
    similarity: float  # to the brief
    place: int = 0  # among the words of its origin
    match: Match | None = None  # the field that lists it


def gather(
    brief: Brief,
    wanted: Sequence[str],
    news: Sequence[str],
    dictionary: Dictionary,
    book: PhraseBook,
    is_harmless: Callable[[str], bool],
) -> list[Seed]:
    """`wanted` are words that the editor asked for, and `news` the corpus's on the subject."""

    def seed(word: str, origin: Origin, place: int, match: Match | None = None) -> Seed:
        pos = dictionary.entry(word).pos
        if not pos and word.endswith(("ian", "ean", "ish", "ese")):  # nationalities
            pos = "a"
        is_noun = not pos or origin == "field" or ("n" in pos and pos[0] == "v")
        similarity = float(book.vector(word) @ brief.vector)
        return Seed(word, origin, "n" if is_noun else pos[0], similarity, place, match)

    def related() -> Iterator[Seed]:
        listed = {w: match for match in brief.matches[::-1] for w in match.field.words}
        keywords = [word for word in brief.keywords if brief.tone.is_sober or is_harmless(word)]
        keywords = keywords[:_FROM_BRIEF]
        for place, word in enumerate(keywords):
            yield seed(word, "brief", place, listed.get(word))
        for match in brief.matches[:_FIELDS]:
            for place, word in enumerate(match.field.words):
                yield seed(word, "field", place, match)
        nouns = [w for w in news if dictionary.entry(w).pos[:1] == "n" and is_harmless(w)]
        reported = [seed(word, "news", place) for place, word in enumerate(nouns)]
        yield from sorted(reported, key=lambda found: -found.similarity)[:_FROM_NEWS]
        for place, word in enumerate(keywords):
            vehicles = dictionary.vehicles(dictionary.adjective(word) or "")
            yield from (seed(v, "simile", place) for v in vehicles if is_harmless(v))

    seeds = {word: seed(word, "brief", 0)._replace(pos="n") for word in wanted}
    for found in related():
        seeds.setdefault(found.word, found)
    return list(seeds.values())
