"""What the names extractor makes of a small corpus. No engine is needed."""

from typing import NamedTuple

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from indexer.document import Document
from indexer.extractors.names.deciding import decide
from indexer.extractors.names.evidence import Evidence, Sightings, merged
from indexer.extractors.names.extractor import NameExtractor
from indexer.extractors.names.learning import learn_names
from indexer.extractors.names.variants import SYNONYMS, Candidate, same_people
from indexer.hierarchies.kinds import kinds
from training.analysed import Analysed

PADDING = " The talks went on for most of the afternoon without any result." * 30


class Learnt(NamedTuple):
    paths: dict  # by label, the keys of a name's kind and of those above it
    about: object  # a function from a headline and a text to the labels that they are about


@pytest.fixture(scope="module")
def learn(lexicon):
    def learn(*stories, times=3):
        """Each story is a text, or a headline and a text, and stands for so many articles."""
        documents = [
            Document(*(("", story) if isinstance(story, str) else story))
            for story in stories
            for _ in range(times)
        ]
        corpus = Analysed(lexicon, documents, {})
        extractor = corpus.connected(NameExtractor(lexicon))
        parser = corpus.finder.parser
        model = extractor.model_ = learn_names(corpus.evidence, len(documents), 2, parser)
        extractor._building = True

        def about(title, text="", outlet=""):
            [found] = extractor.transform(corpus.addition([Document(title, text, outlet=outlet)]))
            return {mention.term.label for mention in found if mention.weight >= 1}

        paths = {
            model.terms[key].label: [step.key for step in kinds()[kind].path]
            for key, kind in model.kinds.items()
        }
        return Learnt(paths, about)

    return learn


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Republican Sen. Ada Marlow said that the bill would pass.", "senators"),
        ("The foreign minister, Ada Marlow, flew to the peace talks.", "foreign-ministers"),
        ("The bank's chief executive, Ada Marlow, said that profits rose.", "business-people"),
        ("The Otterby manager, Ada Marlow, praised her players after the league win.", "coaches"),
        ("The striker Ada Marlow scored two goals in the cup final.", "footballers"),
        ("The singer Ada Marlow has released a new album of love songs.", "musicians"),
        ("District Judge Ada Marlow ruled that the lawsuit could go to trial.", "judges"),
    ],
)
def test_a_persons_kind_is_told_from_the_news(learn, text, kind):
    assert kind in learn(f"{text} Marlow left early.").paths["Ada Marlow"]


@pytest.mark.parametrize(
    ("name", "text", "kind"),
    [
        ("Brisko", "Sales fell at stores of the supermarket chain Brisko.", "retailers"),
        ("Otterby Rovers", "The Otterby Rovers striker scored in the cup final.", "sports-teams"),
        ("Otterby Castle", "Tourists queued to visit Otterby Castle and its gardens.", "landmark"),
        ("Varnadoe University", "Students at Varnadoe University pay more.", "universities"),
        ("Dock Workers Union", "The Dock Workers Union voted to strike.", "trade-unions"),
        ("Unity Alliance Party", "The Unity Alliance Party won the election.", "political-parties"),
        ("Hurricane Ottilie", "Rivers rose as Hurricane Ottilie hit the coast.", "storms"),
        ("Otterby Film Festival", "It won at the Otterby Film Festival on Sunday.", "festivals"),
    ],
)  # fmt: skip
def test_the_kind_of_an_organisation_event_or_landmark(learn, name, text, kind):
    assert kind in learn(text).paths[name]


@pytest.mark.parametrize(
    "text",
    ["She won the Open with a birdie on the last green.", "The Rovers striker scored twice."],
)
def test_a_generic_word_alone_gets_no_node(learn, text):
    assert learn(text, times=10).paths == {}


@pytest.mark.parametrize("after", ["Corp's shares", "(Holdings) Ltd"])
def test_a_label_takes_in_no_punctuation(learn, after):
    text = f"Profits at the airline company Zentrix Varnadoe {after} rose."
    assert "Zentrix Varnadoe" in learn(text, times=5).paths


@pytest.mark.parametrize(
    ("written", "label"),
    [
        ("Varnadoe's, which sells burgers,", "Varnadoe's"),
        ("Varnadoe’s Corp", "Varnadoe's"),
        ("Varnadoe's burger unit", "Varnadoe"),
        ("Standard & Poor's Corp", "Standard & Poor's"),
    ],
)
def test_a_possessive_that_owns_nothing_ends_the_label_once(learn, written, label):
    found = learn(f"Profits at the company {written} rose.", "It hurt Standard and Poor's.")
    assert label in found.paths


