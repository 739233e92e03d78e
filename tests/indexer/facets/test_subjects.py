"""What a corpus teaches about its own subjects: stories, keyphrases and topics."""

import pytest

from es_mappings.records import Article
from indexer.model import loads
from tests import sample_news

BOMBING = [
    "Police named a suspect in the Lisbon bombing, which killed nine people at a tram stop.",
    "Survivors of the Lisbon bombing described the blast, as police hunted the bomber.",
    "A terrorist group claimed the Lisbon bombing, and police arrested a suspect after the blast.",
    "Victims of the Lisbon attack were buried, as police questioned the suspected bomber.",
    "The bomb in the Lisbon attack was home-made, said police hunting a terrorist suspect.",
    "Police in Lisbon said that the bombing was a terrorist's work, and held a second suspect.",
]
FOOTBALL = "Lisbon won the cup final after a late attack, when the striker scored twice."
METALS = [
    "Silver prices rose, and bullion dealers said that silver futures led gold and platinum.",
    "The mine will produce more ounces of silver, as silver ore and copper output rise.",
    "Dealers bought silver on the metal exchange, where silver and copper smelters hedged.",
    "Silver rose with gold bullion, as precious metal dealers said that silver was scarce.",
    "Smelters sold silver, zinc and copper, and silver stocks on the metal exchange grew.",
]
SILVER_ALONE = "Peru will stop selling silver, its mines minister said. Silver then rose."
YEN = "In currency trading the yen rose, and the exchange rate of the yen hit {n}."
AMOUNT = "The carmaker made a quarterly profit of {n} billion yen, and raised its dividend."
BOILERPLATE = "Wheat exports of grain rose to {n} tonnes, trade sources said. Trade sources agreed."

STORIES = {
    "sample": [(row["title"], row["text"]) for row in sample_news.articles(40)],
    "bombing": [("", text) for text in BOMBING],
    "football": [("Cup final", FOOTBALL)],
    "metals": [(f"Metals, day {n}", text) for n, text in enumerate(METALS)],
    "silver": [("Peru stops sales", SILVER_ALONE)],
    "yen": [(f"Currencies, day {n}", YEN.format(n=140 + n)) for n in range(5)],
    "currencies": [
        (f"Devaluation {n}", f"The currency was devalued by {n}%, and the exchange rate fell.")
        for n in range(5)
    ],
    "amount": [(f"Profit {n}", AMOUNT.format(n=n)) for n in range(3)],
    "wheat": [(f"Wheat, week {n}", BOILERPLATE.format(n=n)) for n in range(6)],
}
GROUPS = [group for group, stories in STORIES.items() for _ in stories]
CORPUS = [story for stories in STORIES.values() for story in stories]


@pytest.fixture(scope="module")
def found(find):
    return find(CORPUS)


def groups_under(found, label):
    return [group for row, group in enumerate(GROUPS) if label in found.labels(row)]


def test_a_story_is_one_event_under_all_its_phrases(found):
    assert found.path_to("Lisbon bombing") == ["Events", "Attacks", "Lisbon bombing"]
    assert groups_under(found, "Lisbon bombing") == ["bombing"] * len(BOMBING)
    assert "Lisbon attack" not in {node.label for node in found.tree.nodes.values()}


def test_a_story_says_which_words_put_an_article_there(found):
    reasons = {reason.node: reason for reason in found.filings[GROUPS.index("bombing")].reasons}
    assert reasons["events:lisbon-bombing"].words == ["Lisbon", "bombing"]


def test_a_topics_label_counts_only_in_its_field(found, find):
    assert "Silver" in found.labels(GROUPS.index("silver"))
    races = [(f"Final {n}", "The sprinter took silver in the Olympic final.") for n in range(6)]
    assert "Silver" not in find(STORIES["sample"] + races).labels(-1)


def test_a_currency_is_a_subject_but_an_amount_is_not(found):
    assert found.path_to("Yen")[-2:] == ["Currencies", "Yen"]
    assert groups_under(found, "Yen") == ["yen"] * 5


def test_a_phrase_that_makes_no_headline_is_no_subject(found):
    assert groups_under(found, "Wheat") == ["wheat"] * 6
    assert groups_under(found, "Trade sources") == []


def test_the_stored_model_knows_the_stories_and_cues(found, context):
    articles = [Article("", "", None, *story) for story in CORPUS]
    again = loads(found.model, context.options).assign(articles)
    assert [one.reasons for one in again] == [one.reasons for one in found.filings]


def test_a_thing_in_the_scene_is_no_subject(find):
    text = (
        "The wreckage of the plane was found after the air crash, and wreckage lay for {n} miles."
    )
    found = find(STORIES["sample"] + [("Wreckage found", text.format(n=n)) for n in range(6)])
    assert "Air crashes" in found.labels(-1)
    assert "Wreckage" not in found.labels(-1)
