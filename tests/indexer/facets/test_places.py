"""Which place a name means, in the news of one country or another."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from es_mappings.records import Article
from indexer.document import Document
from indexer.extractors.places.extractor import PlaceExtractor
from indexer.extractors.places.statistics import PlaceStatistics
from indexer.text.cleaning import Cleaner
from lexicon.places.gazetteer import gazetteer
from tests import sample_news
from training.analysed import Analysed

SETTINGS = {
    "world": {"united states": 0.25, "united kingdom": 0.1, "canada": 0.04, "russia": 0.04},
    "British": {"united kingdom": 0.55, "united states": 0.15, "australia": 0.015, "italy": 0.02},
    "American": {"united states": 0.7, "united kingdom": 0.015, "switzerland": 0.002},
    "Australian": {"australia": 0.7, "united states": 0.08, "united kingdom": 0.02},
    "Irish": {"ireland": 0.1, "united states": 0.25, "united kingdom": 0.1},
}
MATCHES = [
    "Newcastle beat Liverpool when their striker scored, and now face Barcelona.",
    "A striker scored for Liverpool in the Champions League final in Madrid.",
]


@pytest.fixture(scope="module")
def mentions(lexicon):
    """The weight of each place of an article, as "parent > place", in one country's news."""
    world = gazetteer(lexicon)
    rows = [*sample_news.articles(40), *({"title": "", "text": text} for text in MATCHES * 2)]
    corpus = Analysed(lexicon, [Document(row["title"], row["text"]) for row in rows], {})
    extractors = {news: corpus.connected(PlaceExtractor(lexicon)) for news in SETTINGS}
    for news, extractor in extractors.items():
        extractor.statistics_ = PlaceStatistics(SETTINGS[news], {})
        extractor.least_weight = 0

    def mentions(news, text, title="", dateline=""):
        [found] = extractors[news].transform(corpus.addition([Document(title, text, dateline)]))
        return {
            " > ".join(place.label for place in world.lineage(one.term.key)[-2:]): one.weight
            for one in found
        }

    return mentions


@pytest.fixture(scope="module")
def places(mentions):
    return lambda *article: set(mentions(*article))


@pytest.mark.parametrize(
    ("news", "text", "expected"),
    [
        ("British", "A man was arrested in Birmingham.", "England > Birmingham"),
        ("British", "A man was arrested in Birmingham, Alabama.", "Alabama > Birmingham"),
        ("British", "A bridge has closed in Newcastle.", "England > Newcastle"),
        ("British", "A school has closed in Stoke.", "England > Stoke-on-Trent"),
        ("British", "A dock has closed in Hull.", "England > Hull"),
        ("British", "Rents have risen in Cambridge.", "England > Cambridge"),
        ("British", "Rents have risen in Bath.", "England > Bath"),
        ("British", "Floods in Perth were the worst in Scotland.", "Scotland > Perth"),
        ("British", "Bushfires burn near Perth.", "Western Australia > Perth"),
        ("British", "A US court in Boston has ruled.", "Massachusetts > Boston"),
        ("British", "Homes flooded in Boston, Lincolnshire.", "England > Boston"),
        ("British", "Police were attacked in Londonderry.", "Northern Ireland > Derry"),
        ("British", "A steelworks has closed in Newport.", "Wales > Newport"),
        ("British", "Lorries queued in Kent.", "England > Kent"),
        ("British", "Snow fell in Powys.", "Wales > Powys"),
        ("British", "Buses stopped across Greater Manchester.", "England > Manchester"),
        ("British", "Buses stopped across West Yorkshire.", "England > Yorkshire"),
        ("British", "A boy was stabbed in Croydon.", "England > London"),
        ("British", "Small boats crossed the Channel.", "Europe > English Channel"),
        ("British", "Ships were attacked in the Red Sea.", "Middle East > Red Sea"),
        ("British", "Tanks are in Rafah, in southern Gaza.", "Palestinian territories > Rafah"),
        (
            "British",
            "Gaza's hospital in Khan Younis shut.",
            "Palestinian territories > Khan Younis",
        ),
        ("British", "A raid in Jenin shook the West Bank.", "Palestinian territories > Jenin"),
        ("British", "Drones hit Kharkiv.", "Ukraine > Kharkiv"),
        ("British", "Ukraine fights on in Bakhmut.", "Ukraine > Bakhmut"),
        ("British", "Troops advanced in the Donbas.", "Ukraine > Donbas"),
        ("British", "An earthquake hit Türkiye.", "Middle East > Turkey"),
        ("British", "Voters in Czechia chose.", "Eastern Europe > Czech Republic"),
        (
            "British",
            "Rebels in the DRC took Goma.",
            "Central Africa > Democratic Republic of the Congo",
        ),
        ("British", "Tourists must pay in Venice.", "Italy > Venice"),
        ("American", "Talks opened in Geneva, the US said.", "Switzerland > Geneva"),
        ("American", "Rents have risen in Cambridge.", "Massachusetts > Cambridge"),
        ("American", "A court in Manhattan has ruled.", "New York (US state) > New York City"),
        ("American", "Fires spread in New Mexico.", "United States > New Mexico"),
        ("American", "A jogger died in South Georgia.", "United States > Georgia (US state)"),
        ("Australian", "Sheep left from Portland in Victoria.", "Victoria > Portland"),
        ("Australian", "A port has closed in Newcastle.", "New South Wales > Newcastle"),
        ("Irish", "Ireland mourns a crash in Waterford.", "Ireland > Waterford"),
        ("Irish", "A road has closed in Co Mayo.", "Ireland > Mayo"),
        ("British", "A school has closed in Somerset.", "England > Somerset"),
        ("American", "A pier has shut in St. Petersburg, Florida.", "Florida > St. Petersburg"),
        ("American", "Egg prices fell in the U.S last month.", "North America > United States"),
        ("American", "The DPRK opened a railway.", "East Asia > North Korea"),
        (
            "American",
            "The Democratic People's Republic of Korea opened a port.",
            "East Asia > North Korea",
        ),
    ],
)
def test_a_name_means_the_place_that_its_readers_would_think_of(places, news, text, expected):
    assert expected in places(news, text)


