"""Searching a build of format 1, whose index holds stems: words, "phrases", -minus and OR."""

import re
import unicodedata
from typing import NamedTuple

from search_ui.searching.syntax import MAX_WORDS, QUOTES, WORD, Clause

HEADLINE_BOOST = 2.5
CONTEXT_BOOST = 1e-6  # lower than even a word that is in every article scores
LITERAL_BONUS = 1000

_TOKEN = re.compile(
    rf"(?P<minus>(?<!\w)[-−–](?![-−–]))?"
    rf"(?:[{QUOTES}](?P<phrase>[^{QUOTES}]*)[{QUOTES}]|"
    rf"(?P<word>(?:[^\s{QUOTES}(),;]|(?<=\d),(?=\d))+))"  # "1,000" is one word
)


class Term(NamedTuple):
    text: str
    negated: bool


def _parse(q: str) -> list[list[Term]]:
    """Groups that must all match, each of terms of which one must."""
    groups: list[list[Term]] = []
    operator = ""
    for token in _TOKEN.finditer(q):
        text = token["word"] or token["phrase"]
        if token[0] in ("OR", "|", "AND", "NOT"):
            operator = token[0]
        elif WORD.search(text):
            term = Term(text, bool(token["minus"]) or operator == "NOT")
            if operator in ("OR", "|") and groups:
                groups[-1].append(term)
            else:
                groups.append([term])
            operator = ""
    return groups or _as_one_word(q)


def _as_one_word(q: str) -> list[list[Term]]:
    """A lone OR may be Oregon, and an emoji is a word to the engine."""
    if WORD.search(q) or any(unicodedata.category(character) == "So" for character in q):
        return [[Term(q[:MAX_WORDS], negated=False)]]
    return []


def spell(q: str) -> str:
    def either(group: list[Term]) -> str:
        terms = (("NOT " if term.negated else "") + _quoted(term.text) for term in group)
        text = " OR ".join(terms)
        return f"({text})" if len(group) > 1 else text

    return " AND ".join(map(either, _parse(q)))


def _quoted(text: str) -> str:
    return f'"{text}"' if " " in text else text


def clause(q: str) -> Clause:
    """The engine's query for this text."""
    groups = _parse(q)
    if not groups:
        return {"match_none" if q else "match_all": {}}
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
