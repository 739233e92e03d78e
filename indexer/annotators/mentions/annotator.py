"""The `mentions` annotator: the names in each article, by how its corpus uses capitals."""

from functools import cached_property

from indexer.annotators.mentions.parsing import Parser, Usage, parser_for
from indexer.annotators.mentions.usage import CaseCounts, count_cases, learn_usage
from indexer.annotators.mentions.uses import Use, name_uses
from indexer.components import Annotator, Batch, BuiltIn, Sample
from lexicon.english import english
from lexicon.places.gazetteer import gazetteer


class MentionFinder(BuiltIn, Annotator):
    name = "mentions"
    lasts = True
    usage_: Usage = Usage()

    def fit(self, sample: Sample) -> None:
        cases = CaseCounts()
        for more in sample.map("Counting capitals", _count_cases):
            cases.update(more)
        self.usage_ = learn_usage(cases, english(self.lexicon), gazetteer(self.lexicon))

    @cached_property
    def parser(self) -> Parser:
        return parser_for(self.usage_, self.lexicon)

    def transform(self, batch: Batch) -> list[dict[str, Use]]:
        """For each document, the uses of each name."""
        return [name_uses(document, self.parser) for document in batch.documents]


def _count_cases(batch: Batch) -> CaseCounts:
    return count_cases(batch.documents)
