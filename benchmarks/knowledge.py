"""The Wikipedia import's speed and memory, and its graph scores against brute force.

python -m benchmarks.knowledge --dump pages.xml.bz2 --wikispeedia FOLDER
"""

import argparse
import bz2
import gzip
import math
import os
import re
import subprocess
import sys
import tempfile
import time
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote
from xml.etree import ElementTree
from xml.sax.saxutils import escape, quoteattr

import psutil

from indexer.knowledge import KnowledgeSettings
from indexer.knowledge.wikipedia.importer import import_dumps
from indexer.knowledge.wikipedia.store import Store
from indexer.resources.wikipedia import TOP, WikipediaGraph
from indexer.terms import Term
from lexicon.folding import term_key

PAGE_CHARACTERS = 8000
FAMILY = 5  # copies that link among themselves, so that distinct names grow with the dump
_LINK = re.compile(r"\[\[([^\[\]|:#]+)(?:\|([^\[\]]*))?\]\]")


def page(title: str, text: str, redirect: str | None = None) -> str:
    leads_to = f"<redirect title={quoteattr(redirect)} />" if redirect else ""
    return (
        f"<page><title>{escape(title)}</title><ns>0</ns>{leads_to}"
        f"<revision><text>{escape(text)}</text></revision></page>\n"
    )


def write_dump(path: Path, pages: Iterable[str]) -> int:
    """Gives the size of the XML."""
    with bz2.open(path, "wb") as file:
        file.write(b"<mediawiki>\n")
        file.writelines(text.encode() for text in pages)
        file.write(b"</mediawiki>\n")
        return file.tell()


def scaled_pages(excerpt: Path, copies: int) -> Iterator[str]:
    """A whole wiki of real wikitext: pages of average length, whose links all lead somewhere."""
    with bz2.open(excerpt) as file:
        text = "".join(each.text or "" for each in ElementTree.parse(file).iterfind(".//{*}text"))
    texts = [text[at : at + PAGE_CHARACTERS] for at in range(0, len(text), PAGE_CHARACTERS)]
    linked = Counter(link[1].strip() for link in _LINK.finditer(text))
    titles = [title for title, _ in linked.most_common(len(texts))]
    for copy in range(copies):

        def relink(link: re.Match[str], first: int = copy - copy % FAMILY) -> str:
            code = zlib.crc32(link[1].encode())
            target = f"{titles[code % len(titles)]} {first + (code >> 16) % FAMILY}"
            return f"[[{target}|{link[2] or link[1]}]]"

        for title, body in zip(titles, texts, strict=False):
            yield page(f"{title} {copy}", _LINK.sub(relink, body))
            yield page(f"The {title} {copy}", f"#REDIRECT [[{title} {copy}]]", f"{title} {copy}")


def parse_only(dump: Path) -> float:
    """CPU seconds, which on one core of an idle machine are the time taken."""
    started = time.process_time()
    with bz2.open(dump) as file:
        for _, element in ElementTree.iterparse(file):
            if element.tag == "page":
                element.clear()
    return time.process_time() - started


def timed_import(dump: Path, home: Path) -> tuple[float, float, int]:
    """Seconds, CPU seconds and the peak memory of all processes, of the real command."""
    command = [sys.executable, "-m", "facetwire", "knowledge", "import", str(dump)]
    before, started, peak = os.times(), time.perf_counter(), 0
    environment = os.environ | {"FACETWIRE_HOME": str(home)}
    with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL) as running:
        while running.returncode is None:
            with suppress(psutil.Error, subprocess.TimeoutExpired):
                parent = psutil.Process(running.pid)
                family = [parent, *parent.children(recursive=True)]
                peak = max(peak, sum(process.memory_info().rss for process in family))
                running.wait(0.1)
    if running.returncode:
        raise SystemExit("The import failed.")
    return time.perf_counter() - started, sum(os.times()[2:4]) - sum(before[2:4]), peak


