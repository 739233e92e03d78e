"""A parsed query as the engine's clauses: what an article must hold to match."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from es_mappings import dictionary, phrases
from es_mappings.phrases import EITHER, LETTERS
from search_ui.searching import spelling, syntax
from search_ui.searching.names import Names
from search_ui.searching.state import SearchError
from search_ui.searching.syntax import And, Clause, Near, Node, Not, Or, Words

SHORTEST_STEM = 3  # letters before a wildcard
MAX_WILDCARDS = 20
MAX_PAIRS = 50  # of words that one proximity operator compares

_FIELDS = {"": "text", "title": "title", "author": "authors.words", "source": "source.words"}
_WILDCARD = re.compile(r"([^\W_]*\*[\w*]*)")


@dataclass(frozen=True)
class Clauses:
    names: Names
    shouted: bool  # the query is all in capitals

    def text(self, words: Words) -> str:
        """What to hand the engine's analyzer: acronyms in capitals, and each word's forms."""
        text = phrases.cased(words.text, self.shouted)
        return text if words.quoted or "*" in text else LETTERS.sub(self._forms, text)

    def texts(self, words: Words) -> list[str]:
        """As `text`, then other ways to write it: "cease-fire" is also "ceasefire"."""
        others = [] if words.quoted or "*" in words.text else _respellings(words.text)
        return [self.text(words), *(self.text(Words(other)) for other in others)]

    def named(self, text: str) -> list[str]:
        return self.names.named(phrases.cased(text, self.shouted))

    def of(self, tree: Node) -> Clause:
        if syntax.spell(tree).count("*") > MAX_WILDCARDS:
            raise SearchError(f"A search can have up to {MAX_WILDCARDS} wildcards.")
        return self._matching(tree)

    def _forms(self, match: re.Match[str]) -> str:
        word = spelling.fold(match[0])
        if not (match[0].islower() and word.isascii() and word.isalpha() and len(word) > 2):
            return match[0]
        is_surname = dictionary.is_name(word) and word.endswith("s") and self.names.named(word)
        forms = [word] if is_surname else list(dictionary.forms(word))
        forms += self.names.variants(word)
        return EITHER.join(forms)

    def _matching(self, node: Node) -> Clause:
        match node:
            case Words():
                return self._words(node)
            case Not(part):
                return {"bool": {"must_not": [self._matching(part)]}}
            case And(parts):
                return all_of([*map(self._matching, parts)])
            case Or(parts):
                return any_of([*map(self._matching, parts)])
            case Near():
                return self._near(node)

    def _words(self, words: Words) -> Clause:
        fields, nodes = [_FIELDS[words.field]], []
        if "*" in words.text:
            return self._wildcard(words, fields[0])
        if not (words.quoted or words.field):
            fields, nodes = [*fields, "context"], self.named(words.text)
        written = [{"match_phrase": {f: text}} for text in self.texts(words) for f in fields]
        return any_of([*written, *filed_under(nodes)])

    def _wildcard(self, words: Words, field: str) -> Clause:
        rule = self._rule(words)
        # Unlike an interval, a plain wildcard query may match any number of words.
        if "wildcard" in rule:
            return {"wildcard": {field: rule["wildcard"]["pattern"]}}
        return {"intervals": {field: rule}}

    def _near(self, near: Near) -> Clause:
        """Each part of an AND beside the operator must be near the other side."""
        pairs = list(product(_choices(near.left), _choices(near.right)))
        if len(pairs) > MAX_PAIRS:
            raise SearchError(f"w/ and pre/ can compare up to {MAX_PAIRS} pairs of words.")
        return all_of([self._near_in_any_field(near, left, right) for left, right in pairs])

    def _near_in_any_field(self, near: Near, left: list[Words], right: list[Words]) -> Clause:
        found = []
        for field in dict.fromkeys(_FIELDS[words.field] for words in (*left, *right)):
            sides = [[self._rule(w) for w in side if _is_in(w, field)] for side in (left, right)]
            if all(sides):
                rules = [{"any_of": {"intervals": side}} for side in sides]
                # Two ordered rules, since an unordered one lets a word be near itself.
                for order in [rules] if near.ordered else [rules, rules[::-1]]:
                    found.append({"intervals": {field: _in_order(order, near.distance - 1)}})
        return any_of(found)

    def _rule(self, words: Words) -> Clause:
        """The rule of an intervals query that matches these words."""
        rules: list[Clause] = []
        for piece in _WILDCARD.split(self.text(words)):
            if "*" in piece:
                rules.append({"wildcard": {"pattern": _pattern(piece)}})
            elif syntax.WORD.search(piece) or "&" in piece or "*" not in words.text:
                rules.append({"match": {"query": piece, "ordered": True, "max_gaps": 0}})
        return rules[0] if len(rules) == 1 else _in_order(rules, 0)


def all_of(clauses: Sequence[Clause]) -> Clause:
    return clauses[0] if len(clauses) == 1 else {"bool": {"filter": clauses}}


def any_of(clauses: Sequence[Clause]) -> Clause:
    if not clauses:
        return {"match_none": {}}
    return clauses[0] if len(clauses) == 1 else {"bool": {"should": clauses}}


def filed_under(nodes: Sequence[str]) -> list[Clause]:
    return [{"term": {"facets": node}} for node in nodes]


def _is_in(words: Words, field: str) -> bool:
    return _FIELDS[words.field] == field or (field == "title" and not words.field)


def _respellings(text: str) -> list[str]:
    text = text.lower()
    if text == "percent" or text.endswith("%"):
        return [text.replace("%", " percent").replace("percent", "per cent")]
    return (
        [text.replace("-", "")]
        if re.fullmatch(r"[^\W_]+-[^\W_]+", text) and text[0].isalpha()
        else []
    )


def _pattern(wildcard: str) -> str:
    if len(wildcard.partition("*")[0]) < SHORTEST_STEM:
        raise SearchError(
            f"The wildcard {wildcard[:40]} is too wide: "
            f"give at least {SHORTEST_STEM} letters before the *."
        )
    return spelling.fold(wildcard)


def _in_order(rules: Sequence[Clause], gaps: int) -> Clause:
    return {"all_of": {"intervals": rules, "ordered": True, "max_gaps": gaps}}


def _choices(node: Node) -> Iterator[list[Words]]:
    """One side of a proximity operator, as groups that must each have a member in range."""
    if isinstance(node, And):
        for part in node.parts:
            yield from _choices(part)
        return
    options = node.parts if isinstance(node, Or) else (node,)
    words = [option for option in options if isinstance(option, Words)]
    if len(words) < len(options):
        raise SearchError(
            "w/ and pre/ join words, phrases, or lists of them with OR. "
            f"They cannot take {syntax.spell(node, True)[:80]}."
        )
    yield words
