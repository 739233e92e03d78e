"""Replay labelled news day by day through `facetwire watch`, from a feed on this machine.

python -m benchmarks.watching FILE [--days N]

Prints the label F1 at the end beside a fresh build's, and counts the links to nodes and articles
that worked on some day and answer with an error on a later one.
"""

import argparse
import subprocess
import sys
import threading
from dataclasses import replace
from itertools import groupby
from secrets import token_hex
from typing import Any

import orjson
from werkzeug import Request, Response
from werkzeug.serving import WSGIRequestHandler, make_server

from es_mappings import paging, published
from es_mappings.indices import Corpus
from es_mappings.records import Article
from facetwire.app import create_app
from facetwire.context import Context
from indexer import evaluation
from indexer.reading import read
from indexer.reading.entries import Accepted

FIRST_DAYS = 7


def command(corpus: Corpus, *arguments: str) -> str:
    line = [sys.executable, "-m", "facetwire", *arguments, "--corpus", corpus.name]
    return subprocess.run(line, check=True, stdout=subprocess.PIPE, text=True).stdout


def json_feed(articles: list[Article]) -> bytes:
    """Without the labels, or ids that might show them."""
    items = [
        {"id": a.key, "title": a.title, "content_text": a.text, "date_published": a.date}
        for a in articles
    ]
    return orjson.dumps({"version": "https://jsonfeed.org/version/1.1", "items": items})


class Links:
    """Every node and article that the site has shown."""

    def __init__(self, context: Context, corpus: Corpus) -> None:
        self._client, self._corpus = context.client, corpus
        self._site = create_app(Context(replace(context.settings, corpus=corpus.name)))
        self.known: set[tuple[str, str]] = set()
        self.broken: set[tuple[str, str]] = set()

    def check(self, *, every: bool) -> None:
        """Day by day only the links to what has gone, which are the ones at risk."""
        live = published.current(self._client, self._corpus)
        present = {("node", name) for name, node in live.tree.nodes.items() if node.count}
        hits = paging.scan(self._client, live.search_index, 500)
        present |= {("article", hit["_id"]) for hit in hits}
        visitor = self._site.test_client()
        for kind, name in self.known if every else self.known - present:
            query = {"facet": name} if kind == "node" else {}
            for path in ["/api/search", "/feed.atom"] if query else [f"/article/{name}"]:
                with visitor.get(path, query_string=query, follow_redirects=True) as answer:
                    if answer.status_code >= 400:
                        self.broken.add((kind, name))
        self.known |= present


class Quiet(WSGIRequestHandler):
    def log_request(self, *_: Any) -> None:
        pass


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file")
    parser.add_argument("--days", type=int, help="stop after this many days in all")
    arguments = parser.parse_args()
    articles = [e.article for e in read([arguments.file]) if isinstance(e, Accepted)]
    articles = [replace(a, key=f"urn:replay:{n}") for n, a in enumerate(articles) if a.date]
    articles.sort(key=lambda article: article.date or "")
    days = [list(day) for _, day in groupby(articles, lambda a: (a.date or "")[:10])]
    days = days[: arguments.days]
    labelled = evaluation.labelled(replace(article) for day in days for article in day)

    served = [b""]
    answer = Request.application(lambda _: Response(served[0], content_type="application/json"))
    server = make_server("127.0.0.1", 0, answer, request_handler=Quiet)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    context, rebuilds = Context(), 0
    watched, fresh = (Corpus(f"replay-{token_hex(4)}") for _ in range(2))
    links = Links(context, watched)
    try:
        for corpus in watched, fresh:
            command(corpus, "sources", "add", f"http://127.0.0.1:{server.server_port}/feed.json")
        for day in [sum(days[:FIRST_DAYS], []), *days[FIRST_DAYS:]]:
            served[0] = json_feed(day)
            rebuilds += "stale" in command(watched, "watch", "--once")
            links.check(every=False)
        links.check(every=True)
        served[0] = json_feed(sum(days, []))
        command(fresh, "watch", "--once")
        ours, theirs = (
            evaluation.evaluate_published(context.client, corpus, labelled).label_f1
            for corpus in (watched, fresh)
        )
    finally:
        for corpus in watched, fresh:
            context.writer(corpus).drop()
    print("| Labels | Label F1, watched | Fresh build | Difference |\n|---|--:|--:|--:|")
    for kind, score in ours.items():
        print(f"| {kind} | {score:.3f} | {theirs[kind]:.3f} | {score - theirs[kind]:+.3f} |")
    print(f"\n{len(days)} days, {rebuilds} rebuilds.")
    print(f"{len(links.broken):,} of {len(links.known):,} links broke: {sorted(links.broken)[:5]}")


if __name__ == "__main__":
    main()
