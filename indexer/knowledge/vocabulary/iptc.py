"""IPTC NewsCodes, such as the Media Topics, as JSON or as a NewsML-G2 knowledge item."""

import json
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from indexer.knowledge.vocabulary.model import Entry, Vocabulary, as_tree, in_english

_TITLES = {"medtop": "Media Topics", "subj": "Subject Codes"}
_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"


def read_json(content: bytes) -> Vocabulary:
    scheme = json.loads(content)
    if not isinstance(scheme, dict) or "conceptSet" not in scheme:
        raise ValueError("the only JSON that is read is IPTC's, which has a conceptSet")
    concepts = scheme["conceptSet"]
    # A broader concept is given as a URI or as a QCode.
    codes = {concept["uri"]: concept["qcode"] for concept in concepts}
    entries = []
    for concept in concepts:
        label, *synonyms = in_english(concept.get("prefLabel", {}).items()) or [""]
        definitions = in_english(concept.get("definition", {}).items())
        parent = next(iter(concept.get("broader", [])), None)
        entries.append(
            Entry(
                concept["qcode"],
                label,
                codes.get(parent, parent),
                synonyms,
                "".join(definitions[:1]),
            )
        )
    retired = {concept["qcode"] for concept in concepts if concept.get("retired")}
    return _vocabulary(entries, retired, scheme.get("licenceLink", ""))


def read_knowledge_item(content: bytes) -> Vocabulary:
    root = ElementTree.fromstring(content)
    entries, retired = [], set()
    for concept in root.iterfind("{*}conceptSet/{*}concept"):
        code = _attribute(concept, "{*}conceptId", "qcode")
        label, *synonyms = _texts(concept, "{*}name") or [""]
        parent = _attribute(concept, "{*}broader", "qcode") or None
        definition = "".join(_texts(concept, "{*}definition")[:1])
        entries.append(Entry(code, label, parent, synonyms, definition))
        if _attribute(concept, "{*}conceptId", "retired"):
            retired.add(code)
    return _vocabulary(entries, retired, _attribute(root, "{*}rightsInfo/{*}usageTerms", "href"))


def _vocabulary(entries: list[Entry], retired: set[str], licence: str) -> Vocabulary:
    scheme = entries[0].key.partition(":")[0] if entries else ""
    return Vocabulary(_TITLES.get(scheme, ""), as_tree(entries, retired), licence)


def _attribute(element: Element, path: str, name: str) -> str:
    found = element.find(path)
    return "" if found is None else found.get(name, "")


def _texts(element: Element, path: str) -> list[str]:
    return in_english((each.get(_LANGUAGE), each.text or "") for each in element.iterfind(path))
