"""The `names` extractor: people, organisations, places, events and named subjects."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from indexer.annotators.mentions import grammar
from indexer.annotators.mentions.credits import uncredited
from indexer.annotators.mentions.parsing import Usage, parser_for
from indexer.annotators.mentions.uses import Use, located, name_uses
from indexer.document import Document
from indexer.extractors.places.resolving import PlaceResolver
from indexer.terms import Mention, Term
from lexicon import Lexicon

_LENDS_A_NAME = re.compile(r"\w+(?:\s[Aa]dministration|-era)\b")


@dataclass
class NameModel:
    usage: Usage
    terms: dict[str, Term]  # by the key of each of their names
    towns: list[str]  # names that this corpus uses for lesser places of the gazetteer
    sources: list[str]  # keys of the organisations that it mostly cites
    countries: dict[str, float]  # how much of the corpus is set in each


class NameExtractor:
    def __init__(self, model: NameModel, lexicon: Lexicon) -> None:
        self._terms = model.terms
        self._sources = frozenset(model.sources)
        self._parser = parser_for(model.usage, lexicon)
        self._no_places = {key for key in model.terms if not self._parser.gazetteer.famous(key)}
        self._places = PlaceResolver(self._parser, model.towns, model.countries)
        self._part_of = lru_cache(1 << 16)(self._find_part_of)

    def extract(self, documents: Sequence[Document]) -> list[list[Mention]]:
        return [self._mentions(document) for document in documents]

    def _mentions(self, document: Document) -> list[Mention]:
        found: dict[Term, tuple[list[str], list[int]]] = {}
        others: dict[str, Use] = {}
        uses = name_uses(document, self._parser)
        for name, use in uses.items():
            term = self._terms.get(self._parser.key(name)) or self._within(name, use)
            if term and self._names_a_place(name, use, document):
                term = None
            if term is None or term.kind in ("organisation", "place"):
                others[name] = use
            if term and self._means(term, name, use):
                words, offsets = found.setdefault(term, ([], []))
                words += [name, *use.short_forms]
                offsets += self._offsets(term, name, use, document)
        for term in self._in_headline(document, uses):
            words, offsets = found.setdefault(term, ([term.label], []))
            offsets += [0] * (0 not in offsets)
        mentions = [
            Mention(term, tuple(words), document.prominence(offsets))
            for term, (words, offsets) in found.items()
            if offsets
        ]
        return mentions + self._places.mentions(document, others, self._no_places)

    def _in_headline(self, document: Document, uses: Mapping[str, Use]) -> Iterator[Term]:
        """Names made of everyday words, which a headline's capitals do not mark out."""
        words = [word if word[0].isupper() else "." for word in document.title.split()]
        keys = [self._parser.key(word) or "." for word in words]
        for length in (2, 3):
            for start in range(len(keys) - length + 1):
                key = " ".join(keys[start : start + length])
                term = self._terms.get(key)
                if term and term.kind == "organisation":
                    read = (
                        self._parser.key(name) for name, use in uses.items() if 0 in use.offsets
                    )
                    if not any(key in longer for longer in read):
                        yield term

    def _within(self, name: str, use: Use) -> Term | None:
        """A known name that an unknown one holds, or the acronym that the article gives it."""
        for short in filter(str.isupper, use.short_forms):
            if term := self._terms.get(self._parser.key(short)):
                words = set(self._parser.key(name).split())
                # The ICC of cricket is not the court, but a misspelt GATT is the GATT.
                if " " not in term.key or len(words & set(term.key.split())) * 2 > len(words):
                    return term
        return self._part_of(name)

    def _find_part_of(self, name: str) -> Term | None:
        """The name "FBI Headquarters" mentions the FBI, and "Negotiator Ada Cole" Ada Cole."""
        words, parser = name.split(), self._parser
        for cut in reversed(range(1, len(words))):
            first, last = words[:cut], words[cut:]
            start, end = (self._terms.get(parser.key(" ".join(part))) for part in (first, last))
            # Manchester City Council is a body of its own.
            distinct = words[0].isupper() if cut == 1 else not grammar.head(" ".join(last))
            if (
                start
                and start.kind == "organisation"
                and distinct
                and all(map(parser.ordinary, last))
            ):
                return start
            if (
                end
                and end.kind == "person"
                and len(last) > 1
                and words[0] not in parser.given_names
            ):
                return end
        return None

    def _offsets(self, term: Term, name: str, use: Use, document: Document) -> list[int]:
        if term.kind == "organisation":
            return uncredited(document, name, use.offsets, term.key in self._sources)
        if term.kind == "person" and all(
            _LENDS_A_NAME.match(document.text, at) for at in use.offsets
        ):
            return []
        return use.offsets

    def _names_a_place(self, name: str, use: Use, document: Document) -> bool:
        """Even where Jordan is usually Michael Jordan, "in Jordan" is not."""
        famous = self._parser.gazetteer.famous(self._parser.key(name))
        return famous and not use.titled and any(located(document.text, at) for at in use.offsets)

    def _means(self, term: Term, name: str, use: Use) -> bool:
        if term.kind != "person":
            return not use.titled
        everyday = name in grammar.DOUBTFUL_MONTHS or " " not in name and self._parser.common(name)
        return not use.company and (use.titled or not everyday)