@pytest.mark.parametrize("name", ["St Brigid's Day", "King’s College London", "Destiny's Child"])
def test_a_possessive_may_be_inside_a_name(lexicon, name):
    documents = [Document("", f"They spoke of {name} all day.") for _ in range(3)]
    uses = Analysed(lexicon, documents, {}).uses
    assert {uses.names[number] for number in uses.name} == {name}


@pytest.mark.parametrize("owner", ["Ada Varnadoe", "Zentrix Corp", "President Varnadoe", "Kenya"])
def test_an_owner_stays_apart_from_what_it_owns(lexicon, owner):
    texts = [f"They spoke of {owner}'s Harbour Authority."] * 3 + ["They were in Kenya."] * 9
    uses = Analysed(lexicon, [Document("", text) for text in texts], {}).uses
    [use] = [at for at in np.flatnonzero(uses.row == 0) if "Harbour" in uses.names[uses.name[at]]]
    assert uses.names[uses.name[use]] == "Harbour Authority"
    assert uses.first[use] - uses.start[use] == texts[0].index("Harbour")


@pytest.mark.parametrize(
    ("aside", "acronym", "same"),
    [(" ({})", "IGV", True), (", {},", "INVAG", True), (", {},", "NASA", False)],
)
def test_an_acronym_in_an_aside_may_be_from_another_language(learn, aside, acronym, same):
    name, news = "Varnadoe Grain Institute", "said that the agency would buy more wheat."
    found = learn(f"The {name}{aside.format(acronym)} {news}", f"The {acronym} {news}", times=5)
    assert found.about("", f"The {name} spoke.")
    assert (
        found.about("", f"The {name} spoke.") == found.about("", f"The {acronym} spoke.")
    ) == same


def test_a_club_is_no_player(learn):
    stories = "The Otterby Hawks won the rugby final.", "She scored against the Otterby Hawks."
    assert "sports-teams" in learn(*stories).paths["Otterby Hawks"]


def test_a_well_known_name_needs_no_description(learn):
    paths = learn("Nobody had expected Usain Bolt or Lidl to be in the news on Monday.").paths
    assert paths["Usain Bolt"][-1] == "track-athletes"
    assert paths["Lidl"][-1] == "retailers"


def test_the_news_overrules_the_list(learn):
    story = "The Republican Sen. Usain Bolt, who chairs the Senate committee, backed the tax bill."
    assert "senators" in learn(story, times=10).paths["Usain Bolt"]


def test_the_listed_names_of_one_thing_share_a_node(learn):
    paths = learn("The Scottish National Party won.", "Voters have left the SNP.").paths
    assert list(paths) == ["Scottish National Party"]


def test_a_listed_nickname_yields_to_a_namesake_in_the_article(learn):
    found = learn(
        "The Tottenham striker scored twice in the cup.",
        "The Spurs manager has signed a winger.",
        "The San Antonio Spurs won the basketball game.",
    )
    assert found.about("Spurs sign winger", "The Spurs manager was glad.") == {"Tottenham"}
    text = "The San Antonio Spurs won. It was the first win for the Spurs."
    assert found.about("Spurs win at last", text) == {"San Antonio Spurs"}


def test_a_works_article_is_part_of_its_label(learn):
    story = "The second series of the television drama The Sopranos starts on Sunday."
    assert "programmes" in learn(story).paths["The Sopranos"]


def test_no_name_is_listed_for_two_things():
    assert all(SYNONYMS[key] == keys for keys in SYNONYMS.values() for key in keys)


def test_nobody_is_filed_under_an_accusation(learn):
    paths = learn(
        "Police arrested the murder suspect Ada Marlow, 34. Marlow denies the killing.",
        "The Vesk party won the election, and its leader condemned the attack by militants.",
    ).paths
    assert paths["Ada Marlow"] == ["person"]
    assert not any("armed-groups" in path for path in paths.values())


def test_a_group_is_armed_if_articles_keep_saying_so(learn):
    story = "Fighters of the militant group Jund al-Vesk attacked an army base, killing soldiers."
    assert "armed-groups" in learn(story, times=8).paths["Jund al-Vesk"]


HEADLINES = (
    "Ingrid Solberg visits flood towns in Norway",
    "Ingrid Solberg says budget will pass",
    "Voters back Ingrid Solberg on energy plan",
    "Chancellor Ingrid Solberg meets farmers",
    "Zentrix announces full year financial results",
    "Zentrix shares climb as chip demand grows",
    "Chipmaker Zentrix says it will hire more staff",
    "Investors sue Zentrix over forecast",
)


