import os
import subprocess
import sys
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from naming.errors import NamingError
from naming.request import METHODS, STYLES, Request, Shown

COAST = "A weekly podcast about climate change and coastal towns"
MONEY = "A newsletter on personal finance for young people"


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("description", [COAST, MONEY, "Affordable robotic workers"])
def test_varied_names_best_first(namer, method, description):
    names = namer.names(Request(description, method=method)).names
    assert 5 <= len({name.candidate.letters for name in names}) == len(names) <= 30
    assert [name.appeal for name in names] == sorted((n.appeal for n in names), reverse=True)
    assert max(Counter(part for n in names for part in set(n.candidate.parts)).values()) <= 6
    for name in names:
        assert "".join(name.candidate.segments) == name.candidate.letters
        assert all(0 <= score <= 1 for score in name.scores.values())


@pytest.mark.parametrize("description", ["tea", "Okta for agents", "Zyxqua", "podcast"])
def test_a_bare_description_still_gets_names(suggest, description):
    assert suggest(description)


def test_the_same_request_gives_the_same_names_in_any_process(lexicon):
    script = (
        "import sys, pathlib, lexicon, naming.namer as n;"
        "namer = n.Namer(lexicon.Lexicon(pathlib.Path(sys.argv[1])));"
        f"print([namer.names(n.Request({COAST!r}, method=m)).as_json() for m in {METHODS}])"
    )
    command = [sys.executable, "-c", script, lexicon.cache]
    first, second = (
        subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": seed}) for seed in "12"
    )
    assert first == second


@pytest.mark.parametrize(
    "style, description, expected",
    [
        ("compound", "a newsletter about elections", "The Ballot Brief"),
        ("compound", "a column explaining the price of milk", "The Price of Milk"),
        ("blend", "an app for puppy owners", "Pupdate"),
        ("pun", MONEY, "Common Cents"),
        ("pun", "a podcast about the ocean and the sea", "Seaquel"),
        ("metaphor", "a podcast about bell-ringing", "Ringing the Changes"),
        ("metaphor", "wise advice", "Owl"),
        ("reduplication", "a newsletter about baking bread", "Crumb and Crust"),
        ("clipping", "software to sign a document", "DocuKit"),
        ("respelling", "an app for quick lifts", "Quik"),
        ("abbreviation", "solar energy advice", "SEA"),
    ],
)
def test_each_style(suggest, style, description, expected):
    candidates = suggest(description, styles=(style,), count=200)
    assert {candidate.style for candidate in candidates} == {style}
    assert expected in [candidate.name for candidate in candidates]


@pytest.mark.parametrize(
    "description, meant, not_meant",
    [
        ("a podcast about court cases and judges", "gavel", "serve"),
        ("a podcast about life on the tennis court", "serve", "gavel"),
        ("software to find a virus on a computer", "lock", "dose"),
    ],
)
def test_words_are_taken_in_the_sense_meant(suggest, description, meant, not_meant):
    words = {word for candidate in suggest(description, count=100) for word in candidate.words}
    assert meant in words
    assert not_meant not in words


@pytest.mark.parametrize("description", [COAST, MONEY, "A podcast about the Moon", "Zyxqua tools"])
def test_few_templates_and_no_doubled_words(suggest, description):
    names = suggest(description)
    assert sum(name.is_template for name in names[:10]) <= 2
    assert not [name for name in names if len(name.parts) == 2 and len(set(name.parts)) == 1]


@pytest.mark.parametrize(
    "description, kind",
    [("A frying pan with a handle that folds away", "product"), ("Vets talk about cats", "any")],
)
def test_a_product_is_known_without_being_called_one(namer, description, kind):
    assert namer.methods["default"].read(description, None).kind.name == kind


def test_no_name_holds_half_a_place_name(suggest):
    names = suggest("A series on the bakers of Buenos Aires at night", styles=("compound",))
    assert any("Buenos Aires" in name.name for name in names)
    assert all(("buenos" in name.parts) == ("aires" in name.parts) for name in names)


