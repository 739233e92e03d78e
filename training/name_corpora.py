"""The corpora of the examples for names, read as the names extractor reads them."""

from dataclasses import dataclass

from indexer.annotators.mentions.parsing import Parser
from indexer.annotators.mentions.usage import count_cases, learn_usage
from indexer.annotators.mentions.uses import Use, name_uses
from indexer.document import Document
from indexer.extractors.names.evidence import Evidence, gather_evidence, merged
from indexer.text.cleaning import Cleaner, learn_boilerplate
from lexicon.english import english
from lexicon.places.gazetteer import gazetteer
from training.corpora import Corpora

HEADLINES = " headlines"  # After a corpus's name, this means its headlines alone.
_BATCH = 250
_EVERY = {"reuters21578": 3}  # Of this one, every third article is enough.


@dataclass
class NameCorpus:
    keys: list[str]
    documents: list[Document]
    uses: list[dict[str, Use]]
    parser: Parser
    evidence: dict[str, Evidence]


def read(name: str, corpora: Corpora) -> NameCorpus:
    source, lexicon = name.removesuffix(HEADLINES), corpora.lexicon
    articles = corpora.articles(source)[:: _EVERY.get(source, 1)]
    sample = articles[:: max(1, len(articles) // 1500)]
    cleaner = Cleaner(learn_boilerplate([article.text for article in sample]), lexicon)
    documents = [
        cleaner.document(article) if name == source else Document(article.title, "")
        for article in articles
    ]
    words, places = english(lexicon), gazetteer(lexicon)
    parser = Parser(learn_usage(count_cases(documents), words, places), words, places)
    uses = [name_uses(document, parser) for document in documents]
    evidence = merged(
        gather_evidence(documents[start : start + _BATCH], uses[start : start + _BATCH], parser)
        for start in range(0, len(documents), _BATCH)
    )
    return NameCorpus([article.key for article in articles], documents, uses, parser, evidence)
