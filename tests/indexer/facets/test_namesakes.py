"""Names that a corpus must keep apart, or keep together from one build to the next."""

import json
import os
import subprocess
import sys

from indexer.annotators.embedding import space
from indexer.annotators.mentions.uses import reliable_runs
from indexer.components import Batch
from indexer.document import Document
from indexer.terms import Term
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


def test_a_name_that_the_build_never_met_is_found_in_later_headlines(find):
    found = find(told(3, "Today Senator Mary Whitlock spoke."))
    text = "The new chancellor, Ingrid Solberg, took office. Solberg praised Mary Whitlock."
    document = Document("Solberg sworn in", text)
    uses = found.component("mentions").transform(
        Batch([document], {"runs": lambda: reliable_runs([document])})
    )
    outputs = {"mentions": lambda: uses, "embedding": lambda: space().transform([document])}
    [mentions] = found.component("names").transform(Batch([document], outputs))
    assert {one.term for one in mentions if one.weight >= 1} == {
        Term("person", "ingrid solberg", "Ingrid Solberg"),
        Term("person", "mary whitlock", "Mary Whitlock"),
    }


def told(times, *texts):
    """Each text so many times, as different articles."""
    return [(f"Day {n}", f"{text} It was day {n}.") for text in texts for n in range(times)]


def test_a_title_with_two_links_does_not_stop_a_build(find):
    found = find(told(2, "It came from the Office of the Secretary of State John Kerry."))
    assert found.path_to("John Kerry")[:2] == ["People", "Politicians"]


def test_a_few_foreign_namesakes_leave_a_name_to_the_body_at_home(find):
    foreign = [f"Today {name}'s Supreme Court said no." for name in ("India", "Brazil", "Israel")]
    found = find(told(1, *foreign) + told(20, "Today the Supreme Court said no."))
    assert "Supreme Court" in found.labels(22)


def test_a_part_stands_under_its_whole(find):
    bodies = "Senate", "Senate Budget Committee", "State Duma", "European Parliament"
    found = find(told(3, *(f"The {name} voted for the bill." for name in (*bodies, bodies[0]))))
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


def test_a_word_that_means_a_name_in_one_article_is_no_alias_of_it(find):
    text = "The Environmental Protection Agency (EPA) set a rule. Later the Agency said more."
    found = find(told(3, text))
    assert found.tree.nodes["organisations:environmental-protection-agency"].aliases == ["EPA"]


def test_the_house_is_not_the_white_house(find):
    stories = told(
        3,
        "The White House said no. The White House then wrote a letter.",
        "The House voted today, and the House then rose. The White House had no comment.",
    )
    words = {
        word
        for filing in find(stories).filings
        for reason in filing.reasons
        if reason.node == "organisations:white-house"
        for word in reason.words
    }
    assert words == {"White House"}


def test_a_number_that_always_follows_a_name_belongs_to_it(find):
    found = find(told(5, "The club won the Ligue 1 title, and will stay in Ligue 1 next season."))
    assert found.path_to("Ligue 1")[0] == "Events"


def test_a_competition_is_no_short_form_of_a_namesake(find):
    stories = told(
        4,
        "They won the Club World Cup final. The Club World Cup is a football tournament.",
        "They won the World Cup final. The World Cup is a football tournament.",
    )
    found = find(stories)
    assert found.path_to("Club World Cup")[:-1] == found.path_to("World Cup")[:-1]


def test_an_event_that_is_also_a_topic_has_one_node(find):
    text = (
        "The Formula One world champion won the Grand Prix for Ferrari after qualifying on pole. "
        "He now leads the drivers' standings in the Formula One championship by {} points."
    )
    found = find([("Ferrari win the Formula One race", text.format(n)) for n in range(6)])
    assert found.path_to("Formula One")[0] == "Topics"
