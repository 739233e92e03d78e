"""Filing new articles under the facets of an earlier build."""

from collections.abc import Sequence
from dataclasses import replace

from es_mappings.errors import FacetwireError
from es_mappings.records import Article
from indexer import knowledge
from indexer.analysis.extraction import Reader
from indexer.analysis.model import load
from indexer.analysis.spool import documents
from indexer.analysis.tree.directory import Directory, Entry, entry_key
from indexer.analysis.tree.draft import Link, node_id
from indexer.hierarchies.taxonomy import taxonomy
from indexer.options import Options
from indexer.resources.places import PlacePaths
from indexer.results import Filing
from indexer.terms import Resource, Term


def file_articles(model: bytes, articles: Sequence[Article], options: Options) -> list[Filing]:
    """With the extractors, resources and vocabularies that the build used."""
    extraction, directory, method, extractors, resources, vocabularies = load(model)
    outside = replace(options.knowledge, vocabularies=tuple(vocabularies), wikipedia=True)
    options = replace(options, knowledge=outside, method=method, extractors=tuple(extractors))
    missing = [name for name in vocabularies if name not in outside.installed_vocabularies]
    if "wikipedia" in extractors and not outside.wikipedia_store.exists():
        missing.append("Wikipedia")
    if missing:
        raise FacetwireError(
            f"This corpus's facets were found with {missing[0]!r}, which is not imported here, so "
            "new articles would miss some. Import it, or run `facetwire reindex` first."
        )
    reader = Reader(extraction, options)
    readings = reader.read(documents(articles, reader.cleaner))
    terms = {mention.term for reading in readings for _, mention in reading.mentions}
    unseen = sorted(term for term in terms if entry_key(term) not in directory.entries)
    hierarchies: dict[str, Resource] = {
        "places": PlacePaths(options.lexicon),
        "topics": taxonomy(options.lexicon),
    }
    if unseen and (vocabulary := knowledge.resources(options.knowledge).get("vocabulary")):
        hierarchies["vocabulary"] = vocabulary()
    for name, resource in hierarchies.items():
        if name in resources:
            _enter(directory, unseen, name, resource)
    return [directory.file(reading) for reading in readings]


def _enter(directory: Directory, terms: list[Term], name: str, resource: Resource) -> None:
    """A town or a topic that the build never met goes under its nearest ancestor in the tree."""
    for term, contexts in zip(terms, resource.expand(terms), strict=True):
        for context in contexts:
            if context.facet:
                entry = directory.entries.setdefault(entry_key(term), Entry([], []))
                entry.context.extend(concept.label for concept in context.path)
                path = [node_id(context.facet, concept.key) for concept in context.path]
                entry.links.extend(
                    [Link(node, name) for node in path if node in directory.votes][-1:]
                )
