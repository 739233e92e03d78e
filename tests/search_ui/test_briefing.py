"""A heading's page."""

import re

import pytest

from es_mappings.records import Reason
from search_ui.searching import descriptions
from tests.search_ui import sample
from tests.search_ui.reader import Reader, site_app


@pytest.fixture(scope="module")
def gazette(client, publish):
    nodes = sample.nodes()
    next(node for node in nodes if node.id == "topics:weather").label = "Bad weather"
    (ada,) = (node for node in nodes if node.id == "people:ada")
    ada.label, ada.aliases = "Ada Voss", ["Voss", "Angry Ada Voss", "Adelheid Voss"]

    def report(key, title, text, day, story=None, under=()):
        under = ["people:ada", *under]
        return sample.filed(key, title, text, under, story=story, date=day, source=f"Paper {key}")

    quits = "Critics blamed Harbour Minister Ada Voss, who left in {} hours."
    articles = [
        report(f"q{n}", f"Voss quits ({n})", quits.format(n), "2024-03-09", "quits", ["people:lev"])
        for n in range(3)
    ]
    articles += [
        report("a", "Dock opens", "Ada Voss, a former pilot, cut the tape.", "2024-03-01"),
        report("b", "Voss is sworn in", "Harbour Minister Adelheid Voss swore.", "2024-03-01"),
        report("c", "A last word", "She wrote a memoir.", "2024-03-20"),
    ]
    for n in range(6):
        text = f"A gale closed the harbour for {n} days, in the bad weather of the year. It eased."
        articles.append(sample.filed(f"w{n}", f"Gale {n}", text))
        articles[-1][1].reasons.append(Reason("topics:weather", ["gale", "weather"], "topics"))
    return Reader(site_app(client, publish(nodes, articles)))


def test_a_person_in_brief(gazette):
    brief = gazette.ok("/api/headings/people:ada").json
    assert (brief["label"], brief["count"], brief["path"]) == ("Ada Voss", 6, ["People"])
    assert brief["other_names"] == ["Voss", "Adelheid Voss"]
    assert [one["text"] for one in brief["descriptions"]] == ["Harbour Minister", "Former pilot"]
    assert [(event["lead"]["title"][:10], event["count"]) for event in brief["events"]] == [
        ("Voss is sw", 1),
        ("Voss quits", 3),
        ("A last wor", 1),
    ]
    assert brief["appears_with"] == [{"id": "people:lev", "label": "Lev", "count": 3}]
    assert sum(period["count"] for period in brief["timeline"]) == 6


def test_a_topic_without_dates_in_brief(gazette):
    brief = gazette.ok("/api/headings/topics:weather").json
    assert brief["words"] == ["gale"]
    assert [one["text"][-12:] for one in brief["descriptions"]] == ["of the year."] * 2
    assert len(gazette.page("/heading/topics:weather").select(".headlines li")) == 4


def test_every_figure_leads_to_its_articles(reader, gazette):
    paths = ["places", "places:europe", "places:são-paulo", "topics:sport", "people:muñoz"]
    for site, path in [(gazette, "people:ada"), *((reader, path) for path in paths)]:
        page = site.page(f"/heading/{path}")
        figures = [
            (a, a.text) for a in page.select(".total, .count, .reports, .peak a, .dates > a")
        ]
        figures += [(a, a.title.text.rpartition(" ")[2]) for a in page.select("svg a")[:3]]
        assert len(figures) > 5
        for link, text in figures:
            assert site.total_behind(link) == int(re.match(r"\d+", text)[0]), link["href"]


def test_a_heading_with_no_articles_or_none_at_all(reader, gazette):
    assert gazette.page("/heading/places:japan").select_one(".total").text == "0 articles"
    for unknown in ("places:atlantis", "@source=Paper 1", "@and=places:japan"):
        assert reader.get(f"/heading/{unknown}").status_code == 404


def test_markup_in_a_heading_stays_text(reader):
    page = reader.page("/heading/topics:markup")
    assert page.h1.text == sample.MARKUP
    assert not page.main.select("img, script, [onerror]")


@pytest.mark.parametrize(
    ("text", "person", "expected"),
    [
        ("They praised Danish Prime Minister NAME today.", True, "Danish Prime Minister"),
        ("It passed the Act. Senate Speaker NAME wept.", True, "Senate Speaker"),
        ("On Monday former Secretary of State NAME spoke.", True, "Former Secretary of State"),
        ("A vote for Kenyan opposition leader NAME.", True, "Kenyan opposition leader"),
        ("NAME, 54, a baker from Leeds, was held.", True, "Baker from Leeds"),
        ("Critics of Danish Premier NAME met.", True, "Danish Premier"),
        ("He flew to New York. NAME stayed.", True, None),
        ("It was Ohio Gov. NAME.", True, "Ohio Gov."),
        ("Irish and Danish Foreign Ministers NAME and Bo Lund met.", True, None),
        ("Police questioned NAME on Monday.", True, None),
        ("After meeting NAME, the minister was sacked, he said.", True, None),
        ("Shares in online travel firm NAME fell.", False, "Online travel firm"),
        ("Troops took the northern city of NAME.", False, "Northern city"),
        ("NAME, the country's largest port, is shut.", False, "Country's largest port"),
        ("In NAME, the death toll, officials say, is rising.", False, None),
        ("The carrier NAME Express, a rival airline, grew.", False, None),
    ],
)
def test_phrases_that_describe_a_name(text, person, expected):
    found = descriptions.phrases(["Orla"], [(None, text.replace("NAME", "Orla"))], person=person)
    assert [one.text for one in found] == ([expected] if expected else [])
