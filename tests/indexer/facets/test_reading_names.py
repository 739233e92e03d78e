"""Finding names in one article, before a corpus has taught anything."""

import pytest

from es_mappings.records import Article
from indexer.annotators.mentions.parsing import Usage, parser_for
from indexer.annotators.mentions.uses import name_uses, reliable_runs
from indexer.document import Document
from indexer.text.cleaning import Cleaner, learn_boilerplate
from indexer.text.traits import is_english, story
from lexicon.english import english
from lexicon.runs import capitalised_runs
from tests import sample_news

PADDING = " The talks went on for most of the afternoon without any result." * 60


@pytest.fixture(scope="module")
def names(lexicon):
    parser = parser_for(Usage(), lexicon)

    def names(text, title=""):
        """How often each occurs."""
        documents = [Document(title, text)]
        uses = name_uses(documents, reliable_runs(documents), parser)
        return {uses.names[name]: count for name, count in zip(uses.name, uses.count, strict=True)}

    return names


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("They met German Chancellor Angela Merkel.", {"German", "Angela Merkel"}),
        ("They met Secretary of State John Kerry.", {"John Kerry"}),
        ("It was Chancellor of the\nExchequer Nigel Lawson.", {"Nigel Lawson"}),
        ("It was Bank of England Governor Mark Carney.", {"Bank of England", "Mark Carney"}),
        ("It was Sen. Marco Rubio of Florida.", {"Marco Rubio", "Florida"}),
        ("They met Pope Francis on Monday.", {"Pope Francis"}),
        ("A strike hit General Motors Corp last week.", {"General Motors"}),
        ("Oil spread over Prince William Sound.", {"Prince William Sound"}),
        ("Ask the Virginia Department of Health.", {"Virginia Department of Health"}),
        ("It was Marine Le Pen.", {"Marine Le Pen"}),
        ("It was President Bashar al-Assad and al-Qaeda.", {"Bashar al-Assad", "al-Qaeda"}),
        ("It was President François Hollande.", {"François Hollande"}),
        ("A London-based firm wants US-China talks.", {"London", "US", "China"}),
        ("Officials said that the iPhone sold well.", {"iPhone"}),
        ("Members of the PCS got new PCs.", {"PCS"}),
        ("Prices: HIGH LOW CLOSE", set()),
        ("It was Minister for Justice Mary Whitlock.", {"Mary Whitlock"}),
        ("Environmental Power Corp said so.", {"Environmental Power"}),
        ("Ask the World Anti-Doping Agency.", {"World Anti-Doping Agency"}),
    ],
)
def test_a_run_is_cut_into_its_names(names, text, expected):
    assert set(names(text)) == expected


def test_short_forms_join_their_full_names(names):
    uses = names(
        "The European Union (EU) heard President Donald Trump. Later, Mr Trump left the EU talks.",
        title="Trump Walks Out",
    )
    assert uses == {
        "European Union": 3,
        "Donald Trump": 3,
    }


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("It was Eastman Kodak Co. Later, Kodak said no.", "Eastman Kodak"),
        ("It was the UK Independence Party. Later, UKIP said no.", "UK Independence Party"),
        ("Ask Federal Deposit Insurance Corp. The FDIC knows.", "Federal Deposit Insurance"),
    ],
)  # fmt: skip
def test_an_organisation_has_several_kinds_of_short_form(names, text, name):
    assert names(text) == {name: 2}


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("It came from the Office of the Secretary of State John Kerry.", "Secretary of State"),
        ("They were Supporters of Senator John Kerry.", "Senator"),
        ("It was the Minister for Justice John Kerry.", "Minister for Justice"),
    ],
)
def test_a_title_is_whole_and_starts_with_no_link(lexicon, text, title):
    run = capitalised_runs([text]).distinct[-1]
    assert parser_for(Usage(), lexicon).parse(run)[-1][:2] == ("John Kerry", title)


