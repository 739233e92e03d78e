"""Using extractors and resources as a build does."""

from indexer import registry
from indexer.components import Batch
from indexer.document import Document
from indexer.terms import Term
from lexicon.folding import term_key


def extractors(settings):
    return _outside(registry.EXTRACTORS, settings)


def resources(settings):
    return _outside(registry.RESOURCES, settings)


def _outside(table, settings):
    return {one.setting: one.make(settings) for one in table if one.knowledge in settings.sources}


def expand(settings, resource, label, kind="subject"):
    """Each context's path, as text."""
    [contexts] = resources(settings)[resource].transform([Term(kind, term_key(label), label)])
    return [" > ".join(concept.label for concept in context.path) for context in contexts]


def extract(settings, extractor, text, title="News"):
    """The mentions, by label."""
    [mentions] = extractors(settings)[extractor].transform(Batch([Document(title, text)]))
    return {mention.term.label: mention for mention in mentions}
