"""The built-in taxonomy and kinds agree with one another."""

from collections import Counter

from indexer.hierarchies.branches import hierarchy

TOPICS = hierarchy("topics")
KINDS = hierarchy("kinds")


def test_no_two_headings_share_a_label():
    kinds = [hierarchy(f"kinds/{kind}.toml") for kind in ("person", "organisation", "event")]
    labels = Counter(b.path[-1].label for table in (TOPICS, *kinds) for b in table.values())
    assert [label for label, count in labels.items() if count > 1] == []


def test_kinds_refer_to_topics_and_kinds_that_exist():
    topics = {key for b in KINDS.values() for key in b.listed("topics") + b.listed("implied_by")}
    leaders = {key for branch in KINDS.values() for key in branch.listed("leaders")}
    assert topics - TOPICS.keys() == set()
    assert leaders - hierarchy("kinds/person.toml").keys() == set()
