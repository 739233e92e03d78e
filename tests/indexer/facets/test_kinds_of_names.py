"""What a name is taken for, from the sentences around it. No engine is needed."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from indexer.annotators.mentions.evidence import Evidence, gather_evidence
from indexer.annotators.mentions.parsing import Usage, parser_for
from indexer.annotators.mentions.uses import name_uses
from indexer.document import Document
from indexer.extractors.names.classifying import read_settings
from indexer.extractors.names.learning import learn_names
from indexer.resources.roles.voting import Roles


@pytest.fixture(scope="module")
def kinds(lexicon):
    """By label, what each name is and its narrowest kind. Each text is two articles."""
    parser = parser_for(Usage(), lexicon)

    def kinds(*texts, topics=(), times=2):
        documents = [Document("", f"On day {n}: {text}") for text in texts for n in range(times)]
        evidence = {}
        for document in documents:  # A batch keeps only a few settings of each name.
            for key, more in gather_evidence(
                [document], [name_uses(document, parser)], parser
            ).items():
                evidence.setdefault(key, Evidence()).update(more)
        _, names = learn_names(evidence, parser, 2, lambda s: read_settings(s, lexicon))
        shares = dict.fromkeys(names, dict.fromkeys(topics, 1.0))
        contexts = Roles(lexicon, names, shares, {}).expand([*names])
        return {
            term.label: found[0].path[-1].key if found else term.kind
            for term, found in zip(names, contexts, strict=True)
        }

    return kinds


@pytest.mark.parametrize(
    ("text", "topics", "expected"),
    [
        ("The Beef Association chief executive Ada Cole left.", "", "association-leaders"),
        ("They met Ada Cole, president of the Doctors Federation.", "", "association-leaders"),
        ("The chairman of Varnadoe Bank, Dr Ada Cole, has left.", "", "business-people"),
        ("The council president Ada Cole left.", "commodities", "association-leaders"),
        ("The charity's director Ada Cole left.", "", "activists"),
        ("They met North Korean leader Ada Cole.", "", "national-leaders"),
        ("They met French President Ada Cole.", "", "presidents"),
        ("They met Vice President Ada Cole.", "", "vice-presidents"),
        ("They met Green Party President Ada Cole.", "", "politicians"),
        ("They met the shadow home secretary Ada Cole.", "", "politicians"),
        ("The party's housing spokesman Ada Cole left.", "", "politicians"),
        ("They met Energy Secretary Ada Cole.", "", "ministers"),
        ("They met Minister for Housing Ada Cole.", "", "ministers"),
        ("They met Deputy First Minister Ada Cole.", "", "ministers"),
        ("They met Brisko UK leader Ada Cole. Brisko UK said no.", "parties", "politicians"),
        ("They met Treasurer Ada Cole.", "", "finance-ministers"),
        ("They met Kent Police Commissioner Ada Cole.", "", "police-officers"),
        ("They met director general Ada Cole.", "", "officials"),
        ("They met Fox News's Ada Cole, and Cole left.", "", "journalists"),
        ("They met the club manager Sir Alex Cole.", "sport football", "coaches"),
        ("They met the captain Alex Cole, and Cole left.", "sport football", "footballers"),
        ("They met Captain Ada Cole.", "disasters", "person"),
        ("They met the director Ada Cole, and Cole left.", "arts film", "film-makers"),
        ("They met the Oscar nominee Ada Cole, and Cole left.", "arts film", "artists"),
        ("Novelists such as Ada Cole left, as Cole does.", "arts", "writers"),
        ("They held the suspect Ada Cole, and Cole wept.", "crime", "people-in-cases"),
        ("They met Ada Cole, the official added, and Cole left.", "", "person"),
        ("They met the intern Ada Cole, and Cole left.", "", "person"),
    ],
)
def test_a_persons_kind_depends_on_employer_and_field(kinds, text, topics, expected):
    found = kinds(text, topics=topics.split())
    assert found.get("Ada Cole", found.get("Alex Cole")) == expected


def test_a_bare_title_is_of_the_usual_employer(kinds):
    found = kinds("The Beef Association president Ada Cole left.", "Then President Ada Cole left.")
    assert found["Ada Cole"] == "association-leaders"


def test_one_description_among_many_mentions_gives_no_kind(kinds):
    once, plain = "They met Bill Cole, the king of cable.", "They met Mr Bill Cole."
    assert kinds(once, plain, times=1)["Bill Cole"] == "royalty"
    assert kinds(once, *[plain] * 24, times=1)["Bill Cole"] == "person"


@pytest.mark.parametrize(
    ("name", "text", "topics", "expected"),
    [
        ("Marlow Simms", "Wine giant Marlow Simms has cut prices.", "", "food-companies"),
        ("Brisko", "Retailers such as Brisko cut prices.", "", "retailers"),
        ("Grains Council", "Today the Grains Council met.", "commodities", "industry-bodies"),
        ("Chamber of Mines", "Today the Chamber of Mines met.", "", "industry-bodies"),
        ("Leeds Council", "Today, Leeds Council met.", "", "local-councils"),
        ("Kent County Council", "Today, Kent County Council met.", "", "local-councils"),
        ("Food Standards Agency", "Today the Food Standards Agency met.", "", "regulators"),
        ("World Grain Agency", "Today the World Grain Agency met.", "", "international-bodies"),
        ("Hill Farmers' Union", "Today the Hill Farmers' Union met.", "", "industry-bodies"),
        ("Dock Workers Union", "Today the Dock Workers Union met.", "", "trade-unions"),
        ("Centers for Disease Control", "The Centers for Disease Control met.", "", "health-agencies"),  # noqa: E501
    ],
)  # fmt: skip
def test_an_organisations_kind(kinds, name, text, topics, expected):
    found = kinds(text, topics=topics.split())
    assert [kind for label, kind in found.items() if label.startswith(name)] == [expected]


@pytest.mark.parametrize(
    "text",
    [
        "Today the State Government said no.",
        "Today the Federal Opposition said no.",
        "It is a post, the Primary Industries Minister, he said.",
        "Then the Maricopa County officials in Maricopa County left.",
        "Cargoes of liquefied natural gas (LNG) rose, and LNG has won.",
        "They left for N.Y. Later N.Y. officials said no.",
        "They raised National Insurance again.",
        "Ada Cole USA TODAY A bomb went off.",
        '"It is bad," said Ada Cole, an analyst. Cole left.',
    ],
)
def test_these_are_neither_people_nor_organisations(kinds, text):
    assert set(kinds(text).values()) <= {"place", "subject"}


def test_a_piece_of_a_body_is_no_body(kinds):
    found = kinds(
        "They were in the East Room of the White House.", *["Today the White House said yes."] * 4
    )
    assert [*found] == ["White House"]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("the University of Leeds", "Leeds University"),
        ("Brisko University", "the college Brisko"),
        ("the retailer Wal-Mart", "the retailer Walmart"),
        ("the lender Brisko Bank", "the lender Brisko"),
        ("the Bureau of Farm Economics Research", "the Bureau of Farm Economic Research"),
        ("the Department of Veterans Affairs", "Veterans Affairs"),
        ("King Charles III", "King Charles"),
        ("Ambassador J. Christopher Cole", "Ambassador Christopher Cole"),
    ],
)
def test_two_forms_make_one_node(kinds, one, other):
    assert len(kinds(f"Today, {one} said no.", f"Today, {other} said yes.")) == 1


@pytest.mark.parametrize(
    "introduction", ["the Ministry of Defence (MoD)", "the Office for Farm Water Standards (OFS)"]
)
def test_an_irregular_acronym_joins_its_name(kinds, introduction):
    acronym = introduction[-4:-1]
    assert len(kinds(f"Today {introduction} said no.", f"Today the {acronym} said yes.")) == 1


def test_a_person_does_not_take_a_companys_name(kinds):
    company = ["The broker Roberts Ltd said no."] * 3
    found = kinds("The chairman Max Roberts left, and Roberts smiled.", *company)
    assert found == {"Max Roberts": "person", "Roberts": "financial-companies"}


def test_a_name_that_ran_into_the_next_is_cut_back(kinds):
    assert [*kinds("They met Sen. Lamar Cole Andrew there, and Cole left.")] == ["Lamar Cole"]


@pytest.mark.parametrize(("people", "joined"), [("Republican", True), ("Islamist", False)])
def test_one_mention_of_a_party_claims_only_its_own_members(kinds, people, joined):
    members = [f"Today the {people}s said no."] * 3
    found = kinds(f"Today the {people} Party met.", *members, times=1)
    assert (found.get(f"{people} Party") == "political-parties") == joined


def test_whoever_has_candidates_is_a_party(kinds):
    found = kinds("Today, Brisko said no.", "They met Brisko candidates.")
    assert found == {"Brisko": "political-parties"}


def test_a_partnership_is_a_company(kinds):
    assert kinds("They sold Brisko and Co there.") == {"Brisko": "companies"}


ODD_WORDS = st.sampled_from(
    """the a of for to and such as , . 's ' - ( ) Mr Sir Lord Cole Ada Council Bank U.S. President
    Minister president vice-president co- spokesman said is actors""".split()
)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(*[st.lists(ODD_WORDS, max_size=7).map(" ".join)] * 2)
def test_any_words_may_stand_around_a_name(kinds, before, after):
    assert all(kinds(f"{before} Mary Whitlock{after}").values())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Rivers rose as Storm Ottilie hit the coast.", {"Storm Ottilie": "storms"}),
        ("He fought in World War I and came home.", {"World War I": "wars"}),
        ("Stalls opened at a Vienna Christmas market.", {}),
        ("They had a barbecue on Australia Day again.", {"Australia Day": "holidays"}),
    ],
)
def test_an_event_has_its_whole_name(kinds, text, expected):
    assert kinds(text) == expected


def test_a_numbered_body_is_not_known_without_its_number(kinds):
    assert kinds("The 9th Circuit Court said no.", "The 4th Circuit Court ruled.") == {}


def test_a_championship_is_one_thing_in_either_number(kinds):
    texts = [
        f"She won the IBU World {word} in style." for word in ("Championship", "Championships")
    ]
    assert len(kinds(*texts)) == 1


def test_a_storm_is_one_whatever_its_strength(kinds):
    texts = [
        f"Rivers rose as {kind} Ottilie hit the coast." for kind in ("Hurricane", "Superstorm")
    ]
    assert len(kinds(*texts)) == 1


def test_a_university_is_known_by_its_coined_name_alone(kinds):
    texts = ["Varnadoe University said that fees rose.", *["Varnadoe said that fees rose."] * 5]
    assert kinds(*texts) == {"Varnadoe University": "universities"}
