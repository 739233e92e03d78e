"""The tree of a small corpus, as an editor would read it."""

from collections import Counter

import numpy as np
import pytest

from es_mappings.errors import FacetwireError
from es_mappings.records import Article
from indexer.components import Annotator, Resource
from indexer.model import loads
from indexer.terms import Concept, Context
from indexer.workers import BATCH_ARTICLES
from tests import sample_news

FILLERS = """year new time mr week month thing percent million call help entity abstraction people
report""".split()
PROFILES = [
    ("Trump signs order", "President Donald Trump signed an order on tariffs. Mr Trump smiled."),
    ("Talks with the EU", "The EU will answer the tariffs, Trump said at a summit."),
    ("Trade ministers meet", "The European Union (EU) heard Donald J. Trump. Trump then left."),
    ("Bloc extends talks", "The European Union said that trade talks would go on."),
    ("Tax plan", "Senator Hillary Clinton opposed the tax plan. Clinton called it unfair."),
    ("Budget vote", "Senator Hillary Clinton voted against the budget, Clinton's office said."),
    ("Memoir", "Former President Bill Clinton has written a memoir. Clinton will tour."),
    ("Charity", "Former President Bill Clinton opened a clinic, and Clinton gave a speech."),
    ("Visit", "French President François Hollande visited a school. Hollande met teachers."),
    ("Reform", "President Francois Hollande defended his reform. Mr Hollande spoke at length."),
    ("Recall", "The carmaker Toyota recalled 9,000 cars. Toyota said that brakes could fail."),
    ("Profit", "Toyota, the Japanese carmaker, raised its profit forecast. Toyota shares rose."),
    ("Recital", "The cellist Ottoline Varga played Bach last night. Varga gave two encores."),
    ("Tour", "Ottoline Varga, a cellist, begins a concert tour. Varga will play ten cities."),
    ("Quiet day", "By Mary Whitlock\nNothing much happened at the council on this quiet day."),
    ("Calm day", "By Mary Whitlock\nThe harbour was calm, and the ferries all sailed on time."),
    (
        "Haushalt",
        "Der Minister sagte, dass der neue Haushalt im Frühjahr dem Parlament in Berlin "
        "vorgelegt werden soll.",
    ),
]
SAMPLE = [(row["title"], row["text"]) for row in sample_news.articles()]
FIRST_PROFILE = len(SAMPLE)


@pytest.fixture(scope="module")
def found(find):
    return find(SAMPLE + PROFILES)


def holders(found, label):
    return [row for row in range(len(PROFILES)) if label in found.labels(FIRST_PROFILE + row)]


def test_a_city_is_found_under_its_continent(found):
    assert "Europe" not in " ".join(SAMPLE[1])
    assert ["Places", "Europe", "Western Europe", "Germany", "Berlin"] in found.paths(1)


@pytest.mark.parametrize(
    ("story", "section"),
    list(
        enumerate(
            ["Sport", "Business and economy", "Politics", "Health", "Disasters and accidents"]
        )
    ),
)
def test_articles_get_their_topics(found, story, section):
    rows = range(story, len(SAMPLE), len(sample_news.STORIES))
    assert all(section in found.labels(row) for row in rows)
    assert ("Sport" in found.labels(story)) == (section == "Sport")


def test_each_thing_has_one_node(found):
    assert holders(found, "Donald Trump") == [0, 1, 2]
    assert holders(found, "European Union") == [1, 2, 3]
    assert holders(found, "François Hollande") == [8, 9]
    assert Counter(node.label for node in found.tree.nodes.values()).most_common(1)[0][1] == 1


def test_two_people_with_one_surname_are_two(found):
    assert holders(found, "Hillary Clinton") == [4, 5]
    assert holders(found, "Bill Clinton") == [6, 7]


def test_kinds_are_learnt_from_how_the_corpus_describes_a_name(found):
    assert found.path_to("Angela Merkel")[:2] == ["People", "Politicians"]
    assert found.path_to("Ottoline Varga")[:2] == ["People", "Artists and entertainers"]
    assert found.path_to("Toyota")[:2] == ["Organisations", "Companies"]


def test_no_filler_or_byline_is_a_node(found):
    labels = {
        node.label.lower().removesuffix("s") for node in found.tree.nodes.values() if node.parent
    }
    assert labels.isdisjoint([*FILLERS, "mary whitlock"])


def test_the_tree_is_shallow_and_its_counts_are_exact(found):
    filed = [found.tree.with_ancestors(reason.node for reason in f.reasons) for f in found.filings]
    for node in found.tree.nodes.values():
        assert len(found.tree.path(node.id)) <= 5
        assert node.count == sum(node.id in nodes for nodes in filed) > 0


def test_a_filing_says_why(found):
    reasons = {reason.node: reason for reason in found.filings[FIRST_PROFILE].reasons}
    assert reasons["people:donald-trump"][1:] == (["Donald Trump", "Trump"], "roles")


