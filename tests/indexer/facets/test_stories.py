"""Which chains of events become stories, under which labels, and with which articles."""

import numpy as np
import pytest

from es_mappings.records import Article
from indexer.annotators.events.reports import SIGNATURE
from indexer.annotators.mentions.parsing import Parser, Usage
from indexer.extractors.stories.chaining import Chain
from indexer.extractors.stories.extractor import labelled
from indexer.extractors.stories.labels import Coverage, Labeller
from indexer.extractors.stories.phrases import PhraseReader
from indexer.hierarchies.kinds import story_kind
from indexer.model import loads
from indexer.results import Report
from indexer.terms import Term
from lexicon.english import english
from lexicon.places.gazetteer import gazetteer
from tests import sample_news

SHOOTING = (
    "{0} shooting: {1}",
    "A gunman killed many in the {0} shooting, and police in {0} mourned the victims.",
)
TEXTS = {
    "las vegas": (SHOOTING, "Las Vegas"),
    "orlando": (SHOOTING, "Orlando"),
    "talks": (
        ("Cyprus talks: {1}", "Envoys at the talks on reuniting Cyprus said that peace is near."),
        "",
    ),
    "raids": (
        ("Yemen strikes: {1}", "Warplanes dropped bombs on rebel bases in the Yemen strikes."),
        "",
    ),
    "walkout": (
        ("Lisbon strike: {1}", "Union workers in the Lisbon strike walked out for higher pay."),
        "",
    ),
    "cricket": (
        ("England attack: {1}", "Bowlers of the England attack took wickets in the cricket Test."),
        "",
    ),
    "recipes": (("Lentil soup: {1}", "Simmer the lentils with onion and garlic for a soup."), ""),
}
ANGLES = ("what we know", "the first hours", "voices from the scene", "one week on", "a timeline")
GROUPS = [group for group in TEXTS for _ in ANGLES]


def article(group, number, day=None):
    (title, text), name = TEXTS[group]
    # The two shootings are months apart, and each story's reports too far apart for one event.
    years, month = divmod(2 * [*TEXTS].index(group), 12)
    day = day or f"{2024 + years}-{month + 1:02}-{1 + 6 * number:02}"
    text = f"{text.format(name)} It was day {number}."
    return Article(f"{group}{number}", "", None, title.format(name, ANGLES[number]), text, day)


@pytest.fixture(scope="module")
def found(find):
    written = [article(group, number) for group in TEXTS for number in range(len(ANGLES))]
    return find(written + [(row["title"], row["text"]) for row in sample_news.articles(40)])


@pytest.mark.parametrize(
    ("label", "heading", "group"),
    [
        ("Las Vegas shooting", "Attacks", "las vegas"),
        ("Orlando shooting", "Attacks", "orlando"),
        ("Cyprus talks", "Talks and accords", "talks"),
        ("Yemen strikes", "Wars and revolutions", "raids"),
        ("Lisbon strike", "Crises and protests", "walkout"),
    ],
)
def test_a_story_holds_its_own_articles_and_no_others(found, label, heading, group):
    assert found.path_to(label) == ["Events", heading, label]
    rows = [row for row in range(len(found.filings)) if label in found.labels(row)]
    assert rows == [row for row, own in enumerate(GROUPS) if own == group]
    assert len({found.filings[row].event for row in rows}) == len(rows)


@pytest.mark.parametrize("group", ["cricket", "recipes"])
def test_articles_that_are_merely_alike_are_no_story(found, group):
    assert "Events" not in found.labels(GROUPS.index(group))


def test_a_later_article_joins_its_story(found):
    other = Article("b", "", None, "Las Vegas hotels are full", "Las Vegas had a record summer.")
    filings = loads(found.model, found.options).assign(
        [article("las vegas", 0, "2024-02-10"), other]
    )
    filed = ["events:las-vegas-shooting" in {one.node for one in f.reasons} for f in filings]
    assert filed == [True, False]


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        ("Judges blocked the travel ban on Friday.", "travel ban"),
        ("Troops won the battle for Mosul.", "battle for Mosul"),
        ("Thousands joined the Not Again protests.", "Not Again protests"),
    ],
)
def test_a_phrase_is_read_whole(lexicon, text, phrase):
    usages = PhraseReader(english(lexicon)).read([("", text)] * 2)
    assert phrase in {" ".join(one.words) for one in usages.values() if one.starts and one.ends}


