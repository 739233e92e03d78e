"""The subjects below the taxonomy's topics: its own narrower ones, and a corpus's."""

from collections import Counter
from dataclasses import replace

import pytest

from indexer.hierarchies.taxonomy import taxonomy
from indexer.knowledge.library import VocabularyChoices, import_files
from indexer.lookup import lookup
from indexer.progress import silent
from indexer.terms import same_name
from indexer.text.phrases import phrase_codes
from tests import sample_news

TALKS = (
    "Rebels and the army agreed a {0} at peace talks, and envoys said the {0} would end the war."
)
FILLER = " ".join(
    f"On day {n} of the visit they met again, and spoke for an hour." for n in range(60)
)
STORIES = {
    "sample": [(row["title"], row["text"]) for row in sample_news.articles(40)],
    "ceasefire": [(f"Talks, day {n}", TALKS.format("ceasefire")) for n in range(3)],
    "truce": [(f"Envoys meet, day {n}", TALKS.format("truce")) for n in range(2)],
    "talks": [
        (f"Peace talks {n}", f"Mediators at the peace talks offered peace plan number {n}.")
        for n in range(4)
    ],
    "long": [
        (
            f"Bird flu spreads, week {n}",
            f"Bird flu has infected {n + 2} farms, and vets fear a wider influenza outbreak. "
            f"The bird flu virus kills poultry. {FILLER}",
        )
        for n in range(4)
    ],
    "gunman": [
        (
            f"Gunman opens fire, day {n}",
            f"A gunman shot {n + 2} people, and police put the street on lockdown. Detectives "
            "arrested the shooter, lifted the lockdown and charged him with murder.",
        )
        for n in range(5)
    ],
    "crashes": [
        (f"Plane crash {n}", f"The plane crash killed {n + 2}. Investigators saw the plane crash.")
        for n in range(5)
    ],
}
GROUPS = [group for group, stories in STORIES.items() for _ in stories]
CORPUS = [story for stories in STORIES.values() for story in stories]


@pytest.fixture(scope="module")
def found(find):
    return find(CORPUS)


def groups_under(found, label):
    return Counter(group for row, group in enumerate(GROUPS) if label in found.labels(row))


def test_the_phrases_of_one_subject_share_a_node(found):
    assert found.path_to("Ceasefires")[-2:] == ["Peace talks", "Ceasefires"]
    assert groups_under(found, "Ceasefires") == {"ceasefire": 3, "truce": 2}


def test_another_phrase_finds_the_node_by_name_and_by_id(found):
    node = found.tree.nodes["topics:ceasefire"]
    assert "truce" in node.aliases
    assert "topics:truce" in node.other_ids


def test_long_articles_have_subjects(found):
    assert found.path_to("Bird flu")[:2] == ["Topics", "Health"]
    assert groups_under(found, "Bird flu") == {"long": 4}


def test_a_listed_word_in_another_sense_gets_no_node(found):
    assert groups_under(found, "Crime and justice")["gunman"] == 5
    assert groups_under(found, "Lockdowns") == {}


def test_a_topic_is_not_said_again_below_itself(found):
    assert groups_under(found, "Air crashes") == {"crashes": 5}
    assert not any(node.startswith("topics:plane") for node in found.tree.nodes)


def with_vocabulary(context, tmp_path, rows, **choices):
    (tmp_path / "ours.csv").write_text(rows)
    settings = replace(context.options.knowledge, home=tmp_path)
    import_files([tmp_path / "ours.csv"], settings, VocabularyChoices(**choices), silent)
    return settings


def test_a_joined_vocabulary_places_a_subject_in_the_taxonomys_stead(find, context, tmp_path):
    ours = with_vocabulary(context, tmp_path, "Our desk,Ceasefire\nOur desk,Tides", topics="join")
    found = find(CORPUS, knowledge=ours)
    assert found.path_to("Ceasefire") == ["Topics", "Our desk", "Ceasefire"]
    assert "Ceasefires" not in {node.label for node in found.tree.nodes.values()}


def test_a_vocabulary_of_places_can_stand_in_for_the_gazetteer(find, context, tmp_path):
    rows = "Earth,Europe,Iberia,Portugal\nEarth,Europe,Iberia,Andorra"
    ours = with_vocabulary(context, tmp_path, rows, facet="Places")
    stories = [
        (f"Day {n}", f"Trams stopped in Lisbon, and Portugal waited {n} days.") for n in range(5)
    ]
    found = find(STORIES["sample"] + stories, knowledge=ours, resources=("topics", "vocabulary"))
    assert "Portugal" in found.labels(-1)


def test_no_phrase_or_label_of_the_taxonomy_stands_twice(lexicon):
    topics = taxonomy(lexicon)
    entries = [entry for branch in topics.branches for entry in branch.facts.get("narrower", ())]
    phrases = Counter(phrase_codes(phrase for entry in entries for phrase in entry.split("/")))
    assert max(phrases.values()) == 1
    concepts = [heading.concept for heading in set(topics.headings.values())]
    assert len(concepts) == len(entries)
    assert max(Counter(same_name(one.label) for one in (*concepts, *topics.terms)).values()) == 1
    assert topics.numbers.keys().isdisjoint(one.key.replace(" ", "-") for one in concepts)


def test_lookup_shows_where_a_narrower_subject_stands(context):
    assert lookup("truce", context.options)["topics"][:2] == ["Ceasefires", "Peace talks"]


def test_a_topic_is_not_lost_to_its_only_subject(find):
    rise = "The central bank made a rate rise, lifting interest rates to {}%. A rate rise was due."
    held = "The central bank held interest rates at {}%, and kept the base rate and lending rate."
    stories = [(f"Bank, month {n}", text.format(n)) for text in (rise, held) for n in range(5)]
    found = find(STORIES["sample"] + stories)
    assert all("Interest rates" in found.labels(-row) for row in range(1, len(stories) + 1))
    assert "Rate rises" in found.labels(-len(stories))


def test_lookup_of_a_term_with_no_letters_finds_no_topic(context):
    assert lookup("?", context.options)["topics"] == []


def test_no_heading_labels_the_people_in_its_stories(find):
    text = (
        "Immigration agents detained a green card holder at the airport and may deport her, amid "
        "raids on illegal workers. Her lawyer said that illegal workers number {}, and she is none."
    )
    found = find(STORIES["sample"] + [("Illegal workers held", text.format(n)) for n in range(8)])
    assert "Immigration enforcement" in found.labels(-1)
    assert not any("illegal" in label.lower() for label in found.labels(-1))
