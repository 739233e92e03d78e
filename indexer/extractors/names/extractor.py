"""The `names` extractor: people, organisations, events, works and named subjects."""

from collections.abc import Mapping
from functools import cached_property, partial

from indexer.annotators.mentions.parsing import Parser
from indexer.components import Batch, BuiltIn, Extractor, Sample
from indexer.extractors.names.evidence import Evidence, gather_evidence, merged
from indexer.extractors.names.learning import learn_names
from indexer.extractors.names.matching import Matcher
from indexer.extractors.names.model import NameModel
from indexer.terms import Mention, Term


class NameExtractor(BuiltIn, Extractor):
    name = "names"
    needs = ("mentions",)
    fits_on_all = True  # A sample would miss most of a large archive's people.
    model_: NameModel

    def fit(self, sample: Sample) -> None:
        evidence = merged(sample.map("Gathering names", self._gather))
        encode = partial(sample.encode, "Encoding names")
        self.model_ = learn_names(evidence, sample.size, sample.support, self._parser, encode)

    def transform(self, batch: Batch) -> list[list[Mention]]:
        return self._matcher.mentions(batch.documents, batch["mentions"])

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
