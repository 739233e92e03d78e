"""Whether reading each format takes time and memory in proportion to its articles.

python -m benchmarks.formats [NAME...]
"""

import argparse
import io
import json
import multiprocessing
import random
import tempfile
import textwrap
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import docx
import duckdb

from indexer.reading import read
from indexer.reading.entries import Accepted

Story = tuple[str, list[str]]  # a title and paragraphs
SOURCE, AUTHOR, DAY = "Valley Post", "Ann Reed", "2024-03-05"


def nexis(stories: Sequence[Story]) -> list[str]:
    lines = ["Download Request: Selected Items", "Send To:", "A LIBRARY"]
    for number, (title, body) in enumerate(stories, 1):
        lines += [f"{number} of {len(stories)} DOCUMENTS", SOURCE, "March 5, 2024 Tuesday", title]
        lines += [f"BYLINE: {AUTHOR}", "LENGTH: 300 words", *body, "LOAD-DATE: March 7, 2024"]
        lines += ["LANGUAGE: ENGLISH", "Copyright 2024 Valley Press"]
    return lines


def nexis_uni(stories: Sequence[Story]) -> list[str]:
    lines = ["Job Number: 1", f"Documents ({len(stories)})", "1. A title", "Search Terms: any"]
    for title, body in stories:
        lines += [title, SOURCE, "March 5, 2024 Tuesday", "Copyright 2024 Valley Press"]
        lines += ["Length:\xa0300 words", f"Byline:\xa0{AUTHOR}", "Body", *body, "Classification"]
        lines += ["Language: ENGLISH", "Load-Date: March 7, 2024", "End of Document"]
    return lines


def factiva(stories: Sequence[Story]) -> list[str]:
    lines = []
    for number, (title, body) in enumerate(stories):
        lines += ["News", title, f"By {AUTHOR}", "300 words", "5 March 2024", "09:15", SOURCE]
        lines += ["VALPO", "English", "(c) 2024 Valley Press", *body, "Valley Press Ltd."]
        lines += [f"Document VALPO00020240305e{number:08}"]
    return [*lines, "Search Summary", "Results Found 2"]


def factiva_coded(stories: Sequence[Story]) -> list[str]:
    lines = []
    for number, (title, body) in enumerate(stories):
        lines += [f"HD\t{title}", f"BY\tBy {AUTHOR}", "WC\t300 words", "PD\t5 March 2024"]
        lines += [f"SN\t{SOURCE}", "SC\tVALPO", f"LP\t{body[0]}", "TD", *body[1:]]
        lines += ["NS\tgcat : General News", f"AN\tDocument VALPO00020240305e{number:08}"]
    return lines


def proquest(stories: Sequence[Story]) -> list[str]:
    lines = ["_" * 60]
    for number, (title, body) in enumerate(stories, 1):
        lines += [f"Document {number} of {len(stories)}", title, f"Author: {AUTHOR}"]
        lines += [f"Publication info: {SOURCE} ; Leeds [Leeds]05 Mar 2024: 3.", "Abstract: Brief."]
        lines += [f"Full text: {body[0]}", *body[1:], "Subject: Bridges", f"Title: {title}"]
        lines += [f"Publication title: {SOURCE}; Leeds", "Publication date: Mar 5, 2024"]
        lines += [f"ProQuest document ID: {number}", "_" * 60]
    return [*lines, "Contact ProQuest"]


def as_text(lines: Sequence[str]) -> bytes:
    return "\r\n\r\n".join(lines).encode()


def as_wrapped_text(lines: Sequence[str]) -> bytes:
    return as_text([textwrap.fill(line, 78) for line in lines])


def as_html(lines: Sequence[str]) -> bytes:
    def block(line: str) -> str:
        code, tab, rest = line.partition("\t")
        return f"<table><tr><td>{code}</td><td>{rest}</td></tr></table>" if tab else f"<p>{line}"

    return f"<html><body>{''.join(map(block, lines))}</body></html>".encode()


def as_rtf(lines: Sequence[str]) -> bytes:
    text = "\\par\n".join(lines).replace("\t", "\\cell ")
    escaped = "".join(each if each.isascii() else f"\\u{ord(each)}?" for each in text)
    return f"{{\\rtf1\\ansi{{\\fonttbl{{\\f0 Arial;}}}}{escaped}\\par}}".encode()


def as_docx(lines: Sequence[str]) -> bytes:
    document, saved = docx.Document(), io.BytesIO()
    end = document.add_paragraph()
    for line in lines:
        end.insert_paragraph_before(line)
    document.save(saved)
    return saved.getvalue()


def as_pdf(lines: Sequence[str]) -> bytes:
    pages, height = [b""], 780
    for paragraph in lines:
        printed = textwrap.wrap(paragraph, 80)
        if height < 40 + 12 * len(printed):
            pages.append(b"")
            height = 780
        for line in printed:
            pages[-1] += b"BT /F 10 Tf 50 %d Td <%b> Tj ET\n" % (
                height,
                line.encode("cp1252").hex().encode(),
            )
            height -= 12
        height -= 10
    kids = b" ".join(b"%d 0 R" % (4 + 2 * number) for number in range(len(pages)))
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Count %d/Kids[%b]/MediaBox[0 0 595 842]>>" % (len(pages), kids),
        b"<</Type/Font/Subtype/Type1/BaseFont/Courier/Encoding/WinAnsiEncoding>>",
    ]
    for page in pages:
        resources = b"/Resources<</Font<</F 3 0 R>>>>/Contents %d 0 R" % (len(objects) + 2)
        objects += [b"<</Type/Page/Parent 2 0 R%b>>" % resources]
        objects += [b"<</Length %d>>stream\n%b\nendstream" % (len(page), page)]
    saved, table = bytearray(b"%PDF-1.4\n"), bytearray(b"0000000000 65535 f \n")
    for number, content in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(saved)
        saved += b"%d 0 obj\n%b\nendobj\n" % (number, content)
    size = len(objects) + 1
    end = b"xref\n0 %d\n%btrailer<</Size %d/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF\n"
    return bytes(saved) + end % (size, table, size, len(saved))