def test_a_headline_in_capitals_may_have_a_small_letter(names):
    assert set(names("", title="REAGAN SAYS 3rd TERM IS OUT")) == {"Reagan"}


def test_a_surname_does_not_join_a_relative(names):
    assert set(names("He saw Ivanka Trump and then President Trump.")) == {"Ivanka Trump", "Trump"}


@pytest.mark.parametrize(
    "text",
    [
        "By Mary Smith\nThe cabinet resigned after a long night of talks.",
        "By Mary Smith and John Doe - The cabinet resigned after a long night of talks.",
        "By Mary Smith LONDON (AP) -- The cabinet resigned after a long night of talks.",
        "By Priya Nair\nBBC News, Leeds\n\nThe cabinet resigned after a long night of talks.",
        "By SARAH DE VRIES\nThe cabinet resigned after a long night of talks.",
        "Washington (CNN) The cabinet resigned after a long night of talks.",
        "New York (AP) — The cabinet resigned after a long night of talks.",
        "PORTLAND, Ore., Feb 26 - The cabinet resigned after a long night of talks.",
        "MOSCOW, February 8. /TASS/. The cabinet resigned after a long night of talks.",
        "The cabinet resigned after a long night of talks. Mary Smith contributed to this report.",
        "The cabinet resigned after a long night of talks. (Reporting by Mary Smith)",
        "The cabinet resigned after a long night of talks.\n REUTER\n",
        "The cabinet resigned after a long night of talks. AFP",
    ],
)
def test_bylines_and_credits_are_no_part_of_the_story(lexicon, text):
    body = Cleaner([], lexicon).document(Article("", "", None, "", text)).body
    assert body.strip() == "The cabinet resigned after a long night of talks."


@pytest.mark.parametrize(
    "text",
    [
        "Prices rose. The storm contributed to this year's record cocoa shortage in Ghana.",
        "Shares fell. Reporting by the Guardian revealed that Tesco hid losses.",
        "It has begun. Getty Images sued a rival on Monday.",
        "NASA - the space agency - said that the launch was off.",
        "Apple (AAPL) rose in early trading.",
        "The prize went to Mr. Smith",
    ],
)
def test_a_story_that_resembles_a_credit_is_kept(lexicon, text):
    assert Cleaner([], lexicon).document(Article("", "", None, "", text)).body == text


def test_boilerplate_is_what_different_articles_share():
    footer = "Sign up for the Morning Briefing today."
    different = [
        f"{text.format(city='Oslo', number=9)} {footer}" for _, text in sample_news.STORIES
    ]
    assert learn_boilerplate(different) == [footer]
    assert learn_boilerplate(different[:1] * 9) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The minister said that the new budget would be put to parliament in the spring.", True),
        ("Shr 34 cts vs 1.19 dlrs Net 807,000 vs 2,858,000 Assets 510.2 mln vs 479.7 mln", True),
        ("Der Minister sagte, dass der neue Haushalt im Frühjahr dem Parlament in Berlin vorgelegt werden soll.", False),  # noqa: E501
        ("O ministro disse que o novo orçamento e a reforma do ensino vão a votos no parlamento em março.", False),  # noqa: E501
        ("Comex copper futures are expected to open higher based on London copper prices.", True),
        ("Le ministre a annoncé que le nouveau budget sera présenté au parlement en mars.", False),
        ("De minister zei dat de nieuwe begroting in maart naar het parlement zal gaan.", False),
        ("Министр заявил, что бюджет будет внесён весной.", False),
        ("部长表示，新预算将于春季提交议会。", False),
    ],
)  # fmt: skip
def test_english_is_told_from_other_languages(lexicon, text, expected):
    assert is_english(Document("", text), english(lexicon)) == expected


def test_reprints_share_a_story():
    original = Document("Talks stall", PADDING)
    assert story(original) == story(Document("No deal yet", PADDING + " More to follow."))
    assert story(original) != story(Document("Talks stall", "Nobody came." + PADDING))
