"""The `runs` and `mentions` annotators: each article's names, by how its corpus uses capitals."""

from functools import cached_property

from indexer.annotators.mentions.parsing import Parser, Usage, parser_for
from indexer.annotators.mentions.usage import count_cases, learn_usage
from indexer.annotators.mentions.uses import Uses, name_uses, reliable_runs
from indexer.components import Annotator, Batch, BuiltIn, Sample
from lexicon.english import english
from lexicon.places.gazetteer import gazetteer
from lexicon.runs import Runs


class RunFinder(BuiltIn, Annotator):
    name = "runs"
    lasts = True

    def transform(self, batch: Batch) -> Runs:
        return reliable_runs(batch.documents)


class MentionFinder(BuiltIn, Annotator):
    name = "mentions"
    needs = ("runs",)
    lasts = True
    sample_articles = 6000
    usage_: Usage = Usage()

    def fit(self, sample: Sample) -> None:
        cases = sample.map("Counting capitals", count_cases)
        self.usage_ = learn_usage(cases, english(self.lexicon), gazetteer(self.lexicon))

    @cached_property
    def parser(self) -> Parser:
        return parser_for(self.usage_, self.lexicon)

    def transform(self, batch: Batch) -> Uses:
        return name_uses(batch.documents, batch["runs"], self.parser)
