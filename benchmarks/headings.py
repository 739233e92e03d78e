"""A heading's page under gunicorn against a bare request to the engine.

    python -m benchmarks.headings CORPUS

Headings are drawn from the tree, each once, with a chance that grows with their articles. The
bare request asks for a heading's ten newest articles with their openings, their total and 50 facet
counts. The engine's caches are emptied before every timed request.
"""

import random
import statistics
from collections.abc import Callable
from functools import partial
from urllib.parse import quote

import click
from elasticsearch import Elasticsearch

from benchmarks.search import BARE, BARE_BUCKETS, WARM_UP, fetch, serving, timings
from es_mappings import published
from es_mappings.indices import Corpus
from es_mappings.published import Published
from facetwire.context import Context
from search_ui.searching import hits
from search_ui.searching.state import Search

GOAL = 3
ROUTES = ("/heading/", "/api/headings/")


def headings(build: Published, number: int, seed: int) -> list[Search]:
    chance = random.Random(seed)
    nodes = [node for node in build.tree.nodes.values() if node.parent and node.count]
    drawn = sorted(nodes, key=lambda node: chance.expovariate(node.count))[:number]
    chance.shuffle(drawn)
    return [Search(selected=(node.id,), corpus=build.corpus.name) for node in drawn]


def bare(client: Elasticsearch, build: Published, search: Search) -> None:
    client.search(
        index=build.search_index,
        query={"term": {"facets": search.selected[0]}},
        sort=[hits.NEWEST],
        track_total_hits=True,
        source={"includes": hits.SUMMARY_FIELDS},
        highlight={"fields": {"text": {"number_of_fragments": 1, "no_match_size": 220}}},
        aggs={"facets": {"terms": {"field": "facets", "size": BARE_BUCKETS}}},
    )


@click.command(help=__doc__)
@click.argument("corpus")
@click.option("--headings", "number", default=200, show_default=True)
@click.option("--seed", default=1, show_default=True)
def main(corpus: str, number: int, seed: int) -> None:
    client = Context().client
    build = published.current(client, Corpus(corpus))
    forget = partial(client.indices.clear_cache, index=build.search_index, request=True, query=True)
    wanted = headings(build, number + WARM_UP, seed)
    timed = wanted[:number]
    with serving() as site:

        def page(route: str, search: Search) -> None:
            fetch(site, route + quote(search.selected[0]), Search(corpus=corpus))

        routes: dict[str, Callable[[Search], None]] = {BARE: partial(bare, client, build)}
        routes |= {f"`{route}`": partial(page, route) for route in ROUTES}
        timings(routes, wanted[number:], forget)
        seconds = timings(routes, timed, forget)

    sizes = [build.tree.nodes[search.selected[0]].count for search in timed]
    typical = f"{statistics.median(sizes):,.0f} articles at the median, {max(sizes):,} at most"
    print(f"{build.articles:,} articles; {len(timed)} headings, with {typical}\n")
    print("| Request | Median ms | 95th percentile ms | Median against bare | Goal |")
    print("|---|--:|--:|--:|--:|")
    for name, taken in seconds.items():
        median, slow = statistics.median(taken), statistics.quantiles(taken, n=20)[-1]
        ratio, goal = median / statistics.median(seconds[BARE]), "" if name == BARE else f"{GOAL}x"
        print(f"| {name} | {median * 1000:.1f} | {slow * 1000:.1f} | {ratio:.2f}x | {goal} |")


if __name__ == "__main__":
    main()