@pytest.mark.parametrize("case", [str, str.title])
def test_headlines_alone_give_people_and_organisations(learn, case):
    found = learn(*((case(title), "") for title in HEADLINES), times=1)
    assert {label: path[0] for label, path in found.paths.items()} == {
        "Ingrid Solberg": "person",
        "Zentrix": "organisation",
    }
    assert [found.about(case(title)) for title in HEADLINES] == (
        [{"Ingrid Solberg"}] * 4 + [{"Zentrix"}] * 4
    )


@pytest.mark.parametrize(
    ("name", "short"),
    [("Rosa de la Torre Vidal", "de la Torre"), ("Pia van der Berg", "van der Berg")],
)
def test_a_surname_with_particles_is_no_organisation(learn, name, short):
    text = f"Senator {name} backed the plan. {short[0].upper()}{short[1:]} spoke, and {short} left."
    paths = learn((f"{name} defends budget", text)).paths
    assert {label: path[0] for label, path in paths.items()} == {name: "person"}


@pytest.mark.parametrize("lost", ["?", "\ufffd"])
def test_a_name_cut_off_by_a_lost_letter_is_no_heading(learn, lost):
    assert (
        learn(f"The finance minister, Dieter Kr{lost}mer, said that taxes would fall.").paths == {}
    )


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("President Mohamed Vasky", "President Mohammed Vaski", True),
        ("Senator Eric Marlow", "Senator Eric H. Marlow", True),
        ("Senator Robert Marlow", "Senator Bob Marlow", True),
        ("Ambassador J. Christopher Marlow", "Ambassador Christopher Marlow", True),
        ("President Ferdinand Marlow", "the senator Ferdinand Marlow Jr", False),
        ("Senator Mike Marlow", "Senator Mike Pompey", False),
        ("the retailer Brisk-Mart", "the retailer Briskmart", True),
        ("the Department of Fisheries", "the Fisheries Department", True),
        ("the Port Otterby Food Bureau", "the PO Food Bureau", True),
        ("Hurricane Ottilie", "Superstorm Ottilie", True),
        ("the Food Standards Bureau (FSB)", "the FSB", True),
    ],
)
def test_two_forms_are_one_node_only_if_they_name_one_thing(learn, one, other, same):
    paths = learn(f"On Monday {one} was in the news.", f"On Friday {other} was in the news.").paths
    assert len(paths) == (1 if same else 2)


@pytest.mark.parametrize(
    ("before", "usual", "formal"),
    [
        ("Senator", "Joe Marlow", "Joseph R. Marlow"),
        ("the", "Department of Fisheries", "U.S. Fisheries Department"),
    ],
)
def test_a_rarer_formal_name_joins_the_usual_one(learn, before, usual, formal):
    stories = (f"On Monday {before} {name} backed the tax bill." for name in [usual] * 4 + [formal])
    assert list(learn(*stories).paths) == [usual]


@pytest.fixture(scope="module")
def senators(learn):
    return learn(
        ("Marlow backs bill", "Sen. Ada Marlow backed the tax bill. Marlow said it would pass."),
        ("Marlow opposes cuts", "The tax bill is too harsh, Ms Marlow told the Senate."),
        ("Singer dies", "The singer Tom Oliver has died. Oliver sold millions of albums."),
    )


def test_a_surname_alone_means_its_usual_bearer(senators):
    assert "Ada Marlow" in senators.about("Marlow wins tax vote", "Ms Marlow said the bill passed.")


@pytest.mark.parametrize(
    "text",
    [
        "The tax bill upset Marlow. The farmer Jack Marlow said that he would sell up.",
        "A boy named Oliver has won a spelling prize. Oliver said that he was glad.",
    ],
)
def test_a_namesake_is_not_filed_under_the_famous_name(senators, text):
    assert senators.about("A surprise", text) == set()


def test_a_passing_mention_is_no_subject(senators):
    text = f"Floods closed the roads.{PADDING} Sen. Ada Marlow sent her sympathy.{PADDING}"
    assert senators.about("Floods close roads", text) == set()
    text = f"Sen. Ada Marlow saw the floods. Marlow promised a tax bill.{PADDING}"
    assert senators.about("Marlow visits floods", text) == {"Ada Marlow"}


def test_a_town_is_a_club_only_where_it_plays(learn):
    found = learn(
        ("Leeds win again", "The Leeds striker scored twice as Leeds beat their rivals 2-0."),
        (
            "Leeds sack manager",
            "The Leeds manager has left the club after Leeds lost in the league.",
        ),
    )
    assert "sports-teams" in found.paths["Leeds"]
    assert found.about("Leeds sign winger", "The Leeds coach has signed a winger.") == {"Leeds"}
    assert found.about("Fire in Leeds", "A fire broke out in Leeds on Monday.") == set()


