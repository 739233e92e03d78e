import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from es_mappings.administration import Edit
from es_mappings.errors import EditError
from es_mappings.records import Node
from indexer.corpus.curation import Curated
from indexer.corpus.health import edits
from tests.indexer.corpus.library import NODES, PARENTS, ByKeyword, Library, stories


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


def test_an_edit_waits_for_its_node_to_return(library):
    library.index(stories(a="turkey"))
    edit = library.edit("rename", "turkey", "Türkiye")
    without = ByKeyword([node for node in NODES if node.id != "turkey"])
    Library(library.client, library.corpus, analyst=without).reindex()
    assert edits(library.client, library.corpus) == [(edit, False)]
    library.reindex()
    assert library.live.tree.nodes["turkey"].label == "Türkiye"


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
        Curated(NODES, []).describe(*edit)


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
