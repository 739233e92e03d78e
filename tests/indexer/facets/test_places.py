"""Which place a name means, in the news of one country or another."""

import pytest

from indexer.document import Document
from lexicon.places.gazetteer import gazetteer
from tests.indexer.facets.names import extractor

SETTINGS = {
    "British": {"united kingdom": 0.55, "united states": 0.15, "australia": 0.015, "italy": 0.02},
    "American": {"united states": 0.7, "united kingdom": 0.015, "switzerland": 0.002},
    "Australian": {"australia": 0.7, "united states": 0.08, "united kingdom": 0.02},
    "Irish": {"ireland": 0.1, "united states": 0.25, "united kingdom": 0.1},
}
# As a corpus that often says "in Newcastle" would have taught.
TOWNS = ["newcastle", "liverpool", "northampton", "portland", "venice", "boston", "geneva"]


@pytest.fixture(scope="module")
def places(lexicon):
    """The places that a text is about, each as "parent > place"."""
    world = gazetteer(lexicon)
    extractors = {
        news: extractor(lexicon, towns=TOWNS, countries=countries)
        for news, countries in SETTINGS.items()
    }

    def places(news, text):
        mentions = extractors[news](Document("", text))
        lineages = (world.lineage(one.term.key) for one in mentions if one.weight >= 1)
        return {" > ".join(place.label for place in lineage[-2:]) for lineage in lineages}

    return places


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
        ("British", "Snow fell in the Highlands.", "Scotland > Highlands"),
        ("British", "Snow fell in Powys.", "Wales > Powys"),
        ("British", "Buses stopped across Greater Manchester.", "England > Manchester"),
        ("British", "Buses stopped across West Yorkshire.", "England > Yorkshire"),
        ("British", "A boy was stabbed in Croydon.", "England > London"),
        ("British", "A boy was stabbed in East London.", "England > London"),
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
        ("British", "Drones hit Odessa.", "Ukraine > Odesa"),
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
        ("American", "A fire spread in the Bronx.", "New York (US state) > New York City"),
        ("American", "Fires spread in New Mexico.", "United States > New Mexico"),
        ("American", "A jogger died in South Georgia.", "United States > Georgia (US state)"),
        ("Australian", "Sheep left from Portland in Victoria.", "Victoria > Portland"),
        (
            "Australian",
            "Rain fell in Northampton in Western Australia.",
            "Western Australia > Northampton",
        ),
        ("Australian", "A port has closed in Newcastle.", "New South Wales > Newcastle"),
        ("Irish", "Ireland mourns a crash in Waterford.", "Ireland > Waterford"),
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
        ("British", "She stars in the Channel 4 series."),
        ("British", "Newcastle beat Liverpool when their striker scored, and now face Barcelona."),
    ],
)
def test_a_name_that_only_looks_like_a_place_is_none(places, news, text):
    assert places(news, text) == set()


def test_a_match_is_filed_where_it_is_played(places):
    text = "A striker scored for Liverpool in the final in Madrid."
    assert places("British", text) == {"Spain > Madrid", "Southern Europe > Spain"}


def test_a_place_keeps_its_key_under_a_better_label_or_parent(lexicon):
    world = gazetteer(lexicon)
    assert world.place("sevilla spain").label == "Seville"
    assert world.place("kandahar afghanistan").label == "Kandahar"
    assert world.place("sao paulo brazil").label == "São Paulo"
    assert world.place("suffolk united kingdom").parent == "england"


def test_a_place_answers_to_the_id_that_an_earlier_release_gave_it(find):
    stories = [(f"Day {n}", f"Aid reached Tigray, in Ethiopia, after {n} days.") for n in range(4)]
    assert find(stories).tree.nodes["places:tigray"].other_ids == ["places:tigray-ethiopia"]
