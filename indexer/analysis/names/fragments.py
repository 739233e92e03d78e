"""Names that are not whole: pieces cut off by punctuation, and names that lack their country."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping

from indexer.analysis.names import grammar
from indexer.analysis.names.evidence import Evidence
from indexer.analysis.names.parsing import Parser

_PARTNER = re.compile(r"((?:[A-Z][a-z]+ )?[A-Z][a-z]+)(?:,| do) \Z")
_POSSESSOR = re.compile(r"((?:[A-Z][a-z]+ )?[A-Z][a-z]+)['’]s \Z")
_NEXT_PARTNER = re.compile(r",(?: [A-Z][a-z]+){1,2}(?= (?:and|&) Co\b)")
_AFTER_A_NAME = re.compile(r"\b[A-Z][\w.]*(?:['’]s| and| &)? \(?\Z")
_IN_A_LIST = re.compile(r"\b[A-Z][a-z]+, \Z")
_OWNER = re.compile(r"([A-Z][\w.]+)['’]s (?:ruling |opposition )?\Z")
# Text meant for a pop-up, left in the page: "Donald Trump Donald John TrumpGOP".
_STAMMERS = re.compile(r"\b([A-Z][a-z]{3,}) .+ \1")
_CHAMBERS = grammar.kinds("organisation")["legislatures"].listed("openings")
_LEAST_SETTINGS, _USUALLY = 3, 0.6


def whole_name(name: str, evidence: Evidence, parser: Parser) -> str | None:
    """The name that this is usually part of: "Moody's Investors Service", "Goldman, Sachs"."""
    if evidence.titled or len(evidence.settings) < _LEAST_SETTINGS:
        return None
    starts = [_PARTNER] * bool(evidence.company) + [_POSSESSOR] * all(
        map(parser.ordinary, name.split())
    )
    wholes: Counter[str] = Counter()
    for before, spelt, after in evidence.settings:
        start = next(filter(None, (pattern.search(before) for pattern in starts)), None)
        if start and _may_lead(start[1], parser):
            wholes[start[0] + spelt] += 1
        elif (end := _NEXT_PARTNER.match(after)) and _may_lead(spelt, parser):
            wholes[spelt + end[0]] += 1
    least = max(_LEAST_SETTINGS, _USUALLY * len(evidence.settings))
    return next((whole for whole, count in wholes.items() if count >= least), None)


def _may_lead(name: str, parser: Parser) -> bool:
    last = name.split()[-1]
    ended = last in grammar.LEGAL_FORMS or last in grammar.CALENDAR
    return not (ended or parser.gazetteer.famous(parser.key(last)))


def is_fragment(
    name: str, evidence: Evidence, others: Mapping[str, Evidence], parser: Parser
) -> bool:
    """Whether this is what is left of several names, or two names run together."""
    first, *rest = words = name.split()
    if not rest:
        return parser.ordinary(name) and evidence.share(_AFTER_A_NAME) >= 0.5
    if " and " in name and all(map(parser.ordinary, words)) and evidence.share(_IN_A_LIST) >= 0.5:
        return True  # "Housing, Planning and Local Government"

    def commoner(part: str) -> bool:
        return others.get(parser.key(part), Evidence()).articles > 3 * evidence.articles

    head, trades = grammar.head(name), evidence.company * 3 > evidence.articles
    if trades:
        return False
    if " and " in name:
        return all(map(commoner, name.split(" and ")))
    if first in _CHAMBERS:
        # "Senate Agriculture" lacks its Committee, and "House Democrats" are no body at all.
        return not head or words[-1].removesuffix("s") in parser.english.peoples
    if first.endswith(".") and all(map(parser.common, rest)):
        # Some wires write a capital after any full stop: "U.S. Firms".
        return not head or words[-1] in grammar.TRADES
    whose = first in parser.english.peoples or others.get(parser.key(first), Evidence()).titled
    return (
        bool(
            whose and head and words[-1] != "Party" and commoner(" ".join(rest))
        )  # The Obama White House
        or (first.lower() in grammar.HEADS_OF and rest[0] == "of")
        or _STAMMERS.search(name) is not None
    )


def countries_of_bodies(
    evidence: Mapping[str, Evidence], parser: Parser
) -> dict[str, dict[str, Counter[str]]]:
    """For a name like Finance Ministry: by country, the articles of each form that says whose."""
    gazetteer = parser.gazetteer
    found: dict[str, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))

    def claim(body: str, owner: str, form: str, articles: int) -> None:
        if body in evidence and gazetteer.famous(owner):
            country = gazetteer.country(
                gazetteer.adjectives.get(owner) or gazetteer.names[owner][0]
            )
            head = grammar.head(body)
            if country and head and head[0] == "organisation":
                found[body][country][form] += articles

    for key, known in sorted(evidence.items()):
        first, _, rest = key.partition(" ")
        start, _, last = key.rpartition(" of ")
        claim(rest, first, key, known.articles)
        if " " in start:  # The Grains Council of Australia, but not the Bank of England.
            claim(start, last, key, known.articles)
        for match in filter(None, (_OWNER.search(setting.before) for setting in known.settings)):
            claim(key, parser.key(match[1]), key, 1)
    return found