def test_headlines_steer_the_meaning_but_lend_no_words(suggest):
    def words(headlines):
        names = suggest(f"A series about Apollo\nHeadlines: {headlines}")
        return {word for name in names for word in name.words}

    space = words("Zorblat probe enters the planet's orbit; Rocket launch to the inner planets")
    assert "velocity" in space - words("Rock band's album tops the chart; Singer's new tour")
    assert "zorblat" not in space


@pytest.mark.parametrize(
    "description", ["A podcast about Día de los Muertos", "AI tools 2.0", "pro bono legal advice"]
)
def test_borrowed_words_are_english(suggest, description):
    assert suggest(description)


@pytest.mark.parametrize("method", METHODS)
def test_controls(suggest, method):
    assert len(suggest(COAST, method=method, count=3)) == 3
    assert {len(c.letters) for c in suggest(COAST, method=method, min_length=8, max_length=9)} == {
        8,
        9,
    }
    included = suggest(COAST, method=method, include=("Kelp, gull",), count=12)
    assert len(included) == 12
    assert all("kelp" in c.letters or "gull" in c.letters for c in included)
    for candidate in suggest(COAST, method=method, avoid=("CLIMATE", "casts")):
        assert "cast" not in candidate.letters
        assert "climate" not in candidate.words


def test_any_part_of_speech_can_be_included(suggest):
    assert len(suggest(COAST, include=("quietly",), count=10)) == 10


def test_more_like_this(suggest):
    def kin(candidates):
        return sum(
            not {"tide", "talk"}.isdisjoint(candidate.words) for candidate in candidates[:10]
        )

    similar = suggest(COAST, similar="Tide Talk")
    assert "Tide Talk" not in [candidate.name for candidate in similar]
    assert kin(similar) >= kin(suggest(COAST)) + 4


def test_likes_and_choices_move_the_ranking(namer, suggest):
    def rhymes(**taste):
        return sum(candidate.style == "reduplication" for candidate in suggest(MONEY, **taste)[:15])

    def shown(style):
        names = namer.names(Request(COAST, styles=(style,), count=3)).names
        return [Shown(name.candidate.name, style, name.scores) for name in names]

    assert rhymes(likes=tuple(shown("reduplication"))) > rhymes()
    assert (
        rhymes(choices=tuple(zip(shown("reduplication"), shown("metaphor"), strict=True)))
        > rhymes()
    )


def test_choices_between_bare_names_teach_too(namer):
    choices = ((Shown("Zorvex"), Shown("House")), (Shown("Quilbo"), Shown("Table")))
    weights = namer.names(Request(MONEY, choices=choices)).weights
    assert weights["uniqueness"] > namer.methods["default"].weights["uniqueness"]


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    "description, message",
    [
        (" \n", "empty"),
        ("the and of it", "only stop words"),
        ("123 !!! 🙂", "only stop words"),
        ("Подкаст о климате", "Latin alphabet"),
        ("Un podcast sobre la historia del fútbol", "English only"),
        ("Ein Newsletter für junge Eltern", "English only"),
        ("关于气候的播客", "Latin alphabet"),
        ("news " * 3000, "longer than"),
    ],
)
def test_a_useless_description_gets_a_message(namer, method, description, message):
    with pytest.raises(NamingError, match=message):
        namer.names(Request(description, method=method))


def test_letter_case_and_accents_change_nothing(suggest):
    clean = suggest("a podcast about cafe culture")
    assert suggest("A PODCAST ABOUT CAFÉ CULTURE") == clean


@settings(max_examples=40, derandomize=True, deadline=None)
@given(
    st.lists(
        st.sampled_from(["tea", "AI", "y", "it's", "Ø", "brr", "-", "quickly"])
        | st.text(max_size=8),
        max_size=6,
    ),
    st.sampled_from(METHODS),
    st.lists(st.sampled_from(["a", "the", "zzz", "x-ray", "rhythm"]), max_size=2),
)
def test_any_text_gets_names_or_a_message(namer, words, method, include):
    try:
        answer = namer.names(Request(" ".join(words), method=method, include=tuple(include)))
    except NamingError as error:
        assert str(error).endswith(".")
    else:
        assert all(name.candidate.style in STYLES for name in answer.names)
        assert all(name.candidate.letters.isascii() for name in answer.names)
