"""Names that a corpus must keep apart, or keep together from one build to the next."""

import json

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
