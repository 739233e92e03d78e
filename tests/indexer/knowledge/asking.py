"""Using extractors and resources as a build does."""

from indexer.document import Document
from indexer.knowledge import extractors, resources
from indexer.terms import Term
from lexicon.folding import term_key


def expand(settings, resource, label, kind="subject"):
    """Each context's path, as text."""
    [contexts] = resources(settings)[resource]().expand([Term(kind, term_key(label), label)])
    return [" > ".join(concept.label for concept in context.path) for context in contexts]


def extract(settings, extractor, text, title="News"):
    """The mentions, by label."""
    [mentions] = extractors(settings)[extractor]().extract([Document(title, text)])
    return {mention.term.label: mention for mention in mentions}
