"""Bodies that each country has one of, which news often names without the country."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from indexer.annotators.mentions import grammar
from indexer.annotators.mentions.evidence import Evidence
from indexer.annotators.mentions.parsing import Parser

_OWNER = re.compile(r"([A-Z][\w.]+)['’]s (?:ruling |opposition )?\Z")


class National(NamedTuple):
    key: str  # "finance ministry"
    several: bool  # whether the corpus uses it for several countries' bodies
    forms: list[str]  # if not, the keys that mean the same: "japanese finance ministry"


def national_bodies(evidence: Mapping[str, Evidence], parser: Parser) -> Iterator[National]:
    for key, countries in _claims(evidence, parser).items():
        usual, articles = max(countries.values(), key=Counter.total), evidence[key].articles
        others = sum(forms.total() for forms in countries.values()) - usual.total()
        # A few foreign supreme courts leave the plain name to the one at home.
        several = others >= max(3, usual.total() / 3, articles / 5)
        same = not several and " " in key and usual.total() * 3 >= articles
        yield National(key, several, [*usual] * same)


def _claims(evidence: Mapping[str, Evidence], parser: Parser) -> dict[str, dict[str, Counter[str]]]:
    """By the plain name's key and then by country, the articles of each form that says whose."""
    found: dict[str, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))

    def claim(body: str, owner: str, form: str, articles: int) -> None:
        country = parser.gazetteer.country_named(owner) if body in evidence else None
        if country and grammar.head_kind(body) == "organisation":
            found[body][country][form] += articles

    for key, known in sorted(evidence.items()):
        first, _, rest = key.partition(" ")
        start, _, last = key.rpartition(" of ")
        claim(rest, first, key, known.articles)
        if " " in start:  # The Grains Council of Australia, but not the Bank of England.
            claim(start, last, key, known.articles)
        for match in filter(None, (_OWNER.search(setting.before) for setting in known.settings)):
            claim(key, parser.key(match[1]), key, known.articles // len(known.settings))
    return found
