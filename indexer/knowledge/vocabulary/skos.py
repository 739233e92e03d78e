"""SKOS concept schemes, in RDF/XML, Turtle or N-Triples."""

import re

from rdflib import DC, DCTERMS, OWL, RDF, RDFS, SKOS, Graph, Literal, Namespace, URIRef
from rdflib.term import Node

from indexer.knowledge.vocabulary.model import Entry, Vocabulary, as_tree, in_english
from lexicon.folding import term_key

SKOS_XL = Namespace("http://www.w3.org/2008/05/skos-xl#")
_XL_LABELS = {SKOS.prefLabel: SKOS_XL.prefLabel, SKOS.altLabel: SKOS_XL.altLabel}
_LICENCES = (
    DCTERMS.license,
    URIRef("http://creativecommons.org/ns#license"),
    DCTERMS.rights,
    DC.rights,
)
_RETIRED = re.compile(r"(?:deprecated|retired|obsolete|superseded|withdrawn)$", re.IGNORECASE)
_MOST_TOP_CONCEPTS = 30


def read(content: bytes, syntax: str) -> Vocabulary:
    graph = Graph()
    try:
        graph.parse(data=content, format=syntax, publicID="file:///")
    except Exception as error:  # each of rdflib's parsers has errors of its own
        raise ValueError(f"its RDF is malformed: {' '.join(str(error).split())[:200]}") from error
    concepts = set(graph.subjects(RDF.type, SKOS.Concept))
    for relation in SKOS.broader, SKOS.narrower:
        concepts.update(*graph.subject_objects(relation))
    retired = {node for node in concepts if _is_retired(graph, node)}
    parents = {}
    for node in concepts:
        broader = {*graph.objects(node, SKOS.broader), *graph.subjects(SKOS.narrower, node)}
        if broader:
            parents[node] = min(
                broader, key=lambda each: (each in retired, _is_adrift(graph, each), str(each))
            )
    groups: set[Node] = set()
    # A thesaurus with hundreds of top concepts relies on its collections to be browsed.
    if len(concepts) - len(parents) > _MOST_TOP_CONCEPTS:
        groups = set(graph.subjects(SKOS.member)) - concepts
        for node in (concepts | groups) - set(parents):
            if holders := set(graph.subjects(SKOS.member, node)):
                parents[node] = min(holders, key=str)
    keys = {node: _key(graph, node) for node in concepts | groups}
    entries = []
    for node in sorted(keys, key=keys.__getitem__):
        label, *spellings = _texts(graph, node, SKOS.prefLabel, RDFS.label) or [""]
        entries.append(
            Entry(
                keys[node],
                label,
                keys.get(parents[node]) if node in parents else None,
                spellings
                + _texts(graph, node, SKOS.altLabel)
                + _texts(graph, node, SKOS.hiddenLabel),
                "".join(_texts(graph, node, SKOS.definition)[:1]),
                is_heading=node in groups,
            )
        )
    schemes = sorted(graph.subjects(RDF.type, SKOS.ConceptScheme), key=str)
    titles = [
        title
        for scheme in schemes
        for title in _texts(graph, scheme, SKOS.prefLabel, DCTERMS.title, DC.title, RDFS.label)
    ]
    licences = [
        str(licence)
        for relation in _LICENCES
        for scheme in schemes
        for licence in graph.objects(scheme, relation)
    ]
    tree = as_tree(entries, {keys[node] for node in retired} | _merge_namesakes(entries))
    return Vocabulary("".join(titles[:1]), tree, "".join(licences[:1]))


def _merge_namesakes(entries: list[Entry]) -> set[str]:
    """Let a collection stand for its member of the same name, and give those members' keys."""
    headings = {entry.key: entry for entry in entries if entry.is_heading}
    merged = set()
    for entry in entries:
        heading = headings.get(entry.parent or "")
        if heading and heading.label == entry.label:
            heading.synonyms += entry.synonyms
            heading.is_heading = False
            merged.add(entry.key)
    return merged


def _is_adrift(graph: Graph, node: Node) -> bool:
    return (node, SKOS.broader, None) not in graph and (None, SKOS.member, node) not in graph


def _key(graph: Graph, node: Node) -> str:
    """A blank node's identifier changes with every reading."""
    if isinstance(node, URIRef):
        return str(node)
    return term_key("".join(_texts(graph, node, SKOS.prefLabel, RDFS.label)[:1]))


def _texts(graph: Graph, node: Node, *relations: URIRef) -> list[str]:
    """The English texts of the first of these relations that has any."""
    for relation in relations:
        values = list(graph.objects(node, relation))
        if relation in _XL_LABELS:
            values += graph.objects(node, _XL_LABELS[relation] / SKOS_XL.literalForm)
        literals = [(each.language, str(each)) for each in values if isinstance(each, Literal)]
        if texts := in_english(literals):
            return list(dict.fromkeys(texts))
    return []


def _is_retired(graph: Graph, node: Node) -> bool:
    """SKOS has no word for it. Publishers use OWL's, IPTC's `retired` date or a status."""
    for relation, value in graph.predicate_objects(node):
        name = str(relation).lower()
        if relation == OWL.deprecated or name.endswith("retired"):
            if str(value).lower() not in ("false", "0", ""):
                return True
        elif name.endswith("status") and _RETIRED.search(str(value)):
            return True
    return False
