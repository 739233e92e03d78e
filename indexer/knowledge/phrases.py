"""Finding the longest known phrases in a text, for Wikipedia's titles and for vocabularies."""

import re
from collections.abc import Callable, Iterator
from typing import Generic, NamedTuple, TypeVar

from lexicon.folding import term_key
from lexicon.words import FUNCTION_WORDS

Entry = TypeVar("Entry")
Key = TypeVar("Key")

_POSSESSIVE = re.compile(r"['’]s\b", re.IGNORECASE)
_PART_OF_NAME = re.compile(r"\W*(?:(?:[A-Za-z]\.){2,}|[A-Z]\.|(?:St|Mt|Ft|Dr|Mr|Mrs|Ms)\.)")
_SENTENCE_END = re.compile(r"[.!?:][\W_]*$")
_EDGES = re.compile(r"^[\W_]+|[\W_]+$")
_LONGEST_WORD = 100


def phrase_key(phrase: str) -> str:
    """`term_key`, with a possessive as a word of its own so that "John's" is not "Johns"."""
    if phrase.isascii() and phrase.isalpha():
        return phrase.lower()
    return term_key(_POSSESSIVE.sub(" s", phrase) if "'" in phrase or "’" in phrase else phrase)


class Memo(dict[Key, Entry]):
    """A cache with a dictionary's speed, emptied when it is full."""

    def __init__(self, compute: Callable[[Key], Entry], size: int = 200_000) -> None:
        self._compute, self._size = compute, size

    def __missing__(self, key: Key) -> Entry:
        if len(self) >= self._size:
            self.clear()
        value = self[key] = self._compute(key)
        return value


class Word(NamedTuple):
    key: str
    can_start: bool  # some known phrase starts with it
    bare: str  # without the punctuation around it
    capitalised: bool  # and not a function word
    joins_previous: bool
    joins_next: bool
    ends_sentence: bool


class Match(NamedTuple, Generic[Entry]):
    entry: Entry
    words: str  # as written
    offset: int
    case_is_free: bool  # its first letter is not merely that of a sentence
    in_longer_name: bool  # one capitalised word with another beside it


class PhraseFinder(Generic[Entry]):
    """`probe(key)` gives the key's entry, if any, and whether longer keys start with it."""

    def __init__(
        self,
        probe: Callable[[str], tuple[Entry | None, bool]],
        key: Callable[[str], str] = phrase_key,
    ) -> None:
        self._key = key
        self._probes = Memo(probe)
        self._words = Memo(self._read_word)

    def find(self, text: str) -> Iterator[Match[Entry]]:
        """Longest matches, left to right. No phrase spans punctuation or a paragraph's end."""
        for space in "\n\r\t\xa0—":
            text = text.replace(space, " ")
        tokens = text.split(" ")
        words = [*map(self._words.__getitem__, tokens), self._words[""]]
        probes = self._probes
        resume = offset = counted = 0
        for start in [place for place, word in enumerate(words) if word.can_start]:
            if start < resume:
                continue
            last, key, found, end = start, words[start].key, None, start
            while True:
                entry, extends = probes[key]
                if entry is None and key.endswith(" s"):
                    entry = probes[key[:-2]][0]
                if entry is not None and words[last].key:
                    found, end = entry, last
                if not (extends and words[last].joins_next and words[last + 1].joins_previous):
                    break
                last += 1
                if words[last].key:  # "&" has none, and in some keys nor has "and"
                    key = f"{key} {words[last].key}"
            if found is not None:
                resume = end + 1
                offset += sum(map(len, tokens[counted:start])) + start - counted
                counted = start
                yield Match(
                    found,
                    words[start].bare
                    if start == end
                    else _EDGES.sub("", " ".join(tokens[start:resume])),
                    offset,
                    not words[start - 1].ends_sentence,
                    start == end and words[start].capitalised and _in_longer_name(words, start),
                )

    def _read_word(self, token: str) -> Word:
        key = self._key(token) if len(token) <= _LONGEST_WORD else ""
        if not key:
            joins = token.lower() in ("&", "and")
            return Word("", False, "", False, joins, joins, not joins)
        bare = token if token.isalpha() else _EDGES.sub("", token)
        stem = _POSSESSIVE.sub("", bare)
        telling = phrase_key(stem) not in FUNCTION_WORDS or (len(stem) > 1 and stem.isupper())
        runs_on = token[-1].isalnum() or _PART_OF_NAME.fullmatch(token) is not None
        return Word(
            key,
            telling and (any(self._probes[key]) or key.endswith(" s")),
            bare,
            telling and bare[:1].isupper(),
            token[0].isalnum(),
            runs_on or token.endswith(("s'", "s’")),
            not runs_on and _SENTENCE_END.search(token) is not None,
        )


def _in_longer_name(words: list[Word], place: int) -> bool:
    before, word, after = words[place - 1], words[place], words[place + 1]
    leads_on = word.joins_next and not word.key.endswith(" s")
    return (before.capitalised and before.joins_next and word.joins_previous) or (
        after.capitalised and after.joins_previous and leads_on
    )
