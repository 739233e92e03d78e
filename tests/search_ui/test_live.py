"""The site follows its corpus, and its engine, without a restart."""

import json
import socket
import threading
from contextlib import contextmanager, suppress
from dataclasses import replace
from urllib.parse import urlsplit

import pytest

from facetwire.app import create_app
from facetwire.context import Context
from facetwire.engine.connection import connect
from indexer.corpus.operations import Writer
from indexer.progress import silent
from tests.conftest import GivenFacets
from tests.search_ui import sample
from tests.search_ui.reader import Reader, counts, site_app


def test_edits_and_removals_show_at_once(client, context, publish):
    corpus = publish(sample.nodes(), sample.articles())
    reader, writer = Reader(site_app(client, corpus)), context.writer(corpus)
    in_either = reader.search(facet=["places:france", "places:berlin"], any="places")["total"]

    writer.edit("merge", "places:berlin", "places:france")
    assert reader.search(facet="places:berlin")["total"] == in_either
    article = reader.search(q="dawn")["hits"][0]["article"]
    assert reader.page(f"/article/{article}").select_one(".why q").text == "Berlin"

    writer.edit("hide", "places:france")
    assert "places:france" not in counts(reader.search()["facets"])
    assert reader.get("/", facet="places:france").status_code == 400
    assert "places:france" not in reader.ok("/export.jsonl").text
    assert reader.ok("/api/suggest", q="fra").json["facets"] == []

    writer.remove(["sample#berlin"])
    assert reader.get(f"/article/{article}").status_code == 404


def test_counts_are_exact_on_several_shards(corpus, run, client):
    shards = {"FACETWIRE_SHARDS": "3"}
    notes = [{"text": f"Item {n * 79}.", "author": f"Desk {n * n % 97}"} for n in range(240)]
    rows = "\n".join(map(json.dumps, notes))
    run("index", "-", "--format", "jsonl", "--corpus", corpus.name, input=rows, env=shards)
    reader = Reader(site_app(client, corpus))
    authors = next(f for f in reader.search()["fields"] if f["id"] == "@author")["values"]
    assert len(authors) == 10
    for author in authors:
        assert author["count"] == reader.search(facet=author["id"])["total"]


def test_a_long_export_is_whole_and_an_abandoned_one_leaves_nothing_open(client, publish):
    corpus = publish([], [sample.filed(str(n), f"Note {n}", f"Item {n}.") for n in range(1100)])
    reader = Reader(site_app(client, corpus))
    assert len({article["id"] for article in reader.export()}) == 1100
    for path in ("/export.csv", "/export.jsonl"):
        with reader.http.get(path, buffered=False) as response:
            assert next(response.response)
    searches = client.indices.stats(index=corpus.index("search"), metric="search")
    assert searches["_all"]["total"]["search"]["scroll_current"] == 0


def test_an_export_outlasts_a_rebuild(client, publish):
    filed = [sample.filed(str(n), f"Note {n}", f"Item {n}.") for n in range(1100)]
    corpus = publish([], filed)
    analyst = GivenFacets([], {article.key: filing for article, filing in filed})
    with Reader(site_app(client, corpus)).http.get("/export.jsonl", buffered=False) as response:
        first = next(response.response)
        Writer(client, corpus, analyst).reindex()
        lines = (first + b"".join(response.response)).splitlines()
    assert sorted(int(json.loads(line)["id"]) for line in lines) == list(range(1100))


@pytest.mark.parametrize("size", [1, 10], ids=["whole", "excerpt"])
def test_an_article_past_the_engines_usual_limit_is_highlighted(client, publish, size):
    text = "The inquiry heard more evidence. " * 35_000 + "Then came a verdict."
    filed = [sample.filed(f"long{n}", f"Transcript {n}", text) for n in range(4)]
    reader = Reader(site_app(client, publish([], filed)))
    hit, *_ = reader.search(q="verdict", size=size)["hits"]
    assert "<mark>verdict</mark>" in hit["snippet"]
    assert "Then came a verdict." in reader.ok(f"/article/{hit['article']}").text


def test_a_corpus_with_no_facets_and_no_dates(client, publish):
    reader = Reader(site_app(client, publish([], [sample.filed("only", "", "One line.")])))
    assert reader.page().select_one(".story h3").text == "One line."
    for path in ("/", "/themes", "/pivot", "/feed.atom", "/api/search"):
        assert reader.get(path, q="line").status_code == 200


def test_the_switcher_and_the_links_of_another_corpus(client, sample_corpus, publish):
    other = publish(sample.nodes(), sample.articles()[:3])
    page = Reader(site_app(client, sample_corpus)).page(corpus=other.name, q="trams")
    assert {sample_corpus.name, other.name} <= {link.text for link in page.select(".switcher a")}
    assert all(f"corpus={other.name}" in link["href"] for link in page.main.select("a[href^='/']"))
    assert all(form.find(value=other.name) for form in page.select("form"))


def test_results_link_to_naming_a_series(settings, sample_corpus):
    reader = Reader(create_app(Context(replace(settings, corpus=sample_corpus.name), silent)))
    link = reader.page(q="harbour", page=2).find("a", string="Name a series on these stories")
    assert link["href"] == "/names?q=harbour&series=1"


@contextmanager
def relay(port, engine):
    """Passes a loopback port through to the real engine, for as long as it is open."""
    listener, connections = socket.create_server(("127.0.0.1", port)), []

    def pump(source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                sink.sendall(data)

    def accept():
        with suppress(OSError):
            while True:
                ends = listener.accept()[0], socket.create_connection(engine)
                connections.extend(ends)
                for direction in (ends, ends[::-1]):
                    threading.Thread(target=pump, args=direction, daemon=True).start()

    threading.Thread(target=accept, daemon=True).start()
    yield listener.getsockname()[1]
    for end in (listener, *connections):
        with suppress(OSError):
            end.shutdown(socket.SHUT_RDWR)
        end.close()


def test_an_engine_that_is_down_gives_503_until_it_is_back(settings, sample_corpus):
    url = urlsplit(settings.es_url[0])
    if url.scheme != "http":
        pytest.skip("The engine's certificate would not name the relay")
    engine = url.hostname, url.port or 80
    with relay(0, engine) as port:
        reader = Reader(site_app(connect([f"http://127.0.0.1:{port}"], settings), sample_corpus))
        reader.ok("/")
    for path in ("/", "/export.csv", "/api/search", "/healthz"):
        response = reader.get(path)
        assert (response.status_code, response.headers["Retry-After"]) == (503, "10")
        assert response.is_json == (path in ("/api/search", "/healthz"))
        assert str(port) not in response.text
    with relay(port, engine):
        assert reader.ids("dawn") == ["berlin"]
        assert reader.ok("/healthz").json == {"status": "ok"}
