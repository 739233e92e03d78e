"""Finding a corpus's names in its articles."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from indexer.annotators.mentions import grammar
from indexer.annotators.mentions.parsing import Parser
from indexer.annotators.mentions.uses import Uses
from indexer.document import Document
from indexer.extractors.names.learning import NameModel
from lexicon.arrays import Flags, Groups, Ints, column

_OWN_NEWS = 3  # mentions below the headline, for an outlet's article to be about that outlet


class Matcher:
    """A term is known by its number in `terms`, and -1 is none."""

    def __init__(self, model: NameModel, parser: Parser) -> None:
        self._model, self._parser = model, parser
        self.terms = [model.terms[key] for key in model.kinds]
        numbers = {key: number for number, key in enumerate(model.kinds)}
        self._numbers = {key: numbers[term.key] for key, term in model.terms.items()}
        self._short_forms = frozenset(model.short_forms)
        self._term = lru_cache(1 << 18)(self._find_term)
        # The last entry is for -1.
        self._types = np.array([*(term.kind for term in self.terms), ""])
        self._kinds = np.array([*model.kinds.values(), ""])

    def match(self, documents: Sequence[Document], uses: Uses) -> tuple[Ints, Flags]:
        """The term of each use, and whether the use gives its name in full."""
        parser = self._parser
        own = column(self._term, uses.names, int)[uses.name]

        def fits(terms: Ints, some: Ints) -> Any:
            """Mr Ford is no company, and "in Leeds" no club."""
            often = uses.holds(lambda name: " " in name, some) & (uses.count[some] > 2)
            titled = uses.titled[some] & ~often  # A club's hero may be called Mr Leeds United.
            placed = ~titled & (3 * uses.located(documents, some, parser) >= uses.count[some])
            return ~placed & ~np.where(self._types[terms] == "person", uses.company[some], titled)

        known = np.flatnonzero(own >= 0)
        short, fitting = np.zeros((2, len(own)), bool)
        short[known] = uses.holds(lambda name: parser.key(name) in self._short_forms, known)
        fitting[known] = fits(own[known], known)
        terms = np.where(fitting & ~short, own, -1)
        in_full = terms >= 0

        # In one article, a lone word of a name means that name: "United", after Leeds United.
        long, word = uses.pairs(str.split)
        free = in_full[long] & (
            (own[word] < 0) | short[word] & ~uses.titled[word] & (own[word] != own[long])
        )
        owner, lone = long[free], word[free]
        names = (map(uses.names.__getitem__, uses.name[some].tolist()) for some in (lone, owner))
        free = np.fromiter(map(self._may_stand_for, *names), bool) & fits(own[owner], lone)
        owner, lone = owner[free], lone[free]
        first = Groups(lone).ranks(uses.first[owner]) == 0
        terms[lone[first]] = own[owner[first]]

        some = np.flatnonzero(fitting & short & (terms < 0))
        introduced = Groups(uses.row[in_full], own[in_full]).find(uses.row[some], own[some]) >= 0
        within = np.isin(word, some)
        borne = np.isin(some, word[within][uses.holds(parser.looks_personal, long[within])])
        vague = uses.holds(self._is_vague, some) & (uses.in_headline[some] == 0)
        alone = uses.titled[some] | ~vague & ~borne
        some = some[introduced | alone | (self._types[own[some]] != "person")]
        terms[some] = own[some]
        terms[self._self_mentions(documents, uses, terms)] = -1
        return terms, in_full

    def _find_term(self, name: str) -> int:
        """The name "FBI Headquarters" mentions the FBI, and "Negotiator Ada Cole" Ada Cole."""
        parser, key = self._parser, self._parser.key(name)
        words, parts = name.split(), key.split()
        if key in self._numbers or len(words) != len(parts):
            return self._numbers.get(key, -1)
        for cut in reversed(range(1, len(words))):
            start, end = " ".join(parts[:cut]), " ".join(parts[cut:])
            if start in self._numbers and start not in self._short_forms:
                # Manchester City Council is a body of its own, and Trump Tower no person.
                acronym = " ".join(words[:cut]).isupper()
                whole = acronym or not grammar.head(end)
                party = self._kinds[self._numbers[start]] == "political-parties"
                plain = (cut > 1 or acronym) and all(map(parser.ordinary, words[cut:]))
                if whole and (party or plain):
                    return self._numbers[start]
            if " " in end and end in self._numbers and words[0] not in parser.given_names:
                return self._numbers[end] if self._types[self._numbers[end]] == "person" else -1
        return -1

    def _may_stand_for(self, word: str, name: str) -> bool:
        """The UN is not its Security Council, nor the House the White House."""
        chamber = word in grammar.CHAMBERS and " of " not in name
        if chamber or word.isupper() and self._term(word) >= 0:
            return False
        club = self._kinds[self._term(name)] == "sports-teams"
        outer = name.startswith(word) or name.endswith(word)
        return outer and (club or not self._parser.gazetteer.famous(self._parser.key(word)))

    def _is_vague(self, word: str) -> bool:
        parser = self._parser
        return word in parser.given_names or parser.common(word) or word in grammar.DOUBTFUL_MONTHS

    def _self_mentions(self, documents: Sequence[Document], uses: Uses, terms: Ints) -> list[int]:
        """A paper names itself in credits and columns, which makes it no subject."""
        own_news = (uses.in_headline > 0) & (uses.count > _OWN_NEWS)
        some = np.flatnonzero((self._types[terms] == "organisation") & ~own_news)

        def is_its_own(use: int) -> bool:
            term, outlet = self.terms[terms[use]], documents[uses.row[use]].outlet
            if outlet:
                return _publishes(term.label, outlet)
            return f"{term.key} ".startswith(f"{self._model.publisher} ")

        return [*filter(is_its_own, some.tolist())]


@lru_cache(1 << 14)
def _publishes(name: str, outlet: str) -> bool:
    """Whether the outlet, a name or a host, bears this name: "ABC News" and abcnews.go.com."""
    squashed = re.sub(r"\W|news", "", name.lower())
    parts = re.split(r"[.(]", outlet.lower())
    return any(re.sub(r"\W|news|^the", "", part) == squashed for part in parts if part)
