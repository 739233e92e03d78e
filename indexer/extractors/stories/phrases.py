"""The noun phrases and names with which a story's articles open."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise

from indexer.annotators.mentions import grammar
from indexer.hierarchies.kinds import story_nouns
from lexicon.english import English
from lexicon.words import FUNCTION_WORDS, singular

Words = tuple[str, ...]

STORY_NOUNS = frozenset(story_nouns())
_TOKEN = re.compile(r"(?:[A-Z]\.){2,}|[^\W_]+(?:[-/&][^\W_]+)*|['’]s\b|[^\w\s]")
_DETERMINERS = frozenset(["the", "'s", "’s", "its", "his", "her", "their"])
_LINKS = frozenset(["in", "of", "for", "on"])
_DATES = frozenset(map(str.lower, grammar.CALENDAR))
_LONGEST = 4


@dataclass
class Usage:
    """How some articles use one phrase."""

    articles: set[int] = field(default_factory=set)
    headlines: set[int] = field(default_factory=set)
    spellings: Counter[Words] = field(default_factory=Counter)  # outside headlines
    uses: int = 0
    definite: int = 0  # uses after "the" or a possessive
    starts: int = 0  # uses with no modifier before them
    ends: int = 0  # uses with no noun after them

    @property
    def words(self) -> Words:
        return self.spellings.most_common(1)[0][0]


class PhraseReader:
    def __init__(self, english: English) -> None:
        self._english = english
        self._role = lru_cache(1 << 17)(self._find_role)

    def read(self, openings: Sequence[tuple[str, str]]) -> dict[Words, Usage]:
        """From each article's headline and lead: the phrases that a lead and one more text use."""
        found: dict[Words, Usage] = defaultdict(Usage)
        for row, (_, lead) in enumerate(openings):
            tokens = _TOKEN.findall(lead)
            roles = self._roles(tokens)
            for start, end in _spans(tokens, roles):
                usage = found[key(tokens[start:end])]
                usage.articles.add(row)
                usage.spellings[tuple(tokens[start:end])] += 1
                usage.uses += 1
                usage.definite += start > 0 and tokens[start - 1].lower() in _DETERMINERS
                if roles[end - 1] == "name":
                    usage.starts += roles[start - 1] != "name"
                    usage.ends += roles[end] != "name"
                else:
                    usage.starts += not roles[start - 1]
                    usage.ends += roles[end] not in ("noun", "story")
        # A headline's capitals and verbs mislead, so it only confirms what leads say.
        for row, (title, _) in enumerate(openings):
            words = key(_TOKEN.findall(title))
            for start in range(len(words)):
                for end in range(start + 1, start + _LONGEST + 1):
                    if words[start:end] in found:
                        found[words[start:end]].headlines.add(row)
                        found[words[start:end]].articles.add(row)
        return {words: usage for words, usage in found.items() if len(usage.articles) > 1}

    def _roles(self, tokens: Sequence[str]) -> list[str]:
        """With two blanks at the end. Within a sentence, even "No" can start a name."""
        roles = [*map(self._role, tokens), "", ""]
        for at, (before, token) in enumerate(pairwise(tokens), 1):
            inside = before.islower() or roles[at - 1] == "name"
            if inside and len(token) > 1 and token.istitle() and token.lower() in FUNCTION_WORDS:
                roles[at] = "name"
        return roles

    def _find_role(self, token: str) -> str:
        """Its part in a noun phrase: a name, a story's noun, another noun, a modifier or none."""
        word = token.lower()
        if not token[0].isalnum() or word in _DATES or word in FUNCTION_WORDS and token != "US":
            return ""
        if token.isupper() and len(token) > 5:  # a dateline, or shouting
            return ""
        if token[0].isdigit():
            return "name" if re.fullmatch(r"(19|20)\d\d|\d+/\d+", token) else ""
        if token != word:
            return "name"
        if singular(word.replace("-", " ")) in STORY_NOUNS:
            return "story"
        entry = self._english.entry(word)
        if not entry or self._english.noun(word) and not self._english.inflects_a_verb(word):
            return "noun"
        also_a_noun = entry.senses and self._english.lemma(word) == word  # "travel", in a ban
        return "modifier" if also_a_noun or entry.verb_share < 0.7 or word.endswith("ing") else ""


def head(words: Sequence[str]) -> str:
    """The "attack" of "Paris attack" and of "attack in Paris"."""
    return words[0 if _LINKS.intersection(words) else -1]


def content(words: Sequence[str]) -> list[str]:
    return [word for word in words if word not in FUNCTION_WORDS]


def key(tokens: Sequence[str]) -> Words:
    """The same whatever the case, number and full stops."""
    return tuple(map(_key, tokens))


@lru_cache(1 << 17)
def _key(token: str) -> str:
    return singular(token.lower().replace(".", ""))


def _spans(tokens: Sequence[str], roles: Sequence[str]) -> Iterator[tuple[int, int]]:
    """Of "Paris", "Paris terror attack" and "attack in Paris". `roles` ends with two blanks."""
    for last, role in enumerate(roles):
        if role in ("", "modifier"):
            continue
        for start in range(last, max(last - _LONGEST, -1), -1):
            if not roles[start] or role == "name" and roles[start] != "name":
                break
            yield start, last + 1
        if role == "story" and roles[last + 2] == "name" and tokens[last + 1] in _LINKS:
            end = last + 3 + (roles[last + 3] == "name")
            if roles[end] not in ("name", "noun", "story"):
                yield last, end
