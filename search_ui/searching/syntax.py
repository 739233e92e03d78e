"""The language of the search box: words, "phrases", -minus and OR.

Every text means something, so a stray quote or operator is never an error.
"""

import re
import unicodedata
from typing import Any, NamedTuple

from search_ui.searching.state import SearchError

# Each word is up to five clauses, and OpenSearch allows 1,024 in a query.
MAX_WORDS = 150
HEADLINE_BOOST = 2.5
CONTEXT_BOOST = 1e-6  # lower than even a word that is in every article scores
LITERAL_BONUS = 1000

Clause = dict[str, Any]

WORD = re.compile(r"[^\W_]+")
_QUOTES = '"“”„«»'
_TOKEN = re.compile(
    rf"(?P<minus>(?<!\w)[-−–](?![-−–]))?"
    rf"(?:[{_QUOTES}](?P<phrase>[^{_QUOTES}]*)[{_QUOTES}]|"
    rf"(?P<word>(?:[^\s{_QUOTES}(),;]|(?<=\d),(?=\d))+))"  # "1,000" is one word
)


class Term(NamedTuple):
    text: str
    negated: bool
    quoted: bool

    def __str__(self) -> str:
        return "-" * self.negated + (f'"{self.text}"' if self.quoted else self.text)


def parse(q: str) -> list[list[Term]]:
    """Groups that must all match, each of terms of which one must."""
    if len(WORD.findall(q)) > MAX_WORDS:
        raise SearchError(f"The search is too long: use up to {MAX_WORDS} words.")
    groups: list[list[Term]] = []
    operator = ""
    for token in _TOKEN.finditer(q):
        text = token["word"] or token["phrase"]
        if token[0] in ("OR", "|", "AND", "NOT"):
            operator = token[0]
        elif WORD.search(text):
            term = Term(text, bool(token["minus"]) or operator == "NOT", not token["word"])
            if operator in ("OR", "|") and groups:
                groups[-1].append(term)
            else:
                groups.append([term])
            operator = ""
    return groups or _as_one_word(q)


def _as_one_word(q: str) -> list[list[Term]]:
    """A lone OR may be Oregon, and an emoji is a word to the engine."""
    if WORD.search(q) or any(unicodedata.category(character) == "So" for character in q):
        return [[Term(q[:MAX_WORDS], negated=False, quoted=False)]]
    return []


def spell(groups: list[list[Term]]) -> str:
    return " ".join(" OR ".join(map(str, group)) for group in groups)


def clause(q: str) -> Clause | None:
    """The engine's query for this text, or None if it asks for nothing."""
    groups = parse(q)
    if not groups:
        return None
    fields = [f"title^{HEADLINE_BOOST}", "text", f"context^{CONTEXT_BOOST:f}"]
    query: Clause = {"must": [_either(group, fields) for group in groups]}
    wanted = [group for group in groups if not all(term.negated for term in group)]
    if len(wanted) > 1:
        # One strong word plus a context term could otherwise outscore two literal words.
        literal = {"bool": {"filter": [_either(group, ["title", "text"]) for group in wanted]}}
        query["should"] = {"constant_score": {"filter": literal, "boost": LITERAL_BONUS}}
    return {"bool": query}


def _either(group: list[Term], fields: list[str]) -> Clause:
    options = [_matching(term, fields) for term in group]
    return options[0] if len(options) == 1 else {"bool": {"should": options}}


def _matching(term: Term, fields: list[str]) -> Clause:
    # Always a phrase, so that the parts of "covid-19" stay together.
    match = {
        "multi_match": {"query": term.text, "type": "phrase", "fields": fields, "tie_breaker": 1}
    }
    return {"bool": {"must_not": match}} if term.negated else match
