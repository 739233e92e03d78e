"""Names that a corpus must keep apart, or keep together from one build to the next."""

import json
import os
import subprocess
import sys

import pytest

from tests import sample_news


def test_a_name_in_the_headline_is_described_by_the_lead(find):
    found = find(
        [
            ("Toyota up", "Toyota, the carmaker, said that its profit rose."),
            ("Toyota recalls cars", "Toyota, a carmaker, is recalling some of its cars."),
            ("Amazon hires", "Amazon, the online retailer, said that it would hire more staff."),
            ("Amazon gains", "Shares in the retailer Amazon rose, and Amazon said it was glad."),
        ]
    )
    assert (
        found.path_to("Toyota")[:2] == found.path_to("Amazon")[:2] == ["Organisations", "Companies"]
    )


def test_a_bare_surname_goes_to_the_right_bearer(find):
    found = find(
        [
            ("Order", "On Monday President Donald Trump signed an order. Mr Trump smiled."),
            ("Veto", "Then President Donald Trump vetoed the bill, and Trump gave no reason."),
            ("Shoes", "The designer Ivanka Trump opened a shop. Ms Trump cut the ribbon."),
            ("Bags", "The designer Ivanka Trump closed a shop. Ms Trump gave no reason."),
            ("Golf", "At the weekend Mr Trump played golf."),
            ("Retired", "The basketball player Michael Jordan has retired. Jordan wept."),
            ("Return", "The basketball player Michael Jordan is back. Jordan smiled."),
            ("Record", "The basketball player Michael Jordan set a record. Jordan waved."),
            ("Points", "Last night Jordan scored 41 points."),
            ("Camp", "A camp opened in Jordan."),
        ]
    )
    assert {"Donald Trump", "Ivanka Trump"} & found.labels(4) == {"Donald Trump"}
    assert {"Michael Jordan", "Jordan"} & found.labels(8) == {"Michael Jordan"}
    assert {"Michael Jordan", "Jordan"} & found.labels(9) == {"Jordan"}


def test_a_nickname_does_not_join_people_of_different_callings(find):
    found = find(
        [(f"Goal {n}", "The striker Alex Turner scored, and Turner smiled.") for n in range(2)]
        + [(f"Case {n}", "Today Judge Alexandra Turner ruled. Turner left.") for n in range(2)]
    )
    assert "Alex Turner" in found.labels(0) - found.labels(2)
    assert "Alexandra Turner" in found.labels(2) - found.labels(0)


def test_links_and_edits_survive_a_change_of_usual_name(run, corpus, tmp_path):
    def index(name, texts):
        rows = [{"title": f"{name} {number}", "text": text} for number, text in enumerate(texts)]
        run("index", sample_news.write(tmp_path / f"{name}.jsonl", rows), "--corpus", corpus.name)

    index("early", [f"On day {n} President Macron gave a speech." for n in range(3)])
    run("edit", "rename", "people:macron", "The president", "--corpus", corpus.name)
    index("later", [f"President Emmanuel Macron flew {n} miles. Macron landed." for n in range(4)])
    answer = run("search", "", "--facet", "people:macron", "--json", "--corpus", corpus.name).stdout
    assert json.loads(answer)["total"] == 7
    assert '"id":"people:emmanuel-macron","label":"The president"' in answer


def told(times, *texts):
    """Each text so many times, as different articles."""
    return [(f"Day {n}", f"{text} It was day {n}.") for text in texts for n in range(times)]


def labels_under(found, facet):
    return {
        node.label
        for node in found.tree.nodes.values()
        if node.id.startswith(facet) and len(found.tree.path(node.id)) > 1
    }


SAME_PEOPLE = [
    ("Senator Jerry Nadler", "Senator Jerrold Nadler"),
    ("President Volodymyr Zelensky", "President Volodymyr Zelenskiy"),
    ("President Mohamed Morsi", "President Mohammed Morsy"),
    ("Attorney General Eric Holder", "Attorney General Eric H. Holder Jr"),
    ("Senator Bob Corker", "Senator Robert Corker"),
]
OTHER_PEOPLE = [
    ("Secretary Robert Gates", "Mr Bill Gates"),
    ("President Donald Trump", "Mr Donald Trump Jr"),
    ("Vice President Mike Pence", "Secretary Mike Pompeo"),
    ("President Ferdinand Marcos", "President Ferdinand Marcos Jr"),
]