@pytest.mark.parametrize(
    ("label", "kind"),
    [
        ("War in Ukraine", "wars"),
        ("China trade war", "crises"),
        ("Clacton by-election", "votes"),
        ("Steel tariffs", "measures"),
        ("Death of Ada Conway", "deaths"),
        ("Bank of England", None),
    ],
)
def test_a_label_tells_its_kind(label, kind):
    assert getattr(story_kind(label), "key", None) == kind


def test_a_surname_that_is_also_a_towns_name_labels_no_attack(lexicon):
    parser = Parser(Usage(), english(lexicon), gazetteer(lexicon))
    opening = "Aide to Conway cites an attack", "It was Conway who spoke of the attack on Monday."

    def labels(names):
        found = Labeller(parser, names).candidates(Coverage([opening] * 4, b"", 4, 0.5))
        return {label.text for label in found.labels}

    assert "Conway attack" in labels({})
    assert "Conway attack" not in labels({"ada conway": Term("person", "ada conway", "Ada Conway")})


def test_a_place_keeps_its_last_letter_before_a_noun(lexicon):
    parser = Parser(Usage(), english(lexicon), gazetteer(lexicon))
    opening = "Kansas mourns after shooting", "It was in Kansas that police spoke of the shooting."
    found = Labeller(parser, {}).candidates(Coverage([opening] * 4, b"", 4, 0.5))
    assert {label.text for label in found.labels} == {"Kansas shooting"}


@pytest.mark.parametrize(("end", "kept"), [("Russian meddling", False), ("Russia", True)])
def test_a_label_does_not_end_in_a_nations_adjective(lexicon, end, kept):
    parser = Parser(Usage(), english(lexicon), gazetteer(lexicon))
    opening = "Scandal grows", f"They spoke of the scandal of {end}."
    found = Labeller(parser, {}).candidates(Coverage([opening] * 4, b"", 4, 0.5))
    assert (f"Scandal of {end.split()[0]}" in {label.text for label in found.labels}) == kept


def test_an_organisations_name_labels_no_story(lexicon):
    parser = Parser(Usage(), english(lexicon), gazetteer(lexicon))
    opening = "Liberty Caucus digs in", "It was the Liberty Caucus that refused."

    def labels(names):
        found = Labeller(parser, names).candidates(Coverage([opening] * 4, b"", 4, 0.5))
        return {label.text for label in found.labels}

    body = Term("organisation", "house liberty caucus", "House Liberty Caucus")
    assert labels({}) == {"Liberty Caucus"}
    assert labels({"liberty caucus": body}) == set()


@pytest.mark.parametrize(
    ("label", "day", "words", "joined"),
    [
        ("Pension reform", "2024-03-01", (1, 2, 3, 9), True),
        ("Pension reform", "2025-03-01", (1, 2, 3, 9), False),
        ("Pension reform", "2024-03-01", (1, 7, 8, 9), False),
        ("Pension protests", "2024-03-01", (1, 2, 3, 9), False),
    ],
)
def test_alike_chains_of_one_kind_and_time_are_one_story(label, day, words, joined):
    def chain(day, words):
        signature = np.array([(word, 127) for word in words], SIGNATURE).tobytes()
        return Chain([Report(day, day, day, signature, b"")], signature, 0.5)

    chains = [chain("2024-01-01", (1, 2, 3, 4)), chain(day, words)]
    scored = [[(1.0, Term("event", one.lower(), one))] for one in ("Pension bill", label)]
    stories, _ = labelled(chains, scored, lambda key: False)
    assert [one.term.label for one in stories] == [
        "Pension bill",
        "Pension bill" if joined else label,
    ]
