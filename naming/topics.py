"""The noun phrases of a brief, which titles are built around."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from naming.language.dictionary import Dictionary

_MOST_WORDS = 2
_INTRODUCERS = ("about", "on", "of", "into", "covering")


class Topic(NamedTuple):
    written: tuple[str, ...]
    words: tuple[str, ...]  # in the singular
    position: int  # of its first word in the brief
    words_before: int  # in the same run of keywords
    words_after: int
    is_introduced: bool  # its run follows "about" or the like


def topics(
    written: Sequence[str],
    words: Sequence[str],
    keywords: Collection[str],
    bound: Collection[tuple[str, str]],
    dictionary: Dictionary,
) -> list[Topic]:
    """Each noun among the keywords, alone and with the keyword that qualifies it.

    None parts a `bound` pair of words, such as "Los Angeles".
    """

    def is_break(at: int) -> bool:
        return not 0 < at < len(words) or (words[at - 1], words[at]) not in bound

    def may_be_noun(at: int) -> bool:
        entry = dictionary.entry(words[at])
        return "n" in entry.pos[:2] or not (entry.pos or entry.base)

    found: dict[tuple[str, ...], Topic] = {}
    start = 0
    for end in range(len(words) + 1):
        if end < len(words) and words[end] in keywords:
            continue
        introduced = start > 0 and words[start - 1] in _INTRODUCERS
        for last in filter(may_be_noun, range(start, end)):
            for first in range(max(start, last + 1 - _MOST_WORDS), last + 1):
                # A plural qualifies nothing.
                is_phrase = first == last or written[first] == words[first]
                if is_phrase and is_break(first) and is_break(last + 1):
                    span = slice(first, last + 1)
                    around = first, first - start, end - last - 1, introduced
                    topic = Topic(tuple(written[span]), tuple(words[span]), *around)
                    found.setdefault(topic.words, topic)
        start = end + 1
    return list(found.values())
