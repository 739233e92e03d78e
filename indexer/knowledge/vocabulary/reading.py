"""Reading a vocabulary file, in the format that its content shows."""

import csv
import re
from pathlib import Path
from xml.etree.ElementTree import ParseError

from indexer.knowledge.errors import KnowledgeFileError
from indexer.knowledge.files import COMPRESSED_SUFFIXES, DAMAGE, unpacked
from indexer.knowledge.vocabulary import iptc, tables
from indexer.knowledge.vocabulary.model import Vocabulary

LARGEST_FILE = 200 << 20
LARGE_TAXONOMY = 200
_TURTLE = re.compile(
    rb"^\s*(?:@prefix|@base|PREFIX \w*:|<(?:https?|urn):[^<>\s]*>\s+(?:<|a\s))", re.MULTILINE
)


def read_vocabulary(path: Path) -> Vocabulary:
    try:
        with unpacked(path) as (file, _):
            content = file.read(LARGEST_FILE + 1)
        if len(content) > LARGEST_FILE:
            raise ValueError(f"it is larger than {LARGEST_FILE >> 20} MB")
        vocabulary = _parse(content, plain_name(path).suffix.lower())
        if not vocabulary.entries:
            raise ValueError("it has no current concept with an English label")
    except (*DAMAGE, csv.Error, ParseError, LookupError, TypeError, AttributeError) as error:
        raise KnowledgeFileError(
            f"Cannot read {path} as a vocabulary: {error}. Nothing was imported."
        ) from error
    title = " ".join(re.split(r"[_\s-]+", plain_name(path).stem))
    vocabulary.facet = vocabulary.facet or title[:1].upper() + title[1:]
    vocabulary.source = path.name
    placed = sum(entry.parent is not None for entry in vocabulary.entries.values())
    vocabulary.by_meaning = placed >= LARGE_TAXONOMY
    return vocabulary


def plain_name(path: Path) -> Path:
    """The file's name as it would be uncompressed."""
    return Path(path.stem if path.suffix.lower() in COMPRESSED_SUFFIXES else path.name)


def _parse(content: bytes, suffix: str) -> Vocabulary:
    content = content.removeprefix(b"\xef\xbb\xbf")
    start = content[:20_000].lstrip()
    if suffix in (".json", ".jsonld", ".jsonl", ".ndjson") or start.startswith(b"{"):
        return iptc.read_json(content)
    if re.search(rb"<(?:\w+:)?knowledgeItem\b", start):
        return iptc.read_knowledge_item(content)
    is_turtle = suffix in (".ttl", ".nt", ".n3") or _TURTLE.search(start)
    if is_turtle or start.startswith(b"<") or suffix in (".xml", ".rdf", ".owl"):
        from indexer.knowledge.vocabulary import skos

        return skos.read(content, "turtle" if is_turtle else "xml")
    if suffix not in ("", ".txt", ".csv", ".tsv", ".tab", ".lst", ".list"):
        raise ValueError(f"{suffix} is not a MediaWiki XML dump, a list, CSV, TSV, SKOS or IPTC")
    return tables.read(content, suffix)
