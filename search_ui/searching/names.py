"""The names that a corpus knows: its nodes' labels and aliases, and its key terms."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from rapidfuzz.distance import DamerauLevenshtein

from es_mappings import dictionary
from es_mappings.tree import Tree
from search_ui.searching import spelling

LONGEST_NAME = 7  # words
SHORTEST_VARIANT = 6  # letters
_LAST = -1  # the place under which the start of a last word is listed

# What differs between transliterations of one name.
_TRANSLITERATION = str.maketrans("yqu", "iko")
_DOUBLED = re.compile(r"(.)\1+")


class Name(NamedTuple):
    text: str
    articles: int


class Names:
    def __init__(self, tree: Tree, terms: Mapping[str, int], articles: int = 0) -> None:
        self._tree, self._terms, self._articles = tree, terms, articles

    @cached_property
    def nodes(self) -> dict[str, list[str]]:
        """The nodes that go by each label or alias, keyed by its `spelling.words`."""
        nodes = defaultdict(list)
        for node in self._tree.nodes.values():
            for key in {spelling.words(name) for name in (node.label, *node.aliases)}:
                nodes[key].append(node.id)
        return dict(nodes)

    def named(self, text: str) -> list[str]:
        """The nodes that these words name. "ice" does not name ICE, nor "ICE" ice."""
        key, found = spelling.words(text), []
        for node in map(self._tree.nodes.__getitem__, self.nodes.get(key, ())):
            if node.parent and (
                not dictionary.is_common(key.strip())
                or any(
                    spelling.words(name) == key and name.isupper() == text.isupper()
                    for name in (node.label, *node.aliases)
                )
            ):
                found.append(node.id)
        return found

    def rarity(self, node: str) -> float:
        """A node's inverse document frequency. A hidden node, which its articles keep, has none."""
        return self._rarities.get(node, 0)

    @cached_property
    def _rarities(self) -> dict[str, float]:
        nodes = self._tree.nodes.values()
        return {node.id: math.log(1 + self._articles / (node.count + 0.5)) for node in nodes}

    def is_label(self, text: str) -> bool:
        """Whether a node is shown under these words. An alias may be a common misspelling."""
        key = spelling.words(text)
        labels = (self._tree.nodes[node].label for node in self.nodes.get(key, ()))
        return key in map(spelling.words, labels)

    def variants(self, word: str) -> list[str]:
        """The corpus's other transliterations of a lower-case name: Zelensky, Zelenskyy."""
        if len(word) < SHORTEST_VARIANT or dictionary.is_common(word):
            return []
        return [
            other
            for other in self._transliterations.get(_transliteration(word), ())
            if other != word
            and not dictionary.is_common(other)
            # Two that the dictionary knows are different names: Philips and Phillips.
            and not (dictionary.is_name(word) and dictionary.is_name(other))
        ]

    def near(self, words: Sequence[str], unfinished: bool = False) -> Name | None:
        """The commonest name that differs from these words by a slip in one of them.

        If `unfinished`, the last word may be only the start of the name's.
        """
        typed = spelling.words(" ".join(words)).split()
        near = [
            name
            for known in self._sharing_a_word(typed, unfinished)
            if _is_slip(typed, known, unfinished)
            for name in [self._proper[known]]
        ]
        return max(near, key=lambda name: (name.articles, name.text), default=None)

    def capitalised(self, word: str) -> str:
        """A lower-case word as the corpus's names write it, unless it is a common word."""
        return word if dictionary.is_common(word) else self._written.get(word, word)

    def _sharing_a_word(self, typed: list[str], unfinished: bool) -> Iterator[tuple[str, ...]]:
        if unfinished and typed:
            yield from self._by_word.get((len(typed), _LAST, typed[-1][:2]), ())
        for place, word in enumerate(typed):
            yield from self._by_word.get((len(typed), place, word), ())

    @cached_property
    def _proper(self) -> dict[tuple[str, ...], Name]:
        """Names in capitals, by their folded words. A label is preferred to an alias."""
        nodes = self._tree.nodes.values()
        names = [
            *(Name(alias, 0) for node in nodes for alias in node.aliases),
            *(Name(term, articles) for term, articles in self._terms.items()),
            *(Name(node.label, node.count) for node in nodes),
        ]
        return {
            tuple(spelling.words(name.text).split()): name
            for name in names
            if name.text.rpartition(" ")[2][:1].isupper()
        }

    @cached_property
    def _by_word(self) -> dict[tuple[int, int, str], list[tuple[str, ...]]]:
        """Names of several words, by their length, a word's place, and that word."""
        found = defaultdict(list)
        for words, name in self._proper.items():
            if len(words) > 1 and name.articles:
                for place, word in [*enumerate(words), (_LAST, words[-1][:2])]:
                    found[len(words), place, word].append(words)
        return dict(found)

    @cached_property
    def _written(self) -> dict[str, str]:
        uses = Counter(word for name in self._proper.values() for word in name.text.split())
        return {spelling.fold(word): word for word, _ in reversed(uses.most_common())}

    @cached_property
    def _transliterations(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for word in sorted({word for words in self._proper for word in words}):
            if len(word) >= SHORTEST_VARIANT and word.isalpha():
                found[_transliteration(word)].append(word)
        return dict(found)


def _transliteration(word: str) -> str:

    return _DOUBLED.sub(r"\1", word.replace("ph", "f").translate(_TRANSLITERATION))


def _is_slip(typed: Sequence[str], known: Sequence[str], unfinished: bool) -> bool:
    pairs = list(zip(typed, known, strict=True))
    if unfinished and known[-1].startswith(typed[-1]):
        pairs.pop()
    wrong = [(word, right) for word, right in pairs if word != right]
    if len(wrong) != 1:
        return False
    word, right = wrong[0]
    allowed = 1 + (len(word) > 4 and word[0] == right[0])
    return word.isalpha() and len(word) > 2 and DamerauLevenshtein.distance(word, right) <= allowed
