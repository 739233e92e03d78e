"""Outside knowledge in real builds, through the command line."""

import json

import pytest

from tests.indexer.knowledge.test_web import serve

STORIES = {
    "Wheat": "The wheat harvest was poor, and the price of wheat rose in the markets of the north.",
    "Barley": "Brewers say that barley is scarce, and that the barley crop was hit by the rain.",
    "Copper": "Miners dug more copper this year, as the demand for copper grew in the cities.",
}


@pytest.fixture
def build(run, corpus, tmp_path):
    """Indexes the stories, with a home of its own, and gives each facet path's count."""
    articles = [
        {"id": f"{name}{day}", "title": f"{name} report {day}", "text": f"{text} It is day {day}."}
        for name, text in STORIES.items()
        for day in range(4)
    ]
    (tmp_path / "news.jsonl").write_text("\n".join(map(json.dumps, articles)))

    def counts(nodes, above=""):
        for node in nodes:
            yield above + node["label"], node["count"]
            yield from counts(node["children"], f"{above}{node['label']} > ")

    def index(ok=True, **env):
        env["FACETWIRE_HOME"] = str(tmp_path / "home")
        result = run("index", tmp_path / "news.jsonl", "--corpus", corpus.name, ok=ok, env=env)
        tree = json.loads(run("facets", "--json", "--corpus", corpus.name).stdout)
        return result, dict(counts(tree))

    return index


def test_a_vocabulary_becomes_a_facet_or_the_topics(build, knowledge, tmp_path):
    (tmp_path / "goods.txt").write_text("Grain > Wheat\nGrain > Barley\nCopper\nTin")
    expected = {"Grain": 8, "Grain > Wheat": 4, "Grain > Barley": 4, "Copper": 4}
    for facet, options in ("Goods", ()), ("Topics", ("--topics", "replace")):
        knowledge("import", tmp_path / "goods.txt", *options)
        _, tree = build()
        below = {path: count for path, count in tree.items() if path.startswith(f"{facet} > ")}
        assert below == {f"{facet} > {path}": count for path, count in expected.items()}


def test_a_service_that_stays_down_stops_the_build_and_the_corpus_stays(
    build, stand_in, knowledge, tmp_path
):
    (tmp_path / "goods.txt").write_text("Wheat\nCopper")
    knowledge("import", tmp_path / "goods.txt")
    _, before = build()
    assert stand_in.requests == []
    web = {"FACETWIRE_SEARXNG_URL": stand_in.url, "FACETWIRE_WEB_PAUSE": "0"}
    stand_in.answer = lambda request: request.reply(503)
    result, after = build(ok=False, **web)
    assert "SearXNG" in result.stderr and "HTTP 503" in result.stderr
    assert after == before
    stand_in.answer = serve
    build(**web)
    asked = len(stand_in.requests)
    build(**web)
    assert len(stand_in.requests) == asked > 5


def test_lookup_shows_every_resource(knowledge, wiki, lexicon):
    result = knowledge("lookup", "Jacques Chirac", "--json", home=wiki.home, cache=lexicon.cache)
    found = json.loads(result.stdout)
    assert found["wikipedia-graph"][0] == "President of France"
    assert found["wikipedia-synonyms"] == ["Le Bulldozer", "Monsieur le Maire"]
    assert found["wikipedia-kinds"] == ["French politician", "Presidents of France"]
    assert {"places", "wordnet"} <= found.keys()