def test_other_languages_are_reported_and_not_filed(found):
    assert [row for row, filing in enumerate(found.filings) if not filing.english] == [
        len(found.filings) - 1
    ]
    assert found.filings[-1].reasons == []


def test_each_english_article_has_an_embedding_near_the_encoders(found, context):
    stored = np.array([np.frombuffer(one.embedding, np.int8) for one in found.filings[:-1]]) / 127
    encoded = context.lexicon.encoder().encode([" ".join(story) for story in SAMPLE[:5]])
    assert np.linalg.norm(stored, axis=1) == pytest.approx(1, abs=0.02)
    assert (encoded @ stored[:5].T).argmax(axis=1).tolist() == [0, 1, 2, 3, 4]
    assert found.filings[-1].embedding == b""


def test_the_stored_model_files_as_the_build_did(found, context):
    articles = [Article("", "", None, *story) for story in SAMPLE + PROFILES]
    later = loads(found.model, context.options).assign(articles)
    # Events are clustered, and new names counted, where the articles are stored.
    assert [one._replace(event="", new_names=()) for one in later] == [
        one._replace(event="") for one in found.filings
    ]


def test_a_new_town_goes_under_its_country(found, context):
    article = Article("", "", None, "Stuttgart votes", "Voters in Stuttgart went to the polls.")
    [filing] = loads(found.model, context.options).assign([article])
    assert "places:germany" in {reason.node for reason in filing.reasons}


def test_the_tree_is_the_same_on_any_number_of_cores(find):
    stories = [(row["title"], row["text"]) for row in sample_news.articles(260)]
    alone, together = find(stories, workers=1), find(stories, workers=2)
    assert alone.tree.nodes == together.tree.nodes
    assert alone.filings == together.filings


def test_twenty_articles_give_a_small_tree(find):
    found = find(SAMPLE[:20])
    assert 10 < len(found.tree.nodes) < 60
    assert all("Topics" in found.labels(row) and "Places" in found.labels(row) for row in range(20))


@pytest.mark.parametrize(
    "stories",
    [[], [("Hello", "")], [("", "!!! ???")], PROFILES[-1:], [("A" * 50_000, "B. " * 50_000)]],
    ids=["nothing", "one word", "no word", "no English", "no sense"],
)
def test_a_corpus_with_nothing_to_find_still_builds(find, context, stories):
    found = find(stories)
    assert len(found.filings) == len(stories)
    [filing] = loads(found.model, context.options).assign([Article("", "", None, *SAMPLE[0])])
    assert filing.english


def test_english_that_an_even_sample_would_miss_is_filed(find, monkeypatch):
    monkeypatch.setattr(Annotator, "sample_articles", BATCH_ARTICLES)
    found = find(PROFILES[-1:] * BATCH_ARTICLES + SAMPLE[:20], workers=1)
    assert {"Topics", "Places"} <= found.labels(BATCH_ARTICLES)


def test_an_unknown_resource_is_named(find):
    with pytest.raises(FacetwireError, match="No resource named 'atlas'.*places"):
        find(SAMPLE[:3], resources=("atlas",))


def test_later_articles_are_filed_with_the_builds_own_settings(find, context):
    found = find(SAMPLE[:20], extractors=("names",))
    [filing] = loads(found.model, context.options).assign([Article("", "", None, *SAMPLE[0])])
    assert filing._replace(event="", new_names=()) == found.filings[0]._replace(event="")
    assert "Topics" not in found.labels(0)


def test_add_refuses_to_file_without_the_builds_vocabulary(run, corpus, news_file, tmp_path):
    (tmp_path / "desks.csv").write_text("Weather,Floods\nWeather,Storms\nSport,Football\n")
    env = {"FACETWIRE_HOME": str(tmp_path)}
    run("knowledge", "import", tmp_path / "desks.csv", env=env)
    run("index", news_file, "--corpus", corpus.name, env=env)
    more = sample_news.write(tmp_path / "more.jsonl", sample_news.articles(2, start=500))
    assert (
        "'desks', which is not imported"
        in run("add", more, "--corpus", corpus.name, ok=False).stderr
    )
    run("add", more, "--corpus", corpus.name, env=env)


def test_a_talkative_resource_does_not_crowd_out_a_named_topic(find):
    class Talkative(Resource):
        name = "talkative"

        def transform(self, terms):
            chatter = [f"idea {number}" for number in range(500)]
            for term in terms:
                labels = chatter + ["Floods"] * (term.label == "Angela Merkel")
                yield [Context("related", (Concept(label, label),)) for label in labels]

    found = find(SAMPLE, components=(Talkative(),))
    assert [score.selected for score in found.scores if score.term == "floods"] == [False]
    assert "Floods" in found.labels(4)


def test_an_id_whose_letters_were_not_folded_still_leads_to_its_node(find):
    text = "The Norwegian Prime Minister Jonas Støre spoke on day {}. Mr Støre said it would rain."
    found = find(SAMPLE[:20] + [("Støre speaks", text.format(day)) for day in range(3)])
    assert "people:jonas-støre" in found.tree.nodes["people:jonas-store"].other_ids
