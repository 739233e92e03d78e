"""The steps from paths to a tree, fresh and after an earlier one."""

from discovery.draft import PathStep, Placement, Policy, first_draft
from discovery.matrices import incidence
from discovery.steadiness import Earlier, settled_sizes
from discovery.tree import arrange

KINDS = Policy(groups=True, estimated=True)
SUPPORT = 4
PEOPLE = {"people/poets/ada": 10, "people/poets/bo": 10, "people/chefs/cy": 10}


def build(sizes, last=None, policy=KINDS, edited=()):
    """Each path is a term with articles of its own. Gives the tree, as the next build takes it."""
    rows = [[column] for column, size in enumerate(sizes.values()) for _ in range(size)]
    paths = [tuple(PathStep(step, step) for step in path.split("/")) for path in sizes]
    draft = first_draft(
        incidence(rows, len(sizes)), ([Placement(p, "", True, policy)] for p in paths)
    )
    before = dict(draft.nodes)
    last = {node: one._replace(edited=node in edited) for node, one in (last or {}).items()}
    tree = arrange(draft, lambda _label: None, SUPPORT, last)
    assert draft.nodes == before
    settled = settled_sizes(tree, last)
    return {node: Earlier(node, parent, settled[node]) for node, parent in tree.parents.items()}


def test_a_node_needs_support_and_a_group_needs_terms():
    assert set(build(PEOPLE | {"people/poets/di": 3, "people/spies/ed": 3})) == {
        *"people poets chefs ada bo cy".split()
    }


def test_a_node_outlasts_a_small_loss_and_an_edited_one_a_large_loss():
    last = build(PEOPLE | {"people/poets/di": 4})
    assert "di" in build(PEOPLE | {"people/poets/di": 3}, last)
    assert "di" not in build(PEOPLE | {"people/poets/di": 1}, last)
    assert "di" in build(PEOPLE | {"people/poets/di": 1}, last, edited=["di"])
    assert "di" not in build(PEOPLE | {"people/poets/di": 0}, last, edited=["di"])


def test_an_estimated_parent_changes_once_small_gains_have_added_up():
    tree, others, parents = build(PEOPLE), {"people/poets/ada": 10, "people/poets/bo": 10}, []
    for size in (11, 14, 17, 20):
        tree = build(others | {"people/poets/cy": size}, tree)
        parents.append(tree["cy"].parent)
    assert parents == ["chefs", "chefs", "chefs", "poets"]


def test_a_hierarchys_own_change_is_followed_at_once():
    moved = {"people/poets/ada": 10, "people/chefs/bo": 10, "people/chefs/cy": 10}
    assert build(moved, build(PEOPLE, policy=Policy()), Policy())["bo"].parent == "chefs"


def test_a_new_parent_comes_between_old_nodes_only_with_articles_of_its_own():
    places = {"places/germany/bavaria/munich": 20, "places/germany/berlin": 90}
    last = build(places, policy=Policy())
    assert last["munich"].parent == "germany"
    for size, parent in (4, "germany"), (20, "bavaria"):
        tree = build(places | {"places/germany/bavaria": size}, last, Policy())
        assert tree["munich"].parent == parent
