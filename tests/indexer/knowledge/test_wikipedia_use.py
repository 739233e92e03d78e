import pickle
from dataclasses import replace

import pytest

from indexer.document import Document
from indexer.knowledge import KnowledgeSettings
from indexer.knowledge.wikipedia.store import Store
from tests.indexer.knowledge.asking import expand, extract, extractors, resources


def test_only_what_is_installed_and_switched_on_is_offered(wiki, tmp_path):
    assert list(pickle.loads(pickle.dumps(extractors(wiki)))) == ["wikipedia"]
    assert list(resources(wiki)) == ["wikipedia-graph", "wikipedia-synonyms", "wikipedia-kinds"]
    for settings in replace(wiki, wikipedia=False), KnowledgeSettings(tmp_path):
        assert extractors(settings) == resources(settings) == {}


def test_the_graph_gives_rarely_linked_pages_first(wiki):
    assert expand(wiki, "wikipedia-graph", "Jacques Chirac", "person") == [
        "President of France",
        "Hillary Rodham Clinton",
        "G8",
        "Paris",
        "France",
    ]


def test_synonyms_follow_redirects_but_not_those_to_a_section(wiki):
    assert expand(wiki, "wikipedia-synonyms", "Hillary Clinton", "person") == [
        "Hillary Rodham Clinton",
        "Hillary R. Clinton",
    ]
    assert expand(wiki, "wikipedia-synonyms", "Chelsea Clinton", "person") == []


def test_anchor_texts_are_scored_by_tf_over_f(wiki):
    store = Store(wiki.wikipedia_store)
    [chirac], [firm] = store.senses("jacques chirac"), store.senses("apple inc")
    assert store.synonyms(chirac.page) == [("Le Bulldozer", 2), ("Monsieur le Maire", 1)]
    assert store.synonyms(firm.page) == [("Apple", 3 / 2)]


@pytest.mark.parametrize(
    ("label", "kind", "kinds"),
    [
        ("Jacques Chirac", "person", ["French politician", "Presidents of France"]),
        ("apple", "subject", ["Fruit"]),
        ("Apple", "organisation", ["Computer companies"]),
        ("turkey", "subject", ["Birds"]),
        ("Turkey", "place", []),
        ("Mercury", "organisation", []),
        ("Nobody Known", "person", []),
        ("", "subject", []),
    ],
)
def test_kinds_are_those_of_the_page_that_is_meant(wiki, label, kind, kinds):
    assert expand(wiki, "wikipedia-kinds", label, kind) == kinds


@pytest.mark.parametrize(
    ("text", "titles"),
    [
        ("The New York Stock Exchange fell.", {"New York Stock Exchange"}),
        ("In New York, Stock Exchange staff left.", {"New York"}),
        ("It is new. York agrees.", set()),
        ("They met Hillary R. Clinton’s staff.", {"Hillary Rodham Clinton"}),
        ("They call him Le Bulldozer.", {"Jacques Chirac"}),
        ("They left the capital in March.", set()),
        ("Scientists fear global\nwarming.", {"Global warming"}),
        ("A probe passed Venus and Mercury.", {"Venus", "Mercury (planet)"}),
        ("In Minamata, Mercury poisoned fish.", {"Minamata", "Mercury (element)"}),
        ("They spoke of Mercury.", set()),
        ("We ate turkey, and more turkey.", {"Turkey (bird)"}),
        ("We ate an apple.", set()),
        ("We flew to Turkey.", {"Turkey"}),
        ("They met Paris Jackson, and Paris sang.", set()),
        ("", set()),
    ],
)
def test_the_longest_title_is_found_and_context_settles_doubt(wiki, text, titles):
    assert set(extract(wiki, "wikipedia", text)) == titles


def test_a_mention_gathers_every_spelling(wiki):
    text = "Words. " * 900 + "Hillary Clinton spoke, and so (Hillary Rodham Clinton) left."
    [mention] = extract(wiki, "wikipedia", text).values()
    assert mention.words == ("Hillary Clinton", "Hillary Rodham Clinton")
    document = Document("News", text)
    offsets = [document.text.index(words) for words in ("Hillary C", "(Hillary R")]
    assert mention.weight == document.prominence(offsets)
