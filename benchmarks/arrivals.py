"""How soon one article is tagged over HTTP, and how soon a polled one can be searched.

python -m benchmarks.arrivals CORPUS FILE

FILE holds articles that the corpus lacks. Some are added to it, so use a copy.
"""

import os
import statistics
import subprocess
import sys
import threading
import time
from itertools import islice
from secrets import token_hex

import click
from werkzeug import Request, Response
from werkzeug.serving import make_server

from benchmarks import indexing
from benchmarks.growing import Row
from benchmarks.search import serving
from benchmarks.watching import Quiet, command, json_feed
from es_mappings.indices import Corpus
from es_mappings.records import Article
from facetwire.context import Context

TAGGED, POLLED, WARM_UP = 60, 8, 2


def tagging(corpus: Corpus, rows: list[Row]) -> list[float]:
    token = os.environ["FACETWIRE_ADMIN_TOKEN"] = token_hex(16)
    seconds, headers = [], {"Authorization": f"Bearer {token}"}
    with serving() as site:
        for row in rows:
            started = time.perf_counter()
            answer = site.request(
                "POST", f"/api/tag?corpus={corpus.name}", json=row, headers=headers
            )
            seconds.append(time.perf_counter() - started)
            assert answer.status == 200, answer.data
    return seconds


def polling(context: Context, corpus: Corpus, rows: list[Row]) -> list[float]:
    """From the feed's answer to the first search that finds its new article."""
    feed, answered = [json_feed([])], [0.0]

    @Request.application
    def answer(_request: Request) -> Response:
        answered[0] = answered[0] or time.perf_counter()
        return Response(feed[0], content_type="application/json")

    server = make_server("127.0.0.1", 0, answer, request_handler=Quiet)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    url, seconds = f"http://127.0.0.1:{server.server_port}/feed.json", []
    command(corpus, "sources", "add", url, "--every", "1")
    watch = [sys.executable, "-m", "facetwire", "watch", "--corpus", corpus.name]
    with subprocess.Popen(watch, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as watcher:
        for row in rows:
            mark = token_hex(8)
            article = Article(f"urn:{mark}", "", None, mark, str(row["text"]))
            feed[0], answered[0] = json_feed([article]), 0.0
            found = {"index": corpus.index("search"), "query": {"match": {"title": mark}}}
            while watcher.poll() is None and not context.client.count(**found)["count"]:
                time.sleep(0.02)
            seconds.append(time.perf_counter() - answered[0])
        watcher.terminate()
    command(corpus, "sources", "remove", url)
    return seconds


@click.command(help=__doc__)
@click.argument("name")
@click.argument("file")
def main(name: str, file: str) -> None:
    corpus, rows = Corpus(name), list(islice(indexing.rows([file]), TAGGED))
    print("| What | Median ms | Slowest ms | Goal ms |\n|---|--:|--:|--:|")
    for what, seconds, goal in (
        ("`POST /api/tag`", tagging(corpus, rows), 50),
        ("From poll to search", polling(Context(), corpus, rows[: WARM_UP + POLLED]), 2000),
    ):
        taken = [1000 * each for each in seconds[WARM_UP:]]
        print(f"| {what} | {statistics.median(taken):.0f} | {max(taken):.0f} | {goal} |")


if __name__ == "__main__":
    main()
