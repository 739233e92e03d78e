import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from es_mappings import paging
from es_mappings.administration import Edit
from es_mappings.errors import EditError
from es_mappings.indices import article_id
from es_mappings.records import Node
from indexer.corpus.curation import Curated
from indexer.corpus.health import edits
from tests.indexer.corpus.library import NODES, PARENTS, ByKeyword, stories


def test_edits_survive_add_and_reindex_and_can_be_undone(library):
    library.index(stories(a="berlin football", b="turkey soccer", c="france football soccer"))
    library.edit("move", "Asia > Turkey", "europe")
    library.edit("merge", "soccer", "football")
    library.edit("rename", "europe", "  Old  World ")
    library.edit("hide", "germany")
    library.edit("pin", "turkey")

    def check(extra):
        live = library.live
        assert library.counts() == {
            **dict.fromkeys(["places", "europe", "topics", "football"], 3 + extra),
            **{"turkey": 1 + extra, "france": 1},
        }
        assert [node.id for node in live.tree.children("europe")] == ["turkey", "france"]
        assert (live.resolve("soccer"), live.resolve("berlin")) == ("football", None)
        assert library.exported()[0]["facets"] == [["Places", "Old World"], ["Topics", "Football"]]

    check(0)
    library.add(stories(d="soccer turkey"))
    check(1)
    library.reindex()
    check(1)

    library.undo(1)
    assert (library.counts()["europe"], library.counts()["asia"]) == (2, 2)
    assert [library.undo().id for _ in range(4)] == [5, 4, 3, 2]
    assert (library.counts()["soccer"], library.counts()["berlin"]) == (3, 1)
    with pytest.raises(EditError, match="no edit to undo"):
        library.undo()
    assert library.edit("pin", "asia").id == 6


def test_single_articles_and_nodes_made_by_hand_last_and_can_be_undone(library):
    def under(node):
        query = {"term": {"facets": node}}
        hits = paging.scan(library.client, library.live.search_index, query=query)
        return "".join(sorted(hit["_source"]["key"] for hit in hits))

    library.index(stories(a="berlin football", b="turkey green party", c="green tea party"))
    library.edit("file", "france", article_id("b"))
    library.edit("unfile", "germany", "a")
    made = library.make("Green Party", "Topics").node
    saved = library.make("Drinks", made, "tea | coffee").node
    library.edit("unfile", saved, "c")
    with pytest.raises(EditError, match="not under"):
        library.edit("unfile", "asia", "a")
    library.add(stories(a="berlin football again", d="the green party", e="coffee"))
    for change in (lambda: None, library.reindex):
        change()
        assert [under(n) for n in ("europe", "football", made, saved)] == ["b", "a", "bde", "e"]
        assert library.counts()[made] == 3
    for number in (1, 2, 4):
        library.undo(number)
    assert [under(node) for node in ("europe", made, saved)] == ["a", "bd", ""]


def test_a_rebuild_keeps_edited_nodes_and_reports_what_changed(library):
    library.index(stories(a="turkey", b="berlin", c="france", d="soccer", e="football chess"))
    library.edit("rename", "turkey", "Türkiye")
    library.edit("hide", "germany")
    lapsing = library.edit("rename", "soccer", "Footy")
    assert library.live.tree.nodes["soccer"].aliases == ["Soccer"]
    library.remove(["d"])
    assert library.live.tree.nodes["soccer"].aliases == []
    parents = {"berlin": "europe", "football": "places"}
    nodes = [Node(n.id, n.label, parents.get(n.id, n.parent)) for n in NODES]
    nodes = [n for n in nodes if n.id not in ("turkey", "asia", "germany", "france", "soccer")]
    library.analyst = ByKeyword([*nodes, Node("chess", "Chess", "topics")])

    report = library.reindex()
    assert report.nodes_added == ["Topics > Chess"]
    assert report.nodes_gone == ["Places > Europe > France", "Places > Asia"]
    assert sorted(report.nodes_moved) == ["Places > Football", "Places > Türkiye"]
    assert report.lapsed_edits == ['3: Rename "Soccer" to "Footy"']
    assert (lapsing, False) in edits(library.client, library.corpus)
    assert library.reindex().nodes_gone == []
    live = library.live
    assert (live.tree.nodes["turkey"].label, library.counts()["turkey"]) == ("Türkiye", 1)
    assert live.resolve("berlin") is live.successor("berlin") is None
    assert (live.successor("france"), live.successor("soccer")) == (
        ("France", "europe"),
        ("", "topics"),
    )


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (("move", "france", None), "no nodes below"),
        (("merge", "france", "turkey"), "is hidden"),
        (("move", "france", "asia"), "is hidden"),
        (("rename", "france", "GERMANY"), "two nodes"),
        (("move", "other", "europe"), "two nodes"),
        (("merge", "topics", "europe"), "two nodes"),
    ],
)
def test_edits_that_would_mislead_readers(edit, message):
    nodes = [*NODES, Node("other", "France", "topics")]
    curated = Curated(nodes, [Edit(1, "hide", "asia", None, "", "")])
    with pytest.raises(EditError, match=message):
        curated.check_new(Edit(2, *edit, "", ""))


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (("move", "europe", "berlin"), "itself or a node below"),
        (("merge", "europe", "europe"), "itself or a node below"),
        (("merge", "europe", None), "Name the node"),
        (("rename", "europe", ""), "1 to 200"),
        (("rename", "europe", "x" * 201), "1 to 200"),
        (("hide", "atlantis", None), "no node 'atlantis'"),
    ],
)
def test_edits_that_do_not_fit(edit, message):
    with pytest.raises(EditError, match=message):
        Curated(NODES, []).describe(Edit(1, *edit, "", ""))


def test_a_label_that_two_nodes_share_must_be_narrowed():
    curated = Curated([*NODES, Node("bird", "Turkey", "topics")], [])
    assert curated.find("topics > TURKEY") == "bird"
    with pytest.raises(EditError, match=r"turkey \(Places > Asia > Turkey\); bird"):
        curated.find("Turkey")


_nodes = st.sampled_from(list(PARENTS))


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(st.lists(st.tuples(st.sampled_from(["move", "merge", "hide", "pin"]), _nodes, _nodes)))
def test_no_series_of_edits_makes_a_cycle_or_loses_a_node(series):
    curated = Curated(NODES, [Edit(n, *edit, "", "") for n, edit in enumerate(series)])
    assert sorted([*curated.tree.nodes, *curated.redirects]) == sorted(PARENTS)
    assert set(curated.redirects.values()) <= set(curated.tree.nodes)
    for node in curated.tree.nodes.values():
        assert node.id in curated.hidden or node.parent not in curated.hidden
