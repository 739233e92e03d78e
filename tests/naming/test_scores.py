"""Blends of two words, scores of given names, and profanity."""

import pytest

from naming.errors import NamingError
from naming.profanity import ProfanityFilter


def scores(namer, score, *names):
    found = {name.candidate.name: name.scores[score] for name in namer.score(names).names}
    return [found[name] for name in names]


@pytest.mark.parametrize(
    "first, second, expected",
    [
        ("glamorous", "camping", "glamping"),
        ("Bit", "Citizen", "bitizen"),
        ("snow", "apocalypse", "snowpocalypse"),
    ],
)
def test_the_natural_blend_is_near_the_top(namer, first, second, expected):
    names = namer.blends(first, second).names
    assert expected in [name.candidate.name for name in names[:5]]
    assert all(name.candidate.letters == name.candidate.name for name in names)


@pytest.mark.parametrize(
    "first, second", [("a", "a"), ("a", "b"), ("hmm", "psst"), ("New York", "café")]
)
def test_odd_words_blend(namer, first, second):
    assert namer.blends(first, second).names


@pytest.mark.parametrize(
    "word, message",
    [("?!", "no letters"), ("5G", "Only letters"), ("чай", "Latin"), ("a" * 31, "30 letters")],
)
def test_what_cannot_be_blended(namer, word, message):
    with pytest.raises(NamingError, match=message):
        namer.blends(word, "lunch")


def test_pronounceability_orders_made_up_words(namer):
    easy, odd, hard = scores(namer, "pronounceability", "Branter", "Vlanter", "Rtnakp")
    assert easy > odd > hard


def test_words_and_known_names_are_not_unique_without_a_corpus(namer):
    coined, *known = scores(
        namer, "uniqueness", "Quillomat", "table", "Spotify", "SeaChange", "New York"
    )
    assert coined == 1
    assert max(known) < 0.5


@pytest.mark.parametrize(
    "name",
    [
        "PenIsland", "TheRapist", "KidsExchange", "FishItems", "BassHole", "Sh1tShit", "Fucking",
        "CrappyNews", "CockCast", "Redskin", "BigTits", "TopIssue", "Wanker", "Retarded",
        "DumbAsses", "Pakis", "Holy Shit", "Fish-Items",
    ],
)  # fmt: skip
def test_offence_is_found(dictionary, name):
    assert ProfanityFilter(dictionary).offends(name)


@pytest.mark.parametrize(
    "name",
    [
        "Scunthorpe", "ClassAct", "CocktailHour", "EssexNews", "Therapist", "Analysis",
        "SpiceRack", "Spices", "PakistanToday", "JapanWire", "Saturday", "GrapeVine", "Peacock",
        "Document", "Dickens", "AssetWise", "Title", "Raccoon", "Swanky", "Shiitake", "Passion",
        "Assess", "Scrapbook", "Niggle", "Politics Explained", "Sports Extra", "Top Issue",
    ],
)  # fmt: skip
def test_innocent_words_pass(dictionary, name):
    assert not ProfanityFilter(dictionary).offends(name)


def test_a_delicate_subject_can_be_named_when_it_is_the_subject(dictionary):
    assert ProfanityFilter(dictionary).offends("Sex Talk")
    assert not ProfanityFilter(dictionary).offends("Sex Talk", {"sex", "education"})


def test_digits_are_part_of_a_name(namer):
    names = namer.score(["60 Minutes", "1843", "5G Now"], "paper").names
    assert {name.candidate.letters for name in names} == {"60minutes", "1843", "5gnow"}


def test_offensive_blends_are_dropped_unless_allowed(namer):
    def blends(**options):
        return [name.candidate.name for name in namer.blends("ship", "wit", 100, **options).names]

    assert "shit" not in blends()
    assert "shit" in blends(allow_offensive=True)


def test_a_blend_may_cut_an_innocent_word_short(namer):
    names = [name.candidate.name for name in namer.blends("analytics", "economics", 30).names]
    assert any(name.startswith("analyt") and not name.startswith("analytic") for name in names)


def test_a_given_name_is_marked_not_dropped(namer):
    assert [name.offensive for name in namer.score(["PenIsland"]).names] == [True]