def test_a_weekday_is_part_of_a_name_only_if_it_is_always_that_day(lexicon):
    texts = [f"It beat Otterby Wednesday, he told Congress {day}." for day in ("Monday", "Friday")]
    documents = [Document("", text) for text in texts * 5]
    assert set(Analysed(lexicon, documents, {}).uses_in(documents[:1]).names) - {"It"} == {
        "Otterby Wednesday",
        "Congress",
    }


@pytest.mark.parametrize("name", ["Otterby 7", "Liga A"])
def test_a_number_or_letter_is_part_of_a_name_only_if_it_is_always_that_one(lexicon, name):
    texts = [f"They told {name} on May 3 that it gave NATO {n} days." for n in (2, 5)]
    documents = [Document("", text) for text in texts * 5]
    assert set(Analysed(lexicon, documents, {}).uses_in(documents[:1]).names) - {"May"} == {
        name,
        "NATO",
    }


def test_a_name_is_judged_on_mentions_from_many_batches():
    def batch(number):
        evidence = Evidence(articles=10, contexts=[(str(number), "")] * 10)
        return Sightings([("otterby", 0)], [evidence], np.zeros((1, 2)))

    contexts = merged(map(batch, range(40)))["otterby"].contexts
    assert len(contexts) == 60 and len(set(contexts)) > 12


@pytest.mark.parametrize(("name", "kind"), [("Justice", "political-parties"), ("Zorvik", "person")])
def test_an_everyday_word_that_ends_no_longer_name_is_no_surname(lexicon, name, kind):
    chances = {"part": 0.7, "none": 0.2, "organisation": 0.1, "political-parties": 0.1}
    thing = Candidate([name.lower()], name, Evidence(articles=50, headlines=20))
    probabilities = np.array([chances.get(key, 0) for key in kinds()])
    parser = Analysed(lexicon, [Document("", "It rained.")], {}).finder.parser
    assert decide(thing, probabilities, True, parser) == kind


def test_a_papers_mentions_of_itself_are_no_subject(learn):
    found = learn("A minister told the Otterby Herald newspaper that taxes would rise.", times=12)
    assert "news-media" in found.paths["Otterby Herald"]
    assert found.about("The Otterby Herald view on tax", "The Otterby Herald says no.") == set()
    news = "The Otterby Herald is to close. " * 4
    assert found.about("Otterby Herald to close", news) == {"Otterby Herald"}


def test_many_given_names_with_one_surname_are_not_compared_in_pairs():
    class Counted(dict):
        looks = 0

        def __getitem__(self, key):
            self.looks += 1
            return super().__getitem__(key)

    articles = Counted({f"ann{number:x}z smith": 1 for number in range(20_000)})
    assert len(list(same_people(articles))) < len(articles) > articles.looks


ODD_WORDS = st.sampled_from(
    """the a of for to and such as , . 's ' - ( ) ? Mr Mr. Sir Lord Cole Ada Council Bank U.S. de
    President Minister president vice-president co- spokesman said is & Party É 7""".split()
)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(*[st.lists(ODD_WORDS, max_size=7).map(" ".join)] * 2)
def test_any_words_may_stand_around_a_name(learn, before, after):
    text = f"{before} Mary Whitlock{after}"
    found = learn((after, text), times=2)
    assert found.about(after, text) <= found.paths.keys()


def test_one_title_does_not_take_an_article_from_a_body_that_it_often_names(learn):
    found = learn("Shares in Otterby Motors Inc rose after the company reported higher profits.")
    text = "Otterby Motors mourns Mr Otterby Motors, its founder. Sales at Otterby Motors are up."
    assert found.about("", text) == {"Otterby Motors"}


def test_names_are_sought_only_near_the_start_of_a_long_article(learn):
    found = learn("The striker Ada Marlow scored two goals in the cup final.")
    late = " Then Ada Marlow scored." * 12
    assert found.about("", late + PADDING * 3) == {"Ada Marlow"}
    assert found.about("", PADDING * 3 + late) == set()


def test_a_well_known_name_is_not_labelled_by_a_rare_longer_one(learn):
    matches = ["The Chelsea striker scored twice as Chelsea won the league match."] * 8
    found = learn(*matches, "The Chelsea Otterby match was won by Chelsea, whose striker scored.")
    assert "Chelsea" in found.paths
