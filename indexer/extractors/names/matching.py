"""Finding a corpus's names in its articles."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

from indexer.annotators.mentions import grammar
from indexer.annotators.mentions.parsing import Parser
from indexer.annotators.mentions.uses import Use, located
from indexer.document import Document
from indexer.extractors.names.aboutness import ABOUT, AboutnessFeatures, Found, probabilities
from indexer.extractors.names.model import NameModel
from indexer.terms import Mention, Term

_OWN_NEWS = 3  # mentions below the headline, for an outlet's article to be about that outlet


class Matcher:
    def __init__(self, model: NameModel, parser: Parser) -> None:
        self._model, self._parser = model, parser
        self._terms, self._short_forms = model.terms, frozenset(model.short_forms)
        self._term = lru_cache(1 << 18)(self._find_term)
        self.features = AboutnessFeatures(model)

    def mentions(
        self, documents: Sequence[Document], names: Sequence[Mapping[str, Use]]
    ) -> list[list[Mention]]:
        """`names` has each document's uses."""
        mentions: list[list[Mention]] = [[] for _ in documents]
        if found := self.find(documents, names):
            weights = probabilities(self.features(found, documents)) / ABOUT
            for one, weight in zip(found, weights.tolist(), strict=True):
                mentions[one.row].append(Mention(one.term, tuple(one.words), weight))
        return mentions

    def find(
        self, documents: Sequence[Document], names: Sequence[Mapping[str, Use]]
    ) -> list[Found]:
        return [
            one
            for row, (document, uses) in enumerate(zip(documents, names, strict=True))
            for one in self._in_article(row, document, uses)
            if not self._is_self_mention(one, document)
        ]

    def _in_article(self, row: int, document: Document, uses: Mapping[str, Use]) -> list[Found]:
        found: dict[Term, Found] = {}
        shorts: list[tuple[str, Term]] = []
        for name, use in uses.items():
            term = self._term(name) or (self._by_acronym(name, use) if use.short_forms else None)
            if not term or not self._fits(term, name, use, document):
                continue
            if self._parser.key(name) in self._short_forms:
                shorts.append((name, term))
            else:
                _add(found.setdefault(term, Found(row, term, in_full=True)), name, use)
        # In one article, a lone word of a name means that name: "United", after Leeds United.
        taken = set()
        for one in found.values():
            first, *rest = one.words[0].split()
            for word in (first, *rest[-1:]) if rest else ():
                if word in uses and word not in taken and self._is_free(word, one, uses, document):
                    taken.add(word)
                    _add(one, word, uses[word])
        for name, term in shorts:
            if name not in taken and (term in found or self._stands_alone(term, name, uses)):
                _add(found.setdefault(term, Found(row, term)), name, uses[name])
        return list(found.values())

    def _find_term(self, name: str) -> Term | None:
        """The name "FBI Headquarters" mentions the FBI, and "Negotiator Ada Cole" Ada Cole."""
        parser, words = self._parser, name.split()
        if term := self._terms.get(parser.key(name)):
            return term
        for cut in reversed(range(1, len(words))):
            first, last = " ".join(words[:cut]), " ".join(words[cut:])
            start, end = self._terms.get(parser.key(first)), self._terms.get(parser.key(last))
            if start and parser.key(first) not in self._short_forms:
                # Manchester City Council is a body of its own, and Trump Tower no person.
                whole = first.isupper() or not grammar.head(last)
                party = self._model.kinds[start.key] == "political-parties"
                plain = cut > 1 or first.isupper() or party
                if whole and plain and (party or all(map(parser.ordinary, words[cut:]))):
                    return start
            if end and end.kind == "person" and " " in last and words[0] not in parser.given_names:
                return end
        return None

    def _by_acronym(self, name: str, use: Use) -> Term | None:
        """The ICC of cricket is not the court, but a misspelt GATT is the GATT."""
        words = set(self._parser.key(name).split())
        for term in filter(None, map(self._term, filter(str.isupper, use.short_forms))):
            if " " not in term.key or len(words & set(term.key.split())) * 2 > len(words):
                return term
        return None

    def _fits(self, term: Term, name: str, use: Use, document: Document) -> bool:
        """Mr Ford is no company, and "in Leeds" no club."""
        if use.company if term.kind == "person" else use.title:
            return False
        return not self._is_a_place(name, use, document)

    def _is_a_place(self, name: str, use: Use, document: Document) -> bool:
        if use.title or self._parser.key(name) not in self._parser.gazetteer.names:
            return False
        return 3 * sum(located(document.text, at) for at in use.offsets) >= len(use.offsets)

    def _is_free(
        self, word: str, found: Found, uses: Mapping[str, Use], document: Document
    ) -> bool:
        """Whether the word is no name in its own right here."""
        key, term = self._parser.key(word), self._term(word)
        if term and (term == found.term or key not in self._short_forms or uses[word].title):
            return False
        # The UN is not its Security Council, nor the House the White House.
        if term and word.isupper() or word in grammar.CHAMBERS and " of " not in found.words[0]:
            return False
        club = self._model.kinds[found.term.key] == "sports-teams"
        free = club or not self._parser.gazetteer.famous(key)
        return free and self._fits(found.term, word, uses[word], document)

    def _stands_alone(self, term: Term, short: str, uses: Mapping[str, Use]) -> bool:
        """Whether a short form can mean the term in an article that never gives it in full."""
        use, parser = uses[short], self._parser
        if term.kind != "person":
            return True
        if use.title:
            return short not in parser.given_names or term.label.endswith(short)
        vague = (
            short in parser.given_names or parser.common(short) or short in grammar.DOUBTFUL_MONTHS
        )
        if vague and 0 not in use.offsets:
            return False
        holders = (name for name in uses if short in name and short in name.split())
        return not any(map(parser.looks_personal, holders))

    def _is_self_mention(self, found: Found, document: Document) -> bool:
        """A paper names itself in credits and columns, which makes it no subject."""
        if found.term.kind != "organisation":
            return False
        if 0 in found.offsets and len(found.offsets) > _OWN_NEWS:
            return False
        label, publisher = found.term.label, self._model.publisher
        if document.outlet:
            return _publishes(label, document.outlet)
        return bool(publisher) and f"{found.term.key} ".startswith(f"{publisher} ")


def _add(found: Found, name: str, use: Use) -> None:
    found.words += [name, *use.short_forms]
    found.offsets += use.offsets


@lru_cache(1 << 14)
def _publishes(name: str, outlet: str) -> bool:
    """Whether the outlet, a name or a host, bears this name: "ABC News" and abcnews.go.com."""
    squashed = re.sub(r"\W|news", "", name.lower())
    parts = re.split(r"[.(]", outlet.lower())
    return any(re.sub(r"\W|news|^the", "", part) == squashed for part in parts if part)
