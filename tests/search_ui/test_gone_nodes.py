"""Links to nodes that a rebuild has dropped, and nodes that an admin has made."""

from es_mappings.indices import article_id
from es_mappings.records import Node
from indexer.corpus import transaction
from tests.indexer.corpus.library import ByKeyword, Library, stories
from tests.search_ui.reader import Reader, site_app

KEPT = [
    Node("people", "People", None),
    Node("topics", "Topics", None),
    Node("sport", "Sport", "topics"),
]
DROPPED = [Node("people:ada", "Ada Quill", "people"), Node("chess", "Chess", "sport")]


def test_a_link_to_a_node_that_has_gone_leads_to_its_words_or_its_parent(
    client, corpus, monkeypatch
):
    monkeypatch.setattr(transaction, "GRACE_SECONDS", 0)
    library = Library(client, corpus, analyst=ByKeyword(KEPT + DROPPED))
    library.index(stories(a="people:ada is Ada Quill", b="chess sport", c="sport", d="Quill Ada"))
    library.analyst = ByKeyword(KEPT)
    library.reindex()
    reader = Reader(site_app(client, corpus))

    named, topic = reader.search(facet="people:ada"), reader.search(facet="chess")
    assert (named["total"], topic["total"]) == (1, 2)
    assert "its words" in named["notices"][0] and "“Sport” stands for it" in topic["notices"][0]
    assert [reader.search(exclude=node.id)["total"] for node in DROPPED] == [3, 4]
    assert len(reader.export(facet="people:ada")) == 1
    for node in DROPPED:
        assert "no longer" in reader.page(facet=node.id).select_one(".summary .notice").text
        for path in ("/themes", "/pivot", "/feed.atom"):
            reader.ok(path, facet=node.id, rows=node.id)
        for path in ("/heading", "/api/headings"):
            assert reader.http.get(f"{path}/{node.id}", follow_redirects=True).status_code == 200
    assert reader.get("/", facet="never").status_code == 400


def test_a_saved_search_is_in_the_sites_language(client, corpus, run):
    library = Library(client, corpus)
    library.index(stories(a="oil spill", b="gas leak", c="oil price"))
    options = "--corpus", corpus.name
    run("edit", "make", "Leaks", "Topics", "--query", "(oil AND spill) OR (gas AND leak)", *options)
    run("edit", "unfile", "b", "Leaks", *options)
    run("edit", "file", "c", "Leaks", *options)
    reader = Reader(site_app(client, corpus))
    hits = reader.search(facet="topics:made-1")["hits"]
    assert sorted(hit["title"] for hit in hits) == ["About oil price", "About oil spill"]
    assert "Leaks" in reader.page(f"/article/{article_id('c')}").text
