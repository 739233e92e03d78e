"""The `names` extractor: people, organisations, events and named subjects."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache, partial

from indexer.annotators.mentions import grammar
from indexer.annotators.mentions.credits import uncredited
from indexer.annotators.mentions.evidence import Evidence, Setting, gather_evidence
from indexer.annotators.mentions.parsing import Parser
from indexer.annotators.mentions.uses import Use, located
from indexer.components import Batch, BuiltIn, Extractor, Sample
from indexer.document import Document
from indexer.extractors.names.classifying import read_settings
from indexer.extractors.names.learning import NameModel, learn_names
from indexer.terms import Mention, Term

_LENDS_A_NAME = re.compile(r"\w+(?:\s[Aa]dministration|-era)\b")


class NameExtractor(BuiltIn, Extractor):
    name = "names"
    needs = ("mentions",)
    model_: NameModel
    evidence: dict[Term, Evidence]

    def fit(self, sample: Sample) -> None:
        pooled: dict[str, Evidence] = {}
        for found in sample.map("Gathering names", self._gather):
            for key, more in found.items():
                if pooled.setdefault(key, more) is not more:
                    pooled[key].update(more)

        def read(settings: Sequence[Setting]) -> list[str]:
            task = partial(read_settings, lexicon=self.lexicon)
            return sample.map_items("Telling kinds of names", task, settings, 256)

        self.model_, self.evidence = learn_names(pooled, self._parser, sample.support, read)

    def transform(self, batch: Batch) -> list[list[Mention]]:
        return [*map(self._mentions, batch.documents, batch["mentions"])]

    def other_keys(self) -> Mapping[str, Term]:
        return self.model_.terms

    def _gather(self, batch: Batch) -> dict[str, Evidence]:
        return gather_evidence(batch.documents, batch["mentions"], self._parser)

    @cached_property
    def _parser(self) -> Parser:
        parser: Parser = self.needed["mentions"].parser
        return parser

    @cached_property
    def _terms(self) -> dict[str, Term]:
        return self.model_.terms

    @cached_property
    def _sources(self) -> frozenset[str]:
        return frozenset(self.model_.sources)

    @cached_property
    def _part_of(self) -> Callable[[str], Term | None]:
        return lru_cache(1 << 16)(self._find_part_of)

    def _mentions(self, document: Document, uses: Mapping[str, Use]) -> list[Mention]:
        found: dict[Term, tuple[list[str], list[int]]] = {}
        for name, use in uses.items():
            term = self._terms.get(self._parser.key(name)) or self._within(name, use)
            if term and self._names_a_place(name, use, document):
                term = None
            if term and self._means(term, name, use):
                words, offsets = found.setdefault(term, ([], []))
                words += [name, *use.short_forms]
                offsets += self._offsets(term, name, use, document)
        for term in self._in_headline(document, uses):
            words, offsets = found.setdefault(term, ([term.label], []))
            offsets += [0] * (0 not in offsets)
        return [
            Mention(term, tuple(words), document.prominence(offsets))
            for term, (words, offsets) in found.items()
            if offsets
        ]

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