def import_table(excerpt: Path, sizes: list[int], folder: Path) -> None:
    print("| XML | Articles | Links | Parse only | Import | Ratio | CPU ratio | Peak | Store |")
    print("|---:" * 9 + "|")
    for copies in sizes:
        dump = folder / f"{copies}.xml.bz2"
        size = write_dump(dump, scaled_pages(excerpt, copies))
        baseline = parse_only(dump)
        seconds, cpu, peak = timed_import(dump, folder)
        store = KnowledgeSettings(folder).wikipedia_store
        about = Store(store).about
        print(
            f"| {size / 1e6:.0f} MB | {about['articles']:,} | {about['links']:,} "
            f"| {baseline:.1f} s | {seconds:.1f} s | {seconds / baseline:.2f} "
            f"| {cpu / baseline:.2f} | {peak / 1e6:.0f} MB | {store.stat().st_size / 1e6:.0f} MB |"
        )


def wikispeedia_rows(folder: Path, name: str) -> list[list[str]]:
    path = next(folder.glob(f"{name}.tsv*"))
    content = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    return [
        [re.sub("_+", " ", unquote(cell)) for cell in line.split("\t")]
        for line in content.decode().splitlines()
        if line.strip() and not line.startswith("#")
    ]


def wikispeedia_pages(folder: Path) -> Iterator[str]:
    texts: defaultdict[str, str] = defaultdict(str)
    for source, target in wikispeedia_rows(folder, "links"):
        texts[source] += f"[[{target}]] "
    for title, category in wikispeedia_rows(folder, "categories"):
        texts[title] += f"[[Category:{category.rpartition('.')[2]}]] "
    return (page(title, texts[title]) for [title] in wikispeedia_rows(folder, "articles"))


def graph_table(source: Path, folder: Path) -> None:
    settings = KnowledgeSettings(folder)
    write_dump(folder / "wikispeedia.xml.bz2", wikispeedia_pages(source))
    import_dumps([folder / "wikispeedia.xml.bz2"], settings.wikipedia_store)
    store, graph = Store(settings.wikipedia_store), WikipediaGraph(settings)
    ids = {store.pages[id].title: id for id in range(1, store.about["articles"] + 1)}

    titles = [title for [title] in wikispeedia_rows(source, "articles")]
    links = {(one, other) for one, other in wikispeedia_rows(source, "links") if one != other}
    incoming = Counter(target for _, target in links)
    outgoing = defaultdict(list)
    for one, other in links:
        outgoing[one].append(other)
    agreeing = compared = 0
    error = 0.0
    for title in titles:
        scores = {
            target: math.log(len(titles) / incoming[target]) / len(outgoing[title])
            for target in outgoing[title]
        }
        best = sorted(scores, key=lambda target: (-scores[target], target))[:TOP]
        [contexts] = graph.transform([Term("subject", term_key(title), title)])
        agreeing += [context.path[0].label for context in contexts] == best
        for link, score in store.scored_links(ids[title], TOP) if title in ids else ():
            compared += 1
            error = max(error, abs(score - scores.get(link.title, math.inf)))
    print(f"| Articles | Same top {TOP}, in order | Scores compared | Largest difference |")
    print("|---:" * 4 + "|")
    print(f"| {len(titles):,} | {agreeing:,} | {compared:,} | {error:.1g} |")


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dump", type=Path, help="a bzip2 excerpt of a dump, of a few MB")
    parser.add_argument("--copies", type=int, nargs="+", default=[10, 100], help="multiples of 5")
    parser.add_argument("--wikispeedia", type=Path, help="the folder of SNAP's Wikispeedia files")
    options = parser.parse_args(arguments)
    if not (options.dump or options.wikispeedia):
        parser.error("give --dump, --wikispeedia or both")
    with tempfile.TemporaryDirectory() as folder:
        if options.dump:
            import_table(options.dump, options.copies, Path(folder))
            print()
        if options.wikispeedia:
            graph_table(options.wikispeedia, Path(folder))


if __name__ == "__main__":
    main()
