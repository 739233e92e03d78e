"""Compares one engine node with three, then kills one of the three under a searching reader.

Usage: python -m tests.cluster_check [FILE...]   (by default, the demo's articles)
It starts local engines of its own, which need about 4 GB of memory.
"""

import os
import secrets
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from flask import Flask
from tenacity import Retrying, stop_after_delay, wait_fixed

import search_ui
from es_mappings import published
from es_mappings.indices import Corpus
from es_mappings.records import Article
from facetwire.binding import Bind
from facetwire.context import Context
from facetwire.engine.local import LocalEngine
from facetwire.engine.spawning import key_setting
from facetwire.settings import Settings
from indexer.corpus.export import export
from indexer.reading import read
from indexer.reading.entries import Accepted

CORPUS = Corpus("check")
QUERIES = ("", "election", "government", "police court")


def start(stack, settings, nodes):
    ports = [Bind().claimed().port for _ in range(nodes)]
    names = [f"node-{number}" for number in range(nodes)]
    engines, key = [], secrets.token_urlsafe(32)
    for name, port in zip(names, ports, strict=True):
        cluster = {
            "node.name": name,
            **key_setting(key),
            "transport.type": "netty4",
            "transport.port": port,
            "discovery.type": "zen",
            "discovery.seed_hosts": [f"127.0.0.1:{port}" for port in ports],
            "cluster.initial_cluster_manager_nodes": names,
        }
        engines.append(LocalEngine(replace(settings, home=settings.home / name), cluster))
        stack.enter_context(engines[-1].running())
    urls = tuple(engine.endpoint().url for engine in engines)
    context = Context(replace(settings, es_url=urls, es_api_key=key))
    ready = context.client.options(max_retries=0).cluster.health
    Retrying(stop=stop_after_delay(300), wait=wait_fixed(0.5))(ready, wait_for_nodes=str(nodes))
    return engines, context


def searcher(context):
    app = Flask("facetwire", static_folder=None)
    search_ui.register(app, context.client, CORPUS.name)

    def search(query):
        response = app.test_client().get("/api/search", query_string={"q": query})
        found = response.json
        return (found["total"], found["facets"]) if response.status_code == 200 else response.status

    return search


def build(context, files):
    context.writer(CORPUS).index(read(files))
    live = published.current(context.client, CORPUS)
    return {
        "tree and counts": live.tree.nodes,
        "df, df_C and scores": published.term_scores(context.client, live),
        "articles' facets": list(export(context.client, CORPUS)),
        "searches": dict(zip(QUERIES, map(searcher(context), QUERIES), strict=True)),
    }


def main():
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        os.chmod(folder, 0o755)
        user = Settings.load()
        settings = Settings(home=Path(folder), cache=user.cache, engine_heap_mb=640)
        files = sys.argv[1:] or [str(Context(user).lexicon.demo_news())]
        with ExitStack() as single:
            _, context = start(single, replace(settings, home=settings.home / "one"), 1)
            expected = build(context, files)

        engines, context = start(stack, replace(settings, shards=3, replicas=1), 3)
        client = context.client
        found = build(context, files)
        checks = {f"The same {name}": found[name] == expected[name] for name in expected}

        client.cluster.health(wait_for_status="green", timeout="120s")
        manager = client.perform_request("GET", "/_cat/cluster_manager", params={"h": "node"})
        engines[int(manager.body.strip().removeprefix("node-"))].process().kill()
        search, answers, deadline = searcher(context), Counter(), time.monotonic() + 10
        while time.monotonic() < deadline:
            answers.update(search(query) == expected["searches"][query] for query in QUERIES)
        checks[f"{answers.total()} searches right after the leading node was killed"] = not answers[
            False
        ]
        late = Accepted(Article("late", "check", None, "Vote in Berlin", "A vote."), "")
        added = context.writer(CORPUS).add([late])
        checks["An add on two nodes"] = added.articles == len(expected["articles' facets"]) + 1

    for name, passed in checks.items():
        print(f"{'ok    ' if passed else 'FAILED'} {name}")
    sys.exit(not all(checks.values()))


if __name__ == "__main__":
    main()