def factiva_xml(stories: Sequence[Story]) -> bytes:
    articles = (
        f"<ppsarticle><article><accessionNo>VALPO{number}</accessionNo><byline>By {AUTHOR}</byline>"
        f"<headline><paragraph>{title}</paragraph></headline><sourceName>{SOURCE}</sourceName>"
        f"<publicationDate><date>{DAY}</date></publicationDate><tailParagraphs>"
        + "".join(f"<paragraph>{each}</paragraph>" for each in body)
        + "</tailParagraphs></article></ppsarticle>\n"
        for number, (title, body) in enumerate(stories)
    )
    return f"<PPSResponse>{''.join(articles)}</PPSResponse>".encode()


def mbox(stories: Sequence[Story]) -> bytes:
    return "".join(
        f"From news@valley.example Tue Mar  5 09:00:00 2024\nFrom: {SOURCE} <news@valley.example>\n"
        f"To: reader@home.example\nSubject: {title}\nDate: Tue, 5 Mar 2024 09:00:00 +0000\n"
        f"Message-ID: <{number}@valley.example>\nContent-Type: text/plain; charset=utf-8\n\n"
        + "".join(f"{textwrap.fill(each, 76)}\n\n" for each in body)
        for number, (title, body) in enumerate(stories)
    ).encode()


def _rows(stories: Sequence[Story]) -> list[dict[str, object]]:
    shared = {"publish_date": DAY, "media_name": SOURCE}
    return [
        {"title": title, "fields": {"bodyText": "\n\n".join(body), "byline": AUTHOR}, **shared}
        for title, body in stories
    ]


def api_answer(stories: Sequence[Story]) -> bytes:
    return json.dumps({"db": [{"data": {"posts": _rows(stories)}}]}, ensure_ascii=False).encode()


def parquet(stories: Sequence[Story]) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "rows.json").write_text(json.dumps(_rows(stories)))
        duckdb.read_json(f"{folder}/rows.json").write_parquet(f"{folder}/rows.parquet")
        return Path(folder, "rows.parquet").read_bytes()


WRITERS: dict[str, Callable[[Sequence[Story]], bytes]] = {
    "nexis.txt": lambda stories: as_wrapped_text(nexis(stories)),
    "nexis.html": lambda stories: as_html(nexis(stories)),
    "nexis-uni.docx": lambda stories: as_docx(nexis_uni(stories)),
    "nexis-uni.rtf": lambda stories: as_rtf(nexis_uni(stories)),
    "nexis-uni.pdf": lambda stories: as_pdf(nexis_uni(stories)),
    "factiva.html": lambda stories: as_html(factiva_coded(stories)),
    "factiva.rtf": lambda stories: as_rtf(factiva(stories)),
    "factiva.xml": factiva_xml,
    "proquest.txt": lambda stories: as_text(proquest(stories)),
    "api.json": api_answer,
    "mail.mbox": mbox,
    "rows.parquet": parquet,
}


def _stories(count: int) -> list[Story]:
    chance = random.Random(1)
    words = "the council said that bridge repairs would cost more than its harbour fund".split()

    def sentence(length: int) -> str:
        return " ".join(chance.choices(words, k=length)).capitalize()

    return [(f"{sentence(6)} {n}", [f"{sentence(50)}." for _ in range(6)]) for n in range(count)]


def _peak_mb() -> float:
    """Unlike `getrusage`, this does not count the process that started this one. Linux only."""
    return int(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]) / 1024


def _measure(warm_up: str, path: str) -> tuple[int, float, float]:
    list(read([warm_up]))
    started, before = time.process_time(), _peak_mb()
    count = sum(isinstance(entry, Accepted) for entry in read([path]))
    return count, time.process_time() - started, _peak_mb() - before


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=list(WRITERS))
    print("| File | CPU s, 1,000 | 10,000 | Ratio | Added peak MB, 1,000 | 10,000 | File MB |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    spawn = multiprocessing.get_context("spawn")
    for name in parser.parse_args().names:
        with tempfile.TemporaryDirectory() as folder:
            paths = {size: Path(folder, f"{size}-{name}") for size in (3, 1000, 10_000)}
            for size, path in paths.items():
                path.write_bytes(WRITERS[name](_stories(size)))
            seconds, peaks = [], []
            for size in (1000, 10_000):
                with ProcessPoolExecutor(1, spawn) as fresh:
                    run = fresh.submit(_measure, str(paths[3]), str(paths[size]))
                count, cpu, mb = run.result()
                if count != size:
                    raise SystemExit(f"{name}: {count} of {size} articles were read")
                seconds.append(cpu)
                peaks.append(mb)
            print(
                f"| {name} | {seconds[0]:.2f} | {seconds[1]:.2f} | {seconds[1] / seconds[0]:.1f} "
                f"| {peaks[0]:.0f} | {peaks[1]:.0f} | {paths[10_000].stat().st_size / 2**20:.0f} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