@pytest.fixture(scope="module")
def people(find):
    names = [name for pair in SAME_PEOPLE + OTHER_PEOPLE for name in pair]
    strays = ["Vice President Mike Pence Michael spoke.", "Secretary Mike Pompeo Michael spoke."]
    found = find(told(3, *(f"Today {name} spoke." for name in names)) + told(1, *strays))
    nodes = [{reason.node for reason in filing.reasons} for filing in found.filings[::3]]
    return {
        name: {node for node in filed if node.startswith("people:")}
        for name, filed in zip(names, nodes, strict=False)
    }


@pytest.mark.parametrize(("one", "other"), SAME_PEOPLE + OTHER_PEOPLE)
def test_forms_of_a_name_join_only_if_they_are_one_persons(people, one, other):
    assert len(people[one]) == len(people[other]) == 1
    assert (people[one] == people[other]) == ((one, other) in SAME_PEOPLE)


def test_one_company_of_that_name_does_not_split_a_person(find):
    found = find(
        told(8, "Today Donald Trump spoke, and Trump, who was late, left.")
        + told(2, "Today President Donald J. Trump spoke.")
        + told(1, "Some call it Donald Trump Inc now.")
    )
    assert "Donald Trump" in found.labels(0) & found.labels(8)


def test_a_title_with_two_links_does_not_stop_a_build(find):
    found = find(told(2, "It came from the Office of the Secretary of State John Kerry."))
    assert found.path_to("John Kerry")[:2] == ["People", "Politicians"]


def test_pieces_of_names_are_mended_or_left_out(find):
    found = find(
        told(
            3,
            "The notes were sold by Goldman, Sachs and Co, it said.",
            "The debt was rated by Moody's Investors Service Inc, it said.",
            "Shares in Eli Lilly and Co rose.",
            "In the capital, House Democrats said no.",
            "Earlier, U.S. Firms said no, as firms will.",
        )
    )
    labels = labels_under(found, "organisations")
    assert labels >= {"Goldman, Sachs", "Moody's Investors Service", "Eli Lilly"}
    assert labels.isdisjoint(
        {"Goldman", "Sachs", "Investors Service", "House Democrats", "U.S. Firms"}
    )


def test_a_body_that_many_countries_have_is_no_one_thing(find):
    countries = "Japan", "France", "Brazil"
    found = find(told(2, *(f"Today {name}'s Finance Ministry said no." for name in countries)))
    assert labels_under(found, "organisations") == set()
    found = find(told(6, "Today Japan's Finance Ministry said no."))
    assert "Finance Ministry" in found.labels(0)


@pytest.mark.parametrize(
    ("name", "text", "commoner"),
    [
        ("House of Lords", "Today the House of Lords said no.", "Today the House said yes."),
        ("Indian Premier League", "He won the Indian Premier League.", "A Premier League win."),
        ("Johnson & Johnson", "Today Johnson & Johnson Inc said no.", "Today Pfizer Inc said yes."),
        ("Meta", "The owner of Facebook and Instagram, Meta, said no.", "Today Meta Inc said yes."),
        ("Reform Party", "Today Nigel Farage's Reform Party said no.", "Today Mr Farage said yes."),
        ("Amazon", "The retailer Amazon said no.", "Today Amazon Web Services Inc said yes."),
        ("David Lloyd George", "Prime Minister David Lloyd George spoke.", "The commentator David Lloyd spoke. Lloyd left."),  # noqa: E501
    ],
)  # fmt: skip
def test_a_whole_name_survives_a_commoner_one_like_it(find, name, text, commoner):
    assert name in find(told(3, text) + told(10, commoner)).labels(0)


def test_a_few_foreign_namesakes_leave_a_name_to_the_body_at_home(find):
    foreign = [f"Today {name}'s Supreme Court said no." for name in ("India", "Brazil", "Israel")]
    found = find(told(1, *foreign) + told(20, "Today the Supreme Court said no."))
    assert "Supreme Court" in found.labels(22)


def test_an_acronym_does_not_join_two_bodies(find):
    court = "The International Criminal Court (ICC) issued a warrant, the ICC said."
    cricket = "The International Cricket Council (ICC) banned a bowler, the ICC said."
    found = find(told(4, court) + told(1, cricket))
    assert "International Criminal Court" in found.labels(0) - found.labels(4)


def test_a_president_of_an_association_leads_no_country(find):
    found = find(
        told(
            2,
            "The federation president Mary Whitlock spoke.",
            "Later President Mary Whitlock left.",
        )
    )
    assert found.path_to("Mary Whitlock")[:2] == ["People", "Union and association leaders"]


