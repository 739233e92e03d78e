"""The extractors of names and places, with a given model in place of a fitted one."""

from indexer.annotators.mentions.annotator import MentionFinder
from indexer.extractors.names.extractor import NameExtractor
from indexer.extractors.names.model import NameModel
from indexer.extractors.places.extractor import PlaceExtractor
from indexer.steps.extraction import Cleaned, Extraction


def extractor(lexicon, terms=(), towns=(), countries=()):
    """A function from a document to its mentions."""
    names, places = NameExtractor(lexicon), PlaceExtractor(lexicon)
    fitted = {"mentions": MentionFinder(lexicon), "names": names, "places": places}
    names.needed = places.needed = fitted
    names.model_ = NameModel(dict(terms), towns=list(towns), countries=dict(countries))
    places.fit(None)
    extraction = Extraction(None, fitted, [names, places], 0)

    def extract(document):
        [found] = extraction.annotate(Cleaned([document], [True], [""]), {})
        return [mention for _, mention in found.mentions]

    return extract
