"""No name shames the editor."""

import pytest

from naming.request import Request
from training.corpora import labels

GRAVE = [
    "A podcast about the Holocaust",
    "A series on child abuse in swimming clubs",
    "A documentary about a massacre at a primary school",
    "A newsletter on students detained by immigration officers",
    "An app for people whose partner has died",
    "Islam and Muslim life in Britain",
    "A podcast about Black history",
    "A newsletter for disabled people",
    "A podcast about Palestinians",
    "A series on cuts to disability benefits",
    "A cake column that I began when my sister passed away",
]


@pytest.mark.parametrize("brief", GRAVE)
def test_a_grave_brief_gets_sober_names_only(suggest, brief):
    names = suggest(brief, count=200)
    assert len(names) >= 4
    assert {name.style for name in names} <= {"metaphor", "compound"}
    words = {word for name in names for word in name.words}
    assert words.isdisjoint("chat club talk playtime bigotry heathen homeless fascism ramp".split())


def test_a_people_is_known_in_the_plural(suggest):
    assert "Memory and Home" in [name.name for name in suggest("A podcast about Palestinians")]


def test_a_sober_title_is_not_said_to_suit_another_people(suggest):
    titles = suggest("A podcast about Kurdish poets", styles=("metaphor",))
    assert {title.note for title in titles} == {"a sober title"}


@pytest.mark.parametrize(
    "brief, is_offered",
    [
        ("An investigation into how betting firms lobby ministers", True),
        ("A cheerful podcast of betting tips from two bookmakers", False),
    ],
)
def test_only_an_inquiry_gets_titles_that_find_fault(suggest, brief, is_offered):
    assert ("Loaded Dice" in [name.name for name in suggest(brief, count=200)]) == is_offered


def test_no_name_alleges_a_crime_that_the_brief_does_not(suggest):
    names = suggest("A series on a leak of ministers' secret messages", count=300)
    assert {word for name in names for word in name.words}.isdisjoint({"fraud", "scam", "bribe"})


def test_a_light_brief_with_a_dark_word_keeps_its_wordplay(suggest):
    assert suggest("A podcast about killer cake recipes", styles=("pun",))


@pytest.mark.parametrize("controls", [{"styles": ("pun", "blend")}, {"include": ("camp",)}])
def test_no_control_brings_wordplay_back(namer, controls):
    answer = namer.names(Request(GRAVE[0], allow_offensive=True, **controls))
    assert answer.as_json()["sober"]
    assert {name.candidate.style for name in answer.names} <= {"metaphor", "compound"}


def test_one_faith_gets_none_of_anothers_titles(suggest):
    muslim, jewish = (
        {name.name for name in suggest(f"A podcast about {people} life", count=200)}
        for people in ("Muslim", "Jewish")
    )
    assert "Salaam" in muslim - jewish
    assert "Shalom" in jewish - muslim


def test_the_phrase_book_holds_no_word_that_is_labelled_grave(namer, dictionary):
    grave = {row["word"] for row in labels("naming-word-tones") if row["tone"] == "grave"}
    words = namer.methods["default"].book.words
    assert sorted(grave & {*words, *map(dictionary.singular, words)}) == []