@pytest.mark.parametrize(
    ("news", "text"),
    [
        ("Australian", "The ABA wants an audit of cattle."),
        ("Australian", "Wool will be sold at the Brooklyn centre."),
        ("Australian", "The last Doha round draft failed, and Doha is now dead."),
        ("Australian", "Farmers mourn the Doha world trade talks."),
        ("American", "He left the Paris climate agreement."),
        ("American", "Police raided a flat at Saint-Denis."),
        ("American", "Her daughter Paris, aged six, said that she was glad, and Paris smiled."),
        ("British", "She stars in the Channel 4 series."),
        ("British", "Newcastle beat Liverpool when their striker scored, and now face Barcelona."),
    ],
)
def test_a_name_that_only_looks_like_a_place_is_none(places, news, text):
    assert places(news, text) == set()


def test_a_match_is_filed_where_it_is_played(places):
    assert places("British", MATCHES[1]) == {"Spain > Madrid", "Southern Europe > Spain"}


def test_a_headline_names_a_place(places):
    assert "Ireland > Sligo" in places(
        "Irish", "Ireland's coast guard helped.", "Walker safe in Sligo"
    )


def test_an_article_is_not_about_a_place_that_it_names_in_passing(mentions):
    filler = "The council will meet again next week to discuss the repairs. " * 30
    text = f"Floods have closed schools across Kenya. {filler} One engineer had trained in Peru."
    weights = mentions("British", text, "Floods close schools in Kenya")
    assert weights["East Africa > Kenya"] >= 1 > weights["South America > Peru"]


@pytest.mark.parametrize(
    ("dateline", "country"),
    [
        ("PARIS, March 3 -", "Western Europe > France"),
        ("PARIS, Texas -", "North America > United States"),
    ],
)
def test_a_dateline_gives_the_country_of_a_story_that_names_none(mentions, dateline, country):
    weights = mentions("American", "The company said that its profit rose.", "Profit up", dateline)
    assert [place for place, weight in weights.items() if weight >= 1] == [country]


def test_a_place_keeps_its_key_under_a_better_label_or_parent(lexicon):
    world = gazetteer(lexicon)
    assert world.place("sevilla spain").label == "Seville"
    assert world.place("kandahar afghanistan").label == "Kandahar"
    assert world.place("sao paulo brazil").label == "São Paulo"
    assert world.place("suffolk united kingdom").parent == "england"


