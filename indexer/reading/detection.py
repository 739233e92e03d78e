"""Which format a file is in: by its content where that is telling, and otherwise by its name."""

import json
import re

from indexer.reading.files import File
from indexer.reading.formats import FORMAT_NAMES
from indexer.reading.formats.delimited import header_score

_SUFFIXES = {
    **dict.fromkeys([".csv", ".tsv", ".tab", ".psv"], "csv"),
    **dict.fromkeys([".md", ".markdown", ".mdown"], "markdown"),
    **dict.fromkeys([".html", ".htm", ".xhtml", ".shtml"], "html"),
}
_ROOTS = {
    **dict.fromkeys(["rss", "feed", "rdf", "entry"], "feed"),
    **dict.fromkeys(["newsitem", "newsmessage", "packageitem", "contentset"], "newsml-g2"),
    **dict.fromkeys(["html", "head", "body", "meta", "title", "div", "article"], "html"),
    "newsml": "newsml",
    "nitf": "nitf",
}
_ROOT = re.compile(r"(?:[^<]+|<!--.*?-->|<[?!][^>]*>)*+<(?:[\w.-]+:)?([\w.-]+)", re.DOTALL)
_JSON_START = re.compile(r'\{\s*["}]|\[\s*[{\]]')
_JSON_LINES = (".jsonl", ".ndjson", ".jl")


def detect(file: File) -> str:
    if not file.first_bytes:
        raise file.error("it is empty")
    if file.first_bytes.startswith(b"WARC/"):
        return "warc"
    if file.first_bytes.startswith(b"PK\3\4") and file.suffix in (".xlsx", ".xlsm", ""):
        return "xlsx"
    if file.suffix in (".xls", ".xlsx", ".ods", ".numbers"):
        raise file.error("this kind of workbook is not read. Save it as .xlsx, with no password")
    head = file.head.lstrip()
    if not head:
        raise file.error("it is empty")
    if head[:4096].count("\0") > 8 or head.startswith(("%PDF", "{\\rtf")):
        raise file.error("it is not in a format that is read. If it is text, give --encoding")
    if head.startswith("<") and file.suffix != ".md" and (found := _markup(file, head)):
        return found
    if file.suffix in _SUFFIXES:
        return _SUFFIXES[file.suffix]
    if _JSON_START.match(head) or file.suffix in (".json", *_JSON_LINES):
        return "jsonl" if _is_json_lines(file, head) else "json"
    is_prose = file.suffix in (".txt", ".text")
    if header_score(file) >= 2 or (file.name.name == "stdin" and header_score(file, rows=1)):
        return "csv"
    if is_prose or (not file.suffix.strip(".0123456789") and file.name.name != "stdin"):
        return "text"
    raise file.error(f"its format is not known. Name it with --format ({', '.join(FORMAT_NAMES)})")


def _markup(file: File, head: str) -> str | None:
    root = match[1].lower() if (match := _ROOT.match(head)) else ""
    if root == "rss" and "wordpress.org/export/" in head.partition("<channel")[0]:
        return "wordpress"
    return _ROOTS.get(root) or ("html" if head[:14].lower() == "<!doctype html" else None)


def _is_json_lines(file: File, head: str) -> bool:
    lines = [line.strip() for line in head.split("\n", 5)[:5]]
    if head.startswith("[") or lines[0] == "{":
        return False
    if file.suffix in _JSON_LINES:
        return True
    try:
        return bool(json.loads(lines[0], strict=False)) and any(lines[1:])
    except (ValueError, RecursionError):
        return False
