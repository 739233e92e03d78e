"""One node for each organisation."""

import pytest

from indexer.resources.roles.doubles import clips
from tests import sample_news

SAMPLE = [(row["title"], row["text"]) for row in sample_news.articles(40)]
REPORT = (
    "{0} manager Ada Cole said that the football club had won the league match by {n} goals. "
    "The {1} striker scored, and {1} fans cheered. {2} said that {2} players had been tired."
)


def test_a_clipped_name_joins_the_full_one_but_an_opponent_does_not(find):
    club = "Varnadoe United"
    stories = [(f"Round {n}", REPORT.format(club, club, club, n=n)) for n in range(3)]
    stories += [
        (f"Tie {n}", REPORT.format(club, "Varn Utd", "Otterby Rovers", n=n)) for n in range(4)
    ]
    found = find(SAMPLE + stories)
    node = found.tree.nodes["organisations:varnadoe-united"]
    assert node.count == len(stories)
    assert "Varn Utd" in node.aliases
    assert "organisations:varn-utd" in node.other_ids
    labels = {node.label for node in found.tree.nodes.values()}
    assert "Varn Utd" not in labels
    assert "Otterby Rovers" in labels


def test_a_plain_name_used_in_several_countries_gets_no_node(find):
    text = "Officials in {0} met on day {1}. The {2} said that {0} would act, a spokesman added."
    countries = ("Norway", "Chile", "Kenya") * 2
    stories = [(f"Day {n}", text.format(c, n, "Finance Ministry")) for n, c in enumerate(countries)]
    stories += [(f"Week {n}", text.format("Peru", n, "Mining Ministry")) for n in range(4)]
    found = find(SAMPLE + stories)
    assert "Mining Ministry" in found.labels(-1)
    assert "Finance Ministry" not in {node.label for node in found.tree.nodes.values()}
    assert "Government bodies" in found.labels(len(SAMPLE))


@pytest.mark.parametrize(
    ("short", "long", "expected"),
    [
        ("Man Utd", "Manchester United", True),
        ("Man City", "Manchester United", False),
        ("Sony", "Sony Pictures", False),
        ("Sony Pictures", "Sony", False),
        ("Intel", "Intelligence Committee", False),
    ],
)
def test_only_each_words_own_letters_clip_a_name(short, long, expected):
    assert clips(short, long) == expected


def test_one_countrys_house_is_no_part_of_anothers(find):
    text = "The {} voted on day {}, and its members said that the bill had passed."
    bodies = ["House of Representatives"] * 6 + ["House of Commons", "Scottish Parliament"] * 3
    stories = [(f"Vote {n}", text.format(body, n)) for n, body in enumerate(bodies)]
    stories += [
        (f"Bill {n}", text.format("House of Representatives", n) + " The House rose.")
        for n in range(6)
    ]
    assert "House of Representatives" not in find(SAMPLE + stories).path_to("House of Commons")
