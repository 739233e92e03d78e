"""The site under gunicorn against a bare request to the engine.

    python -m benchmarks.search CORPUS

Searches are drawn from the corpus's own headlines and tree. Each is sent once to each route, in
shuffled order, and no cache of the engine's or the site's holds it when it is timed.

The bare request is what a plain application would send, and shares no code with the site's: one
`multi_match` on the headline and text for ten highlighted hits, their total and 50 facet counts.
It needs both of two words and half of more, and leaves out question words.
"""

import random
import socket
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial

import click
import urllib3
from elasticsearch import Elasticsearch

from es_mappings import published
from es_mappings.indices import Corpus
from es_mappings.published import Published
from facetwire.context import Context
from search_ui.searching import hits, syntax
from search_ui.searching.query import OPTIONAL_WORDS
from search_ui.searching.state import Search, query_string

BARE = "Bare engine request"
GOALS = {"/api/search": 2, "/": 2, "/api/themes": 5, "/themes": 5, "/api/pivot": 5, "/pivot": 5}
BARE_BUCKETS = 50
CLIENTS = 8
WARM_UP = 150  # searches, untimed, for the engine's compiler and each worker's summaries


@contextmanager
def serving() -> Iterator[urllib3.HTTPConnectionPool]:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", "facetwire", "serve", "--bind", f"127.0.0.1:{port}"]
    site = urllib3.HTTPConnectionPool("127.0.0.1", port, maxsize=CLIENTS, retries=False)
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            while server.poll() is None:
                with suppress(urllib3.exceptions.HTTPError):
                    site.request("GET", "/healthz")
                    break
                time.sleep(0.2)
            else:
                raise click.ClickException("`facetwire serve` did not start. Run it to see why.")
            yield site
        finally:
            site.close()
            server.terminate()


def searches(client: Elasticsearch, build: Published, number: int, seed: int) -> list[Search]:
    """One word, two words, a word within a facet node, or a question made of a whole headline."""
    chance = random.Random(seed)
    shuffled = {"function_score": {"random_score": {"seed": seed, "field": "_seq_no"}}}
    found = client.search(
        index=build.search_index,
        query=shuffled,
        size=2 * number,
        source={"includes": ["title", "facets"]},
    )
    made = []
    for hit in found["hits"]["hits"]:
        words = [word for word in syntax.WORD.findall(hit["_source"]["title"]) if len(word) > 3]
        nodes = [node for node in hit["_source"]["facets"] if node in build.tree.nodes]
        if len(words) > 1 and nodes:
            kind = chance.randrange(4)
            q = " ".join(chance.sample(words, 2 if kind == 1 else 1)).lower()
            if kind == 3:
                q = " ".join(["why did", *syntax.WORD.findall(hit["_source"]["title"])]).lower()
            selected = (chance.choice(nodes),) if kind == 2 else ()
            made.append(Search(q=q, selected=selected, corpus=build.corpus.name))
    return made[:number]


def kind_of(search: Search) -> str:
    words = len(search.q.split())
    return (
        "In a node" if search.selected else {1: "One word", 2: "Two words"}.get(words, "Question")
    )


def bare(client: Elasticsearch, build: Published, search: Search) -> None:
    words = " ".join(word for word in search.q.split() if word not in OPTIONAL_WORDS)
    match = {"query": words, "fields": ["title^2", "text"], "minimum_should_match": "2<-50%"}
    picks = [{"term": {"facets": node}} for node in search.selected]
    client.search(
        index=build.search_index,
        query={"bool": {"must": {"multi_match": match}, "filter": picks}},
        track_total_hits=True,
        source={"includes": hits.SUMMARY_FIELDS},
        highlight={"fields": {"title": {}, "text": {"number_of_fragments": 1}}},
        aggs={"facets": {"terms": {"field": "facets", "size": BARE_BUCKETS}}},
    )


def fetch(site: urllib3.HTTPConnectionPool, path: str, search: Search) -> None:
    response = site.request("GET", f"{path}?{query_string(search.arguments())}")
    if response.status != 200:
        raise urllib3.exceptions.HTTPError(f"{response.status} from {path} for {search}")


def timings(
    routes: dict[str, Callable[[Search], None]], wanted: list[Search], forget: Callable[[], object]
) -> dict[str, list[float]]:
    chance = random.Random(0)
    seconds: dict[str, list[float]] = {name: [] for name in routes}
    for search in wanted:
        for turn, name in enumerate(chance.sample(list(routes), len(routes))):
            forget()
            # The site remembers a query by its text, and ignores question marks.
            unseen = search if name == BARE else search.asking(search.q + "?" * turn)
            start = time.perf_counter()
            routes[name](unseen)
            seconds[name].append(time.perf_counter() - start)
    return seconds


def load(site: urllib3.HTTPConnectionPool, wanted: list[Search], seconds: float) -> tuple[int, int]:
    """Requests and errors, from clients that each ask again as soon as they are answered."""
    deadline = time.monotonic() + seconds

    def one_client(seed: int) -> list[bool]:
        chance, failed = random.Random(seed), []
        while time.monotonic() < deadline:
            try:
                fetch(site, chance.choice(list(GOALS)), chance.choice(wanted))
                failed.append(False)
            except urllib3.exceptions.HTTPError:
                failed.append(True)
        return failed

    with ThreadPoolExecutor(CLIENTS) as pool:
        outcomes = [failed for each in pool.map(one_client, range(CLIENTS)) for failed in each]
    return len(outcomes), sum(outcomes)


@click.command(help=__doc__)
@click.argument("corpus")
@click.option("--searches", "number", default=200, show_default=True)
@click.option("--load-seconds", default=15, show_default=True)
@click.option("--seed", default=1, show_default=True)
def main(corpus: str, number: int, load_seconds: int, seed: int) -> None:
    client = Context().client
    build = published.current(client, Corpus(corpus))
    forget = partial(client.indices.clear_cache, index=build.search_index, request=True, query=True)
    wanted = searches(client, build, WARM_UP + number, seed)
    with serving() as site:
        routes: dict[str, Callable[[Search], None]] = {BARE: partial(bare, client, build)}
        routes |= {path: partial(fetch, site, path) for path in GOALS}
        timings(routes, wanted[number:], forget)
        seconds = timings(routes, wanted[:number], forget)
        requests, errors = load(site, wanted, load_seconds)

    print(f"{build.articles:,} articles, {len(build.tree.nodes):,} nodes, {number} searches\n")
    timed = wanted[:number]
    kinds = sorted(set(map(kind_of, timed)))

    def median_of(kind: str, name: str) -> float:
        pairs = zip(timed, seconds[name], strict=True)
        return statistics.median(taken for search, taken in pairs if kind_of(search) == kind)

    print(
        f"| Request | Median ms | 95th percentile ms | Against bare | {' | '.join(kinds)} | Goal |"
    )
    print("|---" + "|--:" * (4 + len(kinds)) + "|")
    for name, taken in seconds.items():
        median, slow = statistics.median(taken), statistics.quantiles(taken, n=20)[-1]
        ratio = median / statistics.median(seconds[BARE])
        label, goal = (f"`{name}`", f"{GOALS[name]}x") if name in GOALS else (name, "")
        ratios = [ratio, *(median_of(kind, name) / median_of(kind, BARE) for kind in kinds)]
        cells = " | ".join(f"{each:.2f}x" for each in ratios)
        print(f"| {label} | {median * 1000:.1f} | {slow * 1000:.1f} | {cells} | {goal} |")
    print(f"\n{CLIENTS} clients for {load_seconds} s: {requests:,} requests, {errors} errors")


if __name__ == "__main__":
    main()