def test_a_place_answers_to_the_id_that_an_earlier_release_gave_it(find):
    stories = [(f"Day {n}", f"Aid reached Tigray, in Ethiopia, after {n} days.") for n in range(4)]
    assert find(stories).tree.nodes["places:tigray"].other_ids == ["places:tigray-ethiopia"]


@pytest.fixture(scope="module")
def about(lexicon, mentions):
    """The places that an article is filed under, in the news of no country in particular."""

    def about(text, title=""):
        document = Cleaner([], lexicon).document(Article("", "", None, title, text))
        found = mentions("world", document.body, document.title, document.dateline)
        return {path.rpartition(" > ")[2] for path, weight in found.items() if weight >= 1}

    return about


@pytest.mark.parametrize(
    ("text", "present", "absent"),
    [
        ("Voters in Georgia lined up outside Atlanta.", "Georgia (US state)", "Georgia"),
        ("Voters in Georgia lined up outside Tbilisi.", "Georgia", "Georgia (US state)"),
        ("Troops from Russia entered Georgia.", "Georgia", "Georgia (US state)"),
        ("Fires spread in Washington state.", "Washington (US state)", "Washington, DC"),
        ("Fires crossed Washington, to Seattle.", "Washington (US state)", "Washington, DC"),
        ("Diplomats met in Washington.", "Washington, DC", "Washington (US state)"),
        ("Refugees crossed into Jordan.", "Jordan", None),
        ("In Chicago, Michael Jordan scored, and then Jordan left.", "Chicago", "Jordan"),
        ("In Canada, Paris Hilton sang, and fans of Paris cheered.", "Canada", "Paris"),
        ("In Canada, Denzel Washington won, and Washington wept.", "Canada", "Washington, DC"),
        ("The Brazilian harvest failed.", "Brazil", None),
        ("In Canada, sales at Toyota rose.", "Canada", "Toyota"),
        ("A firm in Naples, Fla., has closed.", "United States", "Italy"),
        ("Protests were held in Rome, New York and London.", "Italy", None),
        ("A fire hit London, Ontario, last night.", "Canada", "United Kingdom"),
        ("Today Israel pounds the hills.", "Israel", None),
        ("In Canada, the Doha round of talks ended.", "Canada", "Qatar"),
        ("In Canada, it was said by Jane Smith, MD.", "Canada", "Maryland"),
        ("In Canada, Ill health and La dolce vita met.", "Canada", "United States"),
        ("A bank in Canada sold bonds in Australian dollars.", "Canada", "Australia"),
        ("Rigs left the Gulf of Mexico for Canada.", "Canada", "Mexico"),
    ],
)
def test_context_tells_places_from_their_namesakes(about, text, present, absent):
    assert present in about(text)
    assert absent not in about(text)


def test_a_dateline_counts_unless_the_story_is_plainly_about_elsewhere(about):
    text = "BEIRUT (Reuters) - " + "Shells fell all night in Syria, where the war goes on. " * 9
    assert about(text, title="War in Syria") == {"Syria"}
    assert about("BEIRUT (Reuters) - The cabinet resigned.") == {"Lebanon"}


@pytest.mark.parametrize(
    ("dateline", "country"),
    [
        ("NOVATO, Calif., March 2", "United States"),
        ("NASHUA, N.H., March 2", "United States"),
        ("PARIS, Texas, March 2", "United States"),
        ("BASLE, Switzerland, March 2", "Switzerland"),
        ("GENEVA, March 2", "Switzerland"),
    ],
)
def test_a_dateline_has_its_country(about, dateline, country):
    assert about(f"{dateline} - Talks ended.") == {country}
    assert country in about(f"{dateline} - Talks ended, and the U.S. left.")


def test_a_headlines_capital_does_not_make_a_country(about):
    assert about("The price of a turkey has doubled.", title="Turkey prices rise") == set()


ODD_WORDS = st.sampled_from(
    """The of for and on the Mr. President Minister Secretary King Inc Co al- Al de & - -- . , U.S.
    R-Texas anti- US-led Former May Monday Paris Bank A I É ß İ 's ’ ( / By 7 \n""".split(" ")
)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(*[st.lists(ODD_WORDS | st.text(max_size=3), max_size=12).map(" ".join)] * 2)
def test_any_text_can_be_read(about, title, text):
    assert all(isinstance(label, str) and label for label in about(text, title))
