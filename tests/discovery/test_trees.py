import networkx as nx
from hypothesis import given, settings
from hypothesis import strategies as st

from discovery.shaping import break_chains, keep, limit_depth
from discovery.subsumption import subsume

DOCUMENTS = (
    [{"europe", "germany", "berlin"}] * 4
    + [{"europe", "germany"}] * 3
    + [{"europe", "france"}] * 4
    + [{"france"}, {"sport"}]
)
TERMS = ["europe", "germany", "berlin", "france", "sport"]


def test_each_term_goes_under_the_smallest_that_subsumes_it():
    assert subsume(DOCUMENTS, TERMS) == {
        "europe": None,
        "germany": "europe",
        "berlin": "germany",
        "france": "europe",  # in exactly four fifths of its documents
        "sport": None,
    }
    assert subsume(DOCUMENTS, TERMS, threshold=0.81)["france"] is None


def test_a_known_link_outranks_co_occurrence():
    assert subsume(DOCUMENTS, TERMS, {"berlin": "sport"})["berlin"] == "sport"


letters = st.sampled_from("abcdef")


@settings(derandomize=True, max_examples=100)
@given(st.lists(st.sets(letters)), st.dictionaries(letters, letters))
def test_there_are_never_cycles(documents, known):
    forest = subsume(documents, "abcdef", known)
    assert forest.keys() == set("abcdef")
    assert nx.is_directed_acyclic_graph(nx.DiGraph(link for link in forest.items() if link[1]))


CHAIN = {"a": None, "b": "a", "c": "b", "d": "c", "e": "d", "f": "d"}


def test_kept_nodes_move_up_to_a_kept_ancestor():
    assert keep(CHAIN, "ace".__contains__) == {"a": None, "c": "a", "e": "c"}


def test_deep_nodes_are_lifted_onto_the_last_level():
    assert limit_depth(CHAIN, 3) == {"a": None, "b": "a", "c": "b", "d": "b", "e": "b", "f": "b"}


def test_chains_of_only_children_are_spliced_out():
    sizes = dict(zip("abcdef", (9, 8, 7, 6, 3, 3), strict=True))
    assert break_chains(CHAIN, sizes, lambda node: True) == {
        "a": None,
        "d": "a",
        "e": "d",
        "f": "d",
    }
    assert break_chains(CHAIN, sizes, lambda node: node != "b")["d"] == "b"
