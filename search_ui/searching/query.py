"""What the text in the search box means for one corpus: its articles, and their order."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import pairwise
from typing import Any, NamedTuple

# On Python 3.11, functools' holds one lock for all instances, even while the engine is asked.
from werkzeug.utils import cached_property

from es_mappings import dictionary, phrases
from search_ui.searching import format1, ranking, spelling, syntax
from search_ui.searching.clauses import Clauses, all_of, any_of, filed_under
from search_ui.searching.names import LONGEST_NAME, Names
from search_ui.searching.ranking import Candidate, Encode, Evidence
from search_ui.searching.syntax import And, Clause, Words

# An article that lacks a word is kept if its score, as a share of the best article's, is at least
# one word's share of the query, and at least this.
PARTIAL_SCORE = 0.2
# Such articles are at most a page, or this share of the corpus.
PARTIAL_SHARE = 1 / 15
PAGE = 10
MOST_SCORED = 60  # words
ACRONYM_SHARE = 0.02  # of a word's articles that must have it in capitals
NEARBY = 8  # words

OPTIONAL_WORDS = frozenset(
    """a about after all also am an and any are as at be because been before being between but by
    can could did do does doing during for from going had happen happened happening has have he her
    him his how i if in into is it its many me much my no nor not of on or our over she should so
    some than that the their them then there these they this those to us was we were what when where
    whether which while who whom whose why will with would you your""".split()
)

Ask = Callable[..., list[dict[str, Any]]]


class Span(NamedTuple):
    """Consecutive words of a query, with the nodes that they name."""

    words: list[Words]
    nodes: list[str]


class Query:
    """The engine is asked for its best candidates once, when they are first needed."""

    def __init__(self, q: str, match_all: bool, names: Names, ask: Ask, articles: int) -> None:
        self.q, self._ask, self._articles = q, ask, articles
        parsed = syntax.parse(q)
        self.tree, self.has_operators = parsed.tree, parsed.strict
        self.strict = parsed.strict or match_all
        self.words = list(syntax.wanted(self.tree))
        self.clauses = Clauses(names, self._is_shouted(names))
        if self.has_operators and not match_all and q.rstrip().endswith("?"):
            self._drop_question_words()

    @cached_property
    def matching(self) -> Clause:
        """The articles that the query finds. This does not depend on the picks."""
        if self.strict or not self.tree:
            return self.every_word
        required = all_of([*map(self._holding, self._essential_spans)])
        if not self._is_widened:
            return required
        return any_of([required, {"terms": {"key": self._close}}])

    def surely_matches(self, candidate: Candidate) -> bool:
        return not self._is_widened or candidate.key in self._close

    @property
    def _is_widened(self) -> bool:
        return not self.strict and len(self._essential_spans) > 1

    @cached_property
    def _close(self) -> list[str]:
        """The keys of the articles that need not hold every word."""
        most = max(PAGE, int(self._articles * PARTIAL_SHARE))
        least = max(PARTIAL_SCORE, 1 / len(self.essential))
        return [found.key for found in self._candidates[:most] if found.score >= least]

    @cached_property
    def every_word(self) -> Clause:
        if not self.tree:
            return {"match_none": {}} if self.q else {"match_all": {}}
        if self.has_operators:
            return self.clauses.of(self.tree)
        return all_of([*map(self._holding, self._spans)])

    @property
    def may_lack_words(self) -> bool:
        return not self.strict and len(self.words) > 1

    @cached_property
    def essential(self) -> list[Words]:
        return [word for span in self._essential_spans for word in span.words]

    @property
    def optional(self) -> list[Words]:
        return [word for word in self.words if word not in self.essential]

    @property
    def reading(self) -> str:
        """How the text was read, in the box's own language."""
        if not self.tree:
            return ""
        return syntax.spell(self.tree) if self.strict else " ".join(w.text for w in self.essential)

    @property
    def plain(self) -> str:
        """What the encoder reads."""
        return " ".join(word.text for word in self.words) if self.has_operators else self.q

    @cached_property
    def highlighted(self) -> list[str]:
        """The engine's text for each word or phrase that is worth marking in a hit."""
        return [text for word in self._scored for text in self.clauses.texts(word)]

    def best(self, encode: Encode | None) -> list[Candidate]:
        """The articles that come first, in order."""
        if not (self._scored and self._candidates):
            return []
        return ranking.reordered(self._candidates, self.signals(self._candidates, encode))

    def signals(self, found: list[Candidate], encode: Encode | None) -> ranking.Signals:
        meaning = encode(self.plain) if encode else None
        return ranking.signals(found, meaning, len(self.words), self.clauses.names.rarity)

    @cached_property
    def scoring(self) -> list[Clause]:
        """Clauses that order the articles after the best."""
        return ranking.weighted(self.evidence.broad)

    @cached_property
    def evidence(self) -> Evidence:
        words = [word for word in self._scored if "*" not in word.text]
        texts = [self.clauses.text(word) for word in words]
        nodes = [node for span in self._spans for node in span.nodes][:MOST_SCORED]
        if Words("us") in self.words:  # Typed without capitals, this is seldom the pronoun.
            texts.append("US")
        anywhere = " ".join(texts)
        broad: dict[str, list[Clause]] = {
            field: [{"match": {field: anywhere}}] if anywhere else []
            for field in ("text", "title", "lead", "context")
        }
        wildcards = (word for word in self._scored if "*" in word.text)
        broad["title"] += [self.clauses.of(replace(word, field="title")) for word in wildcards]
        # As typed, since the engine would add up the rarity of every form in a phrase.
        typed = (self.clauses.text(replace(word, quoted=True)) for word in words)
        pairs = [f"{first} {second}" for first, second in pairwise(typed)]
        close: dict[str, list[Clause]] = {
            "pairs": [{"match_phrase": {"text": pair}} for pair in pairs],
            "near": [{"match_phrase": {"text": {"query": p, "slop": NEARBY}}} for p in pairs],
        }
        # Elasticsearch scores a keyword by its rarity, and OpenSearch does not.
        share = min(1, 2 / max(len(self.words), 1))  # In a long query, a node is one detail.
        broad["nodes"] = [
            {"constant_score": {"filter": filed, "boost": share * self.clauses.names.rarity(node)}}
            for node, filed in zip(nodes, filed_under(nodes), strict=True)
        ]
        return Evidence(broad, close)

    @cached_property
    def _scored(self) -> list[Words]:
        words = [word for word in self.words if word.field in ("", "title")]
        return ([word for word in words if not self._is_optional(word)] or words)[:MOST_SCORED]

    @cached_property
    def _candidates(self) -> list[Candidate]:
        required = None if self._is_widened else self.matching
        return ranking.candidates(
            *self._ask(ranking.request(self.evidence, required, len(self.words)))
        )

    @cached_property
    def _spans(self) -> list[Span]:
        return list(self._divide())

    @cached_property
    def _essential_spans(self) -> list[Span]:
        """Without the words that only frame a question, unless no others are left."""
        spans = self._spans
        return [s for s in spans if len(s.words) > 1 or not self._is_optional(s.words[0])] or spans

    def _drop_question_words(self) -> None:
        """An article that answers `Who said "never again"?` need not hold "who"."""
        if isinstance(self.tree, And):
            kept = tuple(
                part
                for part in self.tree.parts
                if not (isinstance(part, Words) and not part.field and self._is_optional(part))
            )
            if kept:
                self.tree = And(kept) if len(kept) > 1 else kept[0]
                self.words = list(syntax.wanted(self.tree))

    def _divide(self) -> Iterator[Span]:
        """From left to right, each longest run of words that names a node, or else one word."""
        start = 0
        while start < len(self.words):
            for end in range(min(start + LONGEST_NAME, len(self.words)), start, -1):
                words = self.words[start:end]
                nodes = self.clauses.named(" ".join(word.text for word in words))
                if nodes:
                    break
            yield Span(words, nodes)
            start = end

    def _holding(self, span: Span) -> Clause:
        """An article that is filed under a node need not spell its name as the query does."""
        written = all_of([self.clauses.of(word) for word in span.words])
        return any_of([written, *filed_under(span.nodes)]) if len(span.words) > 1 else written

    def _is_optional(self, word: Words) -> bool:
        text = phrases.cased(word.text, self.clauses.shouted).replace("’", "'").removesuffix("'s")
        return not word.quoted and text in OPTIONAL_WORDS

    def _is_shouted(self, names: Names) -> bool:
        """In `WHO OR AIDS` the capitals are the acronyms' own."""
        texts = [word.text for word in self.words]
        if not "".join(texts).isupper():
            return False
        several = any(map(phrases.is_shouted, texts)) or (len(texts) > 1 and not self.has_operators)
        longest = max((len(word) for word in spelling.words(" ".join(texts)).split()), default=0)
        if several or longest > phrases.LONGEST_ACRONYM:
            return True
        return not self.has_operators and not self._is_acronym(texts[0], names)

    def _is_acronym(self, word: str, names: Names) -> bool:
        """A lone word in capitals may be an acronym, like ICE, or just typed so, like OIL."""
        if word.lower() in OPTIONAL_WORDS or not dictionary.is_common(word) or names.named(word):
            return True
        counting = {"size": 0, "track_total_hits": True}
        requests = (counting | {"query": phrases.phrase(text)} for text in (word, word.lower()))
        capitals, any_case = (found["hits"]["total"]["value"] for found in self._ask(*requests))
        return bool(capitals > ACRONYM_SHARE * any_case)


class Format1Query(Query):
    """A build of format 1 requires every word, and has no embeddings."""

    def __init__(self, q: str, match_all: bool, names: Names, ask: Ask, articles: int) -> None:
        super().__init__(q, True, names, ask, articles)

    @cached_property
    def matching(self) -> Clause:
        return format1.clause(self.q)

    @property
    def reading(self) -> str:
        return format1.spell(self.q)

    def best(self, encode: Encode | None) -> list[Candidate]:
        return []

    @cached_property
    def scoring(self) -> list[Clause]:
        return [self.matching]
