"""Which format a file is in: by its content where that is telling, and otherwise by its name."""

import json
import re
import zipfile

from es_mappings.indices import PREFIX
from indexer.reading import databases
from indexer.reading.files import File
from indexer.reading.formats import FORMAT_NAMES, substack
from indexer.reading.formats.delimited import header_score
from indexer.reading.lines import lines_of

_SUFFIXES = {
    **dict.fromkeys([".csv", ".tsv", ".tab", ".psv"], "csv"),
    **dict.fromkeys([".md", ".markdown", ".mdown"], "markdown"),
    **dict.fromkeys([".html", ".htm", ".xhtml", ".shtml"], "html"),
    **dict.fromkeys([".eml", ".mbox", ".mbx"], "email"),
}
_SIGNATURES = {b"WARC/": "warc", b"%PDF-": "pdf", b"PAR1\x15": "parquet", b"{\\rtf": "rtf"}
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"  # also a newer file that has a password
_MAIL_HEADER = re.compile(r"^(From|Subject|Message-ID|MIME-Version|Received):", re.I | re.M)
_ROOTS = {
    **dict.fromkeys(["rss", "feed", "rdf", "entry"], "feed"),
    **dict.fromkeys(["newsitem", "newsmessage", "packageitem", "contentset"], "newsml-g2"),
    **dict.fromkeys(["html", "head", "body", "meta", "title", "div", "article"], "html"),
    "newsml": "newsml",
    "nitf": "nitf",
    **dict.fromkeys(["ppsresponse", "ppsarticleresponse", "ppsarticleresultset"], "factiva-xml"),
}
_ROOT = re.compile(r"(?:[^<]+|<!--.*?-->|<[?!][^>]*>)*+<(?:[\w.-]+:)?([\w.-]+)", re.DOTALL)
_JSON_START = re.compile(r'\{\s*["}]|\[\s*[{\]]')
_BACKUP_START = f'{{"product":"{PREFIX}","format":'
_JSON_LINES = (".jsonl", ".ndjson", ".jl")


def detect(file: File) -> str:
    if not file.first_bytes:
        raise file.error("it is empty")
    for signature, name in _SIGNATURES.items():
        if file.first_bytes.lstrip(b"\xef\xbb\xbf \r\n").startswith(signature):
            return name
    if file.first_bytes.startswith(b"PK\3\4") and (found := _office(file)):
        return found
    if file.suffix in (".xls", ".xlsx", ".ods", ".numbers"):
        raise file.error("this kind of workbook is not read. Save it as .xlsx, with no password")
    if file.first_bytes.startswith(_OLD_OFFICE) or file.suffix in (".odt", ".pages"):
        raise file.error(
            "this kind of document is not read. Save it as .docx or .eml, with no password"
        )
    head = file.head.lstrip()
    if not head:
        raise file.error("it is empty")
    if head[:4096].count("\0") > 8:
        raise file.error("it is not in a format that is read. If it is text, give --encoding")
    if head.startswith(_BACKUP_START):
        raise file.error("it is a backup. Use `facetwire restore`")
    if head.startswith("<") and file.suffix != ".md" and (found := _markup(file, head)):
        return found
    if file.name.name == "posts.csv" and substack.is_list(file.first_bytes):
        return "substack"
    if _is_mail(head):
        return "email"
    if file.suffix in _SUFFIXES:
        return _SUFFIXES[file.suffix]
    if _JSON_START.match(head) or file.suffix in (".json", *_JSON_LINES):
        return "jsonl" if _is_json_lines(file, head) else "json"
    if databases.vendor_of("\n".join(lines_of(head))):
        return "text"
    is_prose = file.suffix in (".txt", ".text")
    if header_score(file) >= 2 or (file.name.name == "stdin" and header_score(file, rows=1)):
        return "csv"
    if is_prose or (not file.suffix.strip(".0123456789") and file.name.name != "stdin"):
        return "text"
    raise file.error(f"its format is not known. Name it with --format ({', '.join(FORMAT_NAMES)})")


def _office(file: File) -> str | None:
    with zipfile.ZipFile(file.path) as archive:
        folders = {name.partition("/")[0] for name in archive.namelist()}
    return "docx" if "word" in folders else "xlsx" if "xl" in folders else None


def _is_mail(head: str) -> bool:
    """Whether the file starts with the headers that a mail program writes."""
    headers = re.split(r"\r?\n\r?\n", head, maxsplit=1)[0]
    names = {name.lower() for name in _MAIL_HEADER.findall(headers)}
    if headers.startswith("From "):
        return len(names) > 1
    return bool(re.match(r"[\w-]+:", headers)) and "from" in names and len(names) > 2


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
