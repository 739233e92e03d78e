"""The `names` extractor: people, organisations, places, events and named subjects."""

from collections.abc import Sequence
from dataclasses import dataclass

from indexer.analysis.names import grammar
from indexer.analysis.names.credits import uncredited
from indexer.analysis.names.parsing import Usage, parser_for
from indexer.analysis.names.uses import Use, located, name_uses
from indexer.analysis.places.resolving import PlaceResolver
from indexer.document import Document
from indexer.terms import Mention, Term
from lexicon import Lexicon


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

    def extract(self, documents: Sequence[Document]) -> list[list[Mention]]:
        return [self._mentions(document) for document in documents]

    def _mentions(self, document: Document) -> list[Mention]:
        found: dict[Term, tuple[list[str], list[int]]] = {}
        others: dict[str, Use] = {}
        for name, use in name_uses(document, self._parser).items():
            term = self._terms.get(self._parser.key(name))
            if term and self._names_a_place(name, use, document):
                term = None
            if term is None or term.kind in ("organisation", "place"):
                others[name] = use
            if term and self._means(term, name, use):
                words, offsets = found.setdefault(term, ([], []))
                words += [name, *use.short_forms]
                credited, source = term.kind == "organisation", term.key in self._sources
                offsets += (
                    uncredited(document, name, use.offsets, source) if credited else use.offsets
                )
        mentions = [
            Mention(term, tuple(words), document.prominence(offsets))
            for term, (words, offsets) in found.items()
            if offsets
        ]
        return mentions + self._places.mentions(document, others, self._no_places)

    def _names_a_place(self, name: str, use: Use, document: Document) -> bool:
        """Even where Jordan is usually Michael Jordan, "in Jordan" is not."""
        famous = self._parser.gazetteer.famous(self._parser.key(name))
        return famous and not use.titled and any(located(document.text, at) for at in use.offsets)

    def _means(self, term: Term, name: str, use: Use) -> bool:
        if term.kind != "person":
            return not use.titled
        everyday = name in grammar.DOUBTFUL_MONTHS or " " not in name and self._parser.common(name)
        return not use.company and (use.titled or not everyday)
