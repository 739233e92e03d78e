"""Searches under gunicorn while other connections of this benchmark's own are stalled.

python -m benchmarks.stalls CORPUS
"""

import socket
import statistics
import time
from contextlib import ExitStack
from functools import partial

import click

from benchmarks.search import WARM_UP, fetch, searches, serving, timings
from es_mappings import published
from es_mappings.indices import Corpus
from facetwire.context import Context

CONNECTIONS, SEARCHES, GOAL = 100, 60, 2
SETTLE_SECONDS = 3  # for exports to fill their buffers
STALLS = {
    "Half a header": "GET / HTTP/1.1\r\nHost: localh",
    "An export never read": "GET /export.jsonl?corpus={} HTTP/1.1\r\nHost: localhost\r\n\r\n",
}


@click.command(help=__doc__)
@click.argument("corpus")
def main(corpus: str) -> None:
    client = Context().client
    build = published.current(client, Corpus(corpus))
    forget = partial(client.indices.clear_cache, index=build.search_index, request=True, query=True)
    wanted = searches(client, build, WARM_UP + SEARCHES, seed=2)
    with serving() as site:
        route = {"search": partial(fetch, site, "/api/search")}

        def median(unseen: str) -> float:
            asked = [search.asking(search.q + unseen) for search in wanted[:SEARCHES]]
            return statistics.median(timings(route, asked, forget)["search"])

        timings(route, wanted, forget)
        usual = median("?")
        print(f"| {CONNECTIONS} stalled | Median ms | Against usual | Goal |\n|---|--:|--:|--:|")
        print(f"| None | {usual * 1000:.1f} | | |")
        for number, (name, sent) in enumerate(STALLS.items(), 2):
            with ExitStack() as stack:
                for _ in range(CONNECTIONS):
                    stalled = stack.enter_context(socket.create_connection((site.host, site.port)))
                    stalled.sendall(sent.format(corpus).encode())
                time.sleep(SETTLE_SECONDS)
                taken = median("?" * number)
            print(f"| {name} | {taken * 1000:.1f} | {taken / usual:.2f}x | {GOAL}x |")


if __name__ == "__main__":
    main()
