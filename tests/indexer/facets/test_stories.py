"""Which phrases become stories, and which articles each one holds."""

import pytest

from indexer.annotators.mentions.grammar import story_kind
from tests import sample_news

PADDING = " The rest of the day went by much as any other would have done." * 45
PRIMARY = (
    "Candidates met voters before the {0} primary, and polls in {0} gave the senator a lead in"
    " delegates for the party's nomination."
)
SHOOTING = "A gunman killed many in the {0} shooting, and police in {0} mourned the victims."
CAMPAIGN = "Voters in the {0} election heard each candidate, as polls showed a close {0} race."
TEXTS = {
    "war": [
        "Shells and drones hit the front line, as the war in Ukraine killed more soldiers.",
        "Troops dug in under shelling, and the Russian war in Ukraine killed more soldiers.",
        "Soldiers have fought off drones and shells since the invasion of Ukraine.",
        "Shells and drones have killed many soldiers since the invasion of Ukraine.",
        "Troops and drones fight on in the war in Ukraine, and shells hit the front line.",
        "Ukraine said that its soldiers shot down drones, as the war reached the front line.",
    ],
    "new hampshire": [PRIMARY.format("New Hampshire")] * 4,
    "wisconsin": [PRIMARY.format("Wisconsin")] * 3
    + [PRIMARY.format("Wisconsin") + " She had lost in New Hampshire."],
    "las vegas": [SHOOTING.format("Las Vegas")] * 4,
    "uvalde": [SHOOTING.format("Uvalde")] * 4,
    "2024": [CAMPAIGN.format(2024)] * 7,
    "2012": [f"The budget was passed.{PADDING} It was an issue in the 2012 election."] * 7,
    "protests": [
        "Police fired tear gas at marchers, as the protests in Ferguson went on.",
        "Marchers were arrested in the Ferguson protests, after police fired tear gas.",
    ]
    * 2,
    "marathon": [
        "Police charged a suspect with the Boston Marathon bombing, a terrorist's blast.",
        "Two bombs at the Boston Marathon killed three, and police hunt the bombing suspect.",
    ]
    * 3,
    "trials": ["A vaccine did well in the COVID-19 trials, said doctors who tested it."] * 4,
    "deal": ["The Senate said that the Senate immigration deal would give migrants visas."] * 4,
    "hack": ["Hackers leaked emails in the Varnadoe hack, and Varnadoe Inc said data was stolen."]
    * 5,
    "prices": ["Families cannot pay food and energy bills in the cost of living crisis."] * 5,
}
GROUPS = [group for group, texts in TEXTS.items() for _ in texts]


def corpus(texts):
    written = [(f"Day {n}", f"{text} It was day {n}.") for n, text in enumerate(texts)]
    return written + [(row["title"], row["text"]) for row in sample_news.articles(80)]


def events(found):
    return {node.label for node in found.tree.nodes.values() if node.id.startswith("events:")}


@pytest.fixture(scope="module")
def found(find):
    return find(corpus(text for texts in TEXTS.values() for text in texts))


@pytest.mark.parametrize(
    ("label", "heading", "group"),
    [
        ("War in Ukraine", "Wars and revolutions", "war"),
        ("New Hampshire primary", "Elections and referendums", "new hampshire"),
        ("Wisconsin primary", "Elections and referendums", "wisconsin"),
        ("2024 election", "Elections and referendums", "2024"),
        ("Las Vegas shooting", "Attacks", "las vegas"),
        ("Uvalde shooting", "Attacks", "uvalde"),
        ("Boston Marathon bombing", "Attacks", "marathon"),
        ("Varnadoe hack", "Attacks", "hack"),
        ("Ferguson protests", "Crises and protests", "protests"),
        ("Cost of living crisis", "Crises and protests", "prices"),
    ],
)
def test_a_story_holds_its_own_articles_and_no_others(found, label, heading, group):
    assert found.path_to(label) == ["Events", heading, label]
    held = [own for row, own in enumerate(GROUPS) if label in found.labels(row)]
    assert held == [group] * len(TEXTS[group])


@pytest.mark.parametrize(
    "label",
    [
        "2012 election",
        "Boston Marathon",
        "COVID-19 trials",
        "Senate immigration deal",
        "Russian war",
    ],
)
def test_a_memory_a_setting_or_a_routine_is_no_story(found, label):
    assert label not in events(found)


def test_a_story_is_known_by_the_key_of_each_of_its_phrases(found):
    terms = found.component("stories").model_.terms
    assert terms["invasion of ukraine"].label == "War in Ukraine"


def test_the_story_that_a_whole_corpus_is_about_is_found(find):
    scenes = ("Schools shut", "Shares fell", "Nurses struck", "Flights stopped", "Shops failed")
    texts = [f"{scene} in the coronavirus pandemic." for scene in scenes] * 6
    found = find([(f"Day {n}", f"{text} It was day {n}.") for n, text in enumerate(texts)])
    assert all("Coronavirus pandemic" in found.labels(row) for row in range(len(texts)))


@pytest.mark.parametrize(("country", "expected"), [("Britain", True), ("America", False)])
def test_the_general_election_is_one_story_outside_the_united_states(find, country, expected):
    text = f"Each candidate in {country} wooed voters, as polls put the general election close."
    assert ("General election" in events(find(corpus([text] * 90)))) == expected


def test_the_general_election_is_found_in_news_of_nothing_else(find):
    pledges = ("taxes", "schools", "hospitals", "crime", "farms") * 6
    text = "Voters in Britain heard a pledge on {} before the general election. It was day {}."
    found = find([(f"Day {n}", text.format(pledge, n)) for n, pledge in enumerate(pledges)])
    assert "General election" in found.labels(0)


@pytest.mark.parametrize(
    ("label", "kind"),
    [
        ("War in Ukraine", "wars"),
        ("Cost of living crisis", "crises"),
        ("Clacton by-election", "votes"),
        ("Bank of England", None),
    ],
)
def test_a_label_tells_its_kind(label, kind):
    assert story_kind(label) == kind