def test_a_part_stands_under_its_whole(find):
    bodies = "Senate", "Senate Budget Committee", "State Duma", "European Parliament"
    found = find(told(3, *(f"Today the {name} said no." for name in (*bodies, bodies[0]))))
    assert found.path_to("Senate Budget Committee")[-2:] == ["Senate", "Senate Budget Committee"]


def test_a_headline_in_capitals_names_a_body_of_everyday_words(find):
    found = find(
        [*told(3, "Today the World Bank said no."), ("GHANA GETS WORLD BANK LOAN", "It is small.")]
    )
    assert "World Bank" in found.labels(3)


def test_headlines_in_capitals_do_not_make_a_name_a_common_word(find):
    headlines = [(f"VOLCKER SAYS RATES MAY RISE {n} PCT", "") for n in range(6)]
    found = find(told(2, "Today Chairman Paul Volcker spoke, and Volcker left.") + headlines)
    assert "Paul Volcker" in found.labels(5)


def test_a_long_list_of_legislators_is_divided(find):
    surnames = "Abara Brisk Coyle Dunne Eklund Farah Gossett Hruska".split()
    titled = [
        f"Today {title} {given} {surname} spoke."
        for title, given in (("Sen.", "Mary"), ("Rep.", "John"))
        for surname in surnames
    ]
    found = find(told(2, *titled))
    assert found.path_to("Mary Coyle")[-2] == "Senators"
    assert found.path_to("John Coyle")[-2] == "Representatives"


def test_a_well_known_company_gets_its_trade_without_a_description(find):
    found = find(
        told(2, "Boeing Co said that its aerospace plant would build more aircraft.")
        + told(2, "Lockheed Corp said that it would build more aircraft and missiles.")
        + told(2, "Varnadoe Inc said that its quarterly dividend was unchanged.")
    )
    assert found.path_to("Boeing")[-2] == "Aerospace and defence companies"
    assert found.path_to("Varnadoe")[-2] == "Companies"


@pytest.mark.parametrize(
    ("introduction", "heading"),
    [
        ("the union's general secretary", "Union and association leaders"),
        ("the deputy prime minister", "Politicians"),
        ("the opposition farm spokesman", "Politicians"),
        ("the company spokesman", "Spokespeople"),
        ("Kansas Secretary of State", "Officials"),
    ],
)
def test_a_title_is_read_with_the_words_before_it(find, introduction, heading):
    found = find(told(3, f"Today {introduction} Mary Whitlock spoke, and Whitlock left."))
    assert found.path_to("Mary Whitlock")[1] == heading


def test_a_lone_namesake_does_not_take_a_famous_label(find):
    found = find(told(3, "Growers said that Isis had cane smut, an Isis spokesman said."))
    assert "Islamic State" not in found.labels(0)
    assert "Islamic State" in find(told(3, "Today ISIS fighters left, ISIS said.")).labels(0)


def test_a_council_is_not_the_club_whose_name_starts_its_own(find):
    council = "Manchester City Council raises tax", "Today Manchester City Council raised its tax."
    found = find([*told(4, "Today Manchester City manager Ada Cole left the club."), council])
    assert "Manchester City" in found.labels(0) - found.labels(4)


def test_a_short_form_joins_its_company_under_any_hash_seed(run, corpus, tmp_path):
    stories = told(
        3,
        "The engine maker Dayton Motor Corp said that profit rose. Dayton said it was glad.",
        "The engine maker Dayton Motor Group said that sales rose.",
    ) + told(2, "Today Dayton said that it would recall cars.")
    rows = [{"title": title, "text": text} for title, text in stories]
    path = sample_news.write(tmp_path / "news.jsonl", rows)
    for seed in "13":
        command = [sys.executable, "-m", "facetwire", "index", path, "--corpus", corpus.name]
        subprocess.run(command, env=os.environ | {"PYTHONHASHSEED": seed}, check=True)
        facets = json.loads(run("facets", "--json", "--corpus", corpus.name).stdout)
        assert {facet["label"]: facet["count"] for facet in facets}["Organisations"] == 8


def test_a_named_area_is_no_link_in_a_chain(find):
    found = find(told(3, "Rain fell in London.", "Rain fell in England.", "Rain fell in France."))
    assert found.path_to("London")[-2:] == ["United Kingdom", "London"]


def test_a_longer_portfolio_is_no_part_of_a_shorter(find):
    names = "Health", "Health", "Health & Ageing", "Justice", "Transport"
    found = find(told(3, *(f"Today the Department of {name} said no." for name in names)))
    assert "Department of Health" not in found.path_to("Department of Health & Ageing")
