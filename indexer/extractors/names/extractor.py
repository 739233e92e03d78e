"""The `names` extractor: people, organisations, events, works and named subjects."""

from collections.abc import Mapping, Sequence
from functools import cached_property, partial

from indexer.annotators.mentions.parsing import Parser
from indexer.annotators.mentions.uses import initials
from indexer.components import Batch, BuiltIn, Extractor, Sample
from indexer.extractors.names.classifier import kind_classifier
from indexer.extractors.names.evidence import Evidence, gather_evidence, merged
from indexer.extractors.names.grouping import Classified
from indexer.extractors.names.learning import learn_names
from indexer.extractors.names.matching import Matcher
from indexer.extractors.names.model import NameModel
from indexer.extractors.names.newcomers import newcomers
from indexer.terms import Mention, Term


class NameExtractor(BuiltIn, Extractor):
    name = "names"
    needs = ("mentions",)
    fits_on_all = True  # A sample would miss most of a large archive's people.
    model_: NameModel
    _building = False  # Not saved. A build has already weighed every name in its own articles.

    def fit(self, sample: Sample) -> None:
        self._building = True
        evidence = merged(sample.map("Gathering names", self._gather))
        encode = partial(sample.encode, "Encoding names")
        self.model_ = learn_names(
            evidence, sample.size, sample.support, self._parser, encode, sample.had_node
        )

    def transform(self, batch: Batch) -> list[list[Mention]]:
        found = self._matcher.mentions(batch.documents, batch["mentions"])
        if not self._building:
            classified = Classified(self._parser, self.lexicon.encoder().encode, kind_classifier())
            for mentions, document, uses in zip(
                found, batch.documents, batch["mentions"], strict=True
            ):
                known = {word for mention in mentions for word in mention.words}
                known.update(name for name in uses if self._parser.key(name) in self.model_.terms)
                mentions += newcomers(document, uses, known, classified, self._parser)
        return found

    def aliases(self, term: Term, spellings: Sequence[str]) -> Sequence[str]:
        """Not the words that meant the name in one article only, such as "State" or "Agency"."""
        terms, key = self.model_.terms, self._parser.key
        acronyms = () if term.kind == "person" else initials(term.label)
        return [name for name in spellings if terms.get(key(name)) == term or name in acronyms]

    def other_keys(self) -> Mapping[str, Term]:
        return self.model_.terms

    def _gather(self, batch: Batch) -> dict[str, Evidence]:
        return gather_evidence(batch.documents, batch["mentions"], self._parser)

    @cached_property
    def _parser(self) -> Parser:
        parser: Parser = self.needed["mentions"].parser
        return parser

    @cached_property
    def _matcher(self) -> Matcher:
        return Matcher(self.model_, self._parser)
