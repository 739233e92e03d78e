"""Which pages a name is likely to mean, given how it is written."""

from collections.abc import Sequence

from indexer.knowledge.wikipedia.store import Sense

CLEAR_SHARE = 0.7  # a name means one page, without regard to context, from this share of its uses
_MOST_CANDIDATES = 8
_USES_OF_A_WORD = 10


def established(key: str, senses: Sequence[Sense]) -> bool:
    """Whether this is a name, and not a few writers' wording, as in [[Space vehicle|vehicle]]."""
    if any(sense.titled or sense.qualified for sense in senses):
        return True
    uses = sum(sense.capitalised + sense.lowered for sense in senses)
    return uses >= (2 if " " in key else _USES_OF_A_WORD)


def candidates(senses: Sequence[Sense], lowered: bool) -> list[tuple[int, float]]:
    """Pages with their shares of the name's uses, likeliest first.

    A name in lower case means only pages that Wikipedia links to in lower case: "turkey" is not
    the country. A capitalised one leans on capitalised links: "Apple" is seldom the fruit.
    """
    if lowered:
        uses = {sense.page: sense.lowered + sense.titled for sense in senses if sense.lowered}
    else:
        uses = {sense.page: sense.capitalised + sense.titled for sense in senses}
    total = sum(uses.values()) or 1
    ranked = sorted(uses, key=lambda page: (-uses[page], page))[:_MOST_CANDIDATES]
    return [(page, uses[page] / total) for page in ranked]
